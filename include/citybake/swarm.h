// A creature of many arms and one brain, which toys with the world and fights the player, as the
// designers' data says. See docs/swarm.md.
//
// Calls are for one thread at a time, between the world's updates. What the game reports takes
// effect in the next tick, and a tick never allocates.
#ifndef CITYBAKE_SWARM_H
#define CITYBAKE_SWARM_H

#include "citybake/pose.h"
#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_swarm cb_swarm;

// The id of the target of the kind "player", which every tick offers.
#define CB_SWARM_PLAYER ((uint64_t)1)

enum { CB_SWARM_JOINTS = 31 }; // The ends of an arm's 30 bones, from its base to its tip.

typedef struct cb_swarm_def {
    uint32_t struct_size;
    uint32_t max_targets; // Beside the player. Default 64, and at most 4,096.
    const char *name;     // Among the data's `swarms`. Default: the first by name.
    uint64_t seed;
    uint64_t max_arms; // It caps the data's `arms`. Default: the most of any difficulty. Up to 256.
} cb_swarm_def;

// Something that tasks may be done to.
typedef struct cb_swarm_target {
    uint32_t struct_size;
    const char *kind; // As the tasks name it, such as "rat". It is copied.
    uint64_t id;      // The game's own, above CB_SWARM_PLAYER.
    cb_vec3 position; // Of its feet.
} cb_swarm_target;

// The texts of this and the next are never NULL, and last until the next tick.
typedef struct cb_swarm_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t arm_count;   // Arms are numbered from 1 to this.
    const char *stance, *formation;
    // Where to sound the arms on the camera's left and on its right, and about how many are there.
    cb_vec3 emitters[2];
    double influences[2];
} cb_swarm_info;

typedef struct cb_swarm_arm_info {
    uint32_t struct_size;  // Set by the caller; the rest is filled in.
    bool is_present;       // Otherwise it waits in the pool or is dead, and is not to be drawn.
    const char *behaviour; // The top of its stack, such as "strike".
    double behaviour_s;    // Since that began.
    const char *task_name; // Or "".
    uint64_t task, target; // Or zero.
    cb_vec3 tip;
    double health;
} cb_swarm_arm_info;

// The world must outlive the swarm. `def` may be NULL. CB_NOT_FOUND if it has no such swarm.
CB_API cb_status cb_swarm_create(const cb_world *world, const cb_swarm_def *def, cb_swarm **swarm,
                                 cb_error *error);
CB_API void cb_swarm_destroy(cb_swarm *swarm);

// For a level that was not baked: finds, for every place in a box, from where an arm can reach it.
// It takes many casts, so call it at load. It replaces the last scan, unless it fails. `cast` may
// be NULL, for the world's baked collision.
//   CB_ERR_ARGUMENT  The box is empty, or too large.
//   CB_NOT_LOADED    Part of it is not resident.
CB_API cb_status cb_swarm_scan(cb_swarm *swarm, cb_vec3 min, cb_vec3 max, cb_cast_function *cast,
                               void *user, cb_error *error);

CB_API cb_status cb_swarm_tick(cb_swarm *swarm, const cb_tick *tick, cb_error *error);

// docs/swarm.md lists the events.
CB_API bool cb_swarm_poll(cb_swarm *swarm, cb_event *event);

// Adds a target, or moves the one of that id. CB_ERR_NO_ROOM if there are max_targets already.
CB_API cb_status cb_swarm_offer(cb_swarm *swarm, const cb_swarm_target *target, cb_error *error);

// The target is gone, so its task is cancelled. CB_NOT_FOUND if it is not on offer.
CB_API cb_status cb_swarm_withdraw(cb_swarm *swarm, uint64_t target);

// It begins out of the fight, where it keeps the relaxed stance.
CB_API cb_status cb_swarm_set_fighting(cb_swarm *swarm, bool fights);

// A change cancels every task. CB_NOT_FOUND if the data has no such difficulty.
CB_API cb_status cb_swarm_set_difficulty(cb_swarm *swarm, const char *difficulty, cb_error *error);

// CB_NOT_FOUND if the arm is not present.
CB_API cb_status cb_swarm_report_hit(cb_swarm *swarm, uint32_t arm, double damage);

// CB_NOT_FOUND if the task has ended.
CB_API cb_status cb_swarm_cancel(cb_swarm *swarm, uint64_t task);

CB_API cb_status cb_swarm_get_info(const cb_swarm *swarm, cb_swarm_info *info);
CB_API cb_status cb_swarm_get_arm(const cb_swarm *swarm, uint32_t arm, cb_swarm_arm_info *info);

// Writes CB_SWARM_JOINTS poses in the world, each with +Z along its bone. `animation` is NULL, or
// as many poses in the arm's own space, where it rests from zero along +Z. `weight`, from 0 to 1,
// is how much of that bending is added. In a strike the animation alone shapes the arm. The arrays
// may be the same. CB_NOT_FOUND if the arm is not present.
CB_API cb_status cb_swarm_get_poses(const cb_swarm *swarm, uint32_t arm, const cb_pose *animation,
                                    double weight, cb_pose *poses);

#ifdef __cplusplus
}
#endif

#endif

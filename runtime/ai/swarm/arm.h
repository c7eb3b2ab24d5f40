// An arm as an individual. It has a stack of behaviours, of which the top runs, so a reaction that
// is pushed gives way again to what it interrupted. It knows a task only by messages.
#ifndef CB_RUNTIME_AI_SWARM_ARM_H
#define CB_RUNTIME_AI_SWARM_ARM_H

#include "citybake/swarm.h"
#include "runtime/ai/data/swarm_fields.h"
#include "runtime/ai/swarm/arm_path.h"
#include "runtime/ai/swarm/compass.h"

// A target, as its arms see it.
typedef struct cb_arm_focus {
    cb_vec3 feet;
    uint64_t blocked;
    uint64_t taken; // The directions that its arms hold.
    cb_vec3 surveyed_at;
    double next_survey_s;
} cb_arm_focus;

typedef enum cb_arm_behaviour {
    CB_ARM_LURK, // The bottom of every stack.
    CB_ARM_LEAVE,
    CB_ARM_PURSUE,
    CB_ARM_STRIKE,
    CB_ARM_HOLD,
    CB_ARM_CARRY,
    CB_ARM_RETREAT,
    CB_ARM_HURT,
    CB_ARM_DEAD
} cb_arm_behaviour;

// From a task to an arm.
typedef struct cb_arm_command {
    cb_arm_behaviour behaviour; // To pursue, strike, hold or carry.
    double began_s;             // It is earlier than the tick if it fell due between two.
    const cb_ai_task *numbers;
    cb_arm_focus *focus; // It lasts until the arm is released.
    uint64_t allowed;    // The directions to pursue from.
    int ideal;           // Or CB_NO_DIRECTION.
} cb_arm_command;

// From an arm to its task.
typedef enum cb_arm_report {
    CB_ARM_INTERRUPTED, // It has dropped its command.
    CB_ARM_ARRIVED,
    CB_ARM_HIT,
    CB_ARM_MISSED,
    CB_ARM_FINISHED
} cb_arm_report;

// The deepest stack is a strike or a retreat over a pursuit. Reports are read twice in every tick.
enum { CB_ARM_STACK = 3, CB_ARM_OUTBOX = 4 };

typedef struct cb_arm {
    struct cb_arm_frame {
        cb_arm_behaviour behaviour;
        double began_s;
        bool is_resumed;   // It has yet to run since it was pushed or uncovered.
        bool has_reported; // Its arrival, or its impact.
    } stack[CB_ARM_STACK];
    uint32_t depth;
    cb_arm_command command;
    cb_arm_report outbox[CB_ARM_OUTBOX];
    uint32_t report_count;

    // The brain sets these.
    struct cb_task *task; // Or NULL.
    int ideal;            // Its direction in the formation. With none, it waits in the pool.
    double damage;        // Reported since the last tick, in `hits` hits.
    uint32_t hits;

    bool is_present;
    double health_share;
    double next_review_s;
    int direction;
    double lunge_m;
    cb_arm_place place, goal;
    cb_arm_path path;
    cb_arm_body body;
} cb_arm;

// In the pool, whole and absent.
void cb_arm_init(cb_arm *arm);

// Returns NULL if it obeys, and otherwise a word for why it refuses.
const char *cb_arm_send(cb_swarm *swarm, cb_arm *arm, const cb_arm_command *command);

// It drops its command and its unread reports, but goes on with a reaction.
void cb_arm_release(cb_arm *arm);

// Takes the damage that was reported. Returns true if that kills it.
bool cb_arm_suffer(cb_swarm *swarm, cb_arm *arm);

void cb_arm_update(cb_swarm *swarm, cb_arm *arm);

bool cb_arm_is_able(const cb_arm *arm);     // Neither hurt nor dead.
bool cb_arm_has_arrived(const cb_arm *arm); // It is in place for its pursuit.
const char *cb_arm_behaviour_name(const cb_arm *arm);

static inline const struct cb_arm_frame *cb_arm_top(const cb_arm *arm)
{
    return &arm->stack[arm->depth - 1];
}

// Its direction as a set, which is empty if it has none.
static inline uint64_t cb_arm_held(const cb_arm *arm)
{
    return arm->is_present && arm->direction != CB_NO_DIRECTION ? cb_compass_bit(arm->direction)
                                                                : 0;
}

// arm_moves.c: picks the arm's direction round a target, or CB_NO_DIRECTION.
int cb_arm_choose(const cb_swarm *swarm, const cb_arm *arm, const cb_arm_focus *focus,
                  uint64_t allowed, int ideal, double standoff_m);

// arm_moves.c: sets off for a place, from out of the dark if the arm is absent.
void cb_arm_go(const cb_swarm *swarm, cb_arm *arm, cb_arm_place goal);

// arm_moves.c: draws back along its own line.
void cb_arm_pull_back(const cb_swarm *swarm, cb_arm *arm, double distance_m);

// arm_moves.c: a tick along its path.
void cb_arm_move(const cb_swarm *swarm, cb_arm *arm);

#endif

// The swarm's one mind: it owns the pool of arms, chooses tasks for them, and paces the fight.
#ifndef CB_RUNTIME_AI_SWARM_BRAIN_H
#define CB_RUNTIME_AI_SWARM_BRAIN_H

#include "base/random.h"
#include "runtime/ai/data/data.h"
#include "runtime/ai/swarm/arm.h"
#include "runtime/ai/swarm/fronts.h"
#include "runtime/ai/swarm/influence.h"
#include "runtime/ai/swarm/obstructions.h"
#include "runtime/behaviour/event_queue.h"

typedef struct cb_swarm_prey {
    uint64_t id;
    cb_vec3 feet;
    char kind[CB_AI_MAX_KIND_BYTES + 1];
} cb_swarm_prey;

// A task and a kind of target, as indices into the data.
typedef struct cb_task_pair {
    uint32_t task, kind;
} cb_task_pair;

typedef struct cb_task {
    uint64_t id; // Zero if this one is free.
    cb_task_pair pair;
    const cb_ai_task *numbers;
    uint64_t target;
    cb_arm_focus focus;
    enum { CB_TASK_APPROACHES, CB_TASK_HOLDS, CB_TASK_CARRIES } phase;
    double phase_began_s;
    uint32_t trades;
    bool is_called_off; // By the game.
    struct cb_task_role {
        cb_arm *arm; // NULL once it has played its part.
        enum {
            CB_ROLE_UNTOLD,
            CB_ROLE_COMING,
            CB_ROLE_THERE,
            CB_ROLE_ACTING,
            CB_ROLE_LANDED,
            CB_ROLE_PLAYED
        } state;
    } roles[CB_AI_MAX_TASK_ARMS];
} cb_task;

struct cb_swarm {
    const cb_allocator *allocator;
    cb_moment moment;
    cb_event_queue events;
    uint64_t random;
    double time_s;

    const cb_ai_data *data;
    uint32_t difficulty, wanted_difficulty;
    const cb_ai_swarm *numbers;
    cb_arm_rig rig;
    cb_obstruction_grid *scan; // Or NULL.

    cb_arm *arms;
    cb_vec3 *tips; // Room for each arm's.
    uint32_t arm_count, arm_capacity;

    cb_swarm_prey *targets; // By id, so the player is the first.
    uint32_t target_count, target_capacity;
    cb_arm_focus player;

    cb_task tasks[CB_AI_MAX_RUNNING_TASKS];
    uint64_t last_task;
    double next_choice_s, provoked_until_s;
    double ready_s[CB_AI_MAX_TASKS][CB_AI_MAX_TASK_TARGETS]; // When each cooldown ends.

    bool fights, is_in_fight; // As the game last said, and as of the last tick.
    uint32_t stance, pattern; // Of CB_AI_STANCES and CB_AI_FORMATIONS.
    uint32_t next_stance;     // It follows at stance_ends_s, once the tasks allow.
    double stance_ends_s;
    uint32_t hits; // In this stance.
    cb_formation formation;
    uint64_t fitted_to; // The blocked directions for which that was fitted.

    cb_influence influence;
    cb_influence_peak peaks[2];
};

// The data's times are floats, and a tick that they end on exactly is not to be missed.
static inline bool cb_swarm_is_due(const cb_swarm *swarm, double time_s)
{
    return swarm->time_s >= time_s - 1e-5;
}

static inline double cb_swarm_draw(cb_swarm *swarm, cb_ai_range range)
{
    return cb_random_between(&swarm->random, range.min, range.max);
}

// For a weighted draw in one pass: whether this one replaces the choice so far. `sum` starts at
// zero.
static inline bool cb_swarm_prefers(cb_swarm *swarm, double weight, double *sum)
{
    *sum += weight;
    return cb_random_between(&swarm->random, 0, *sum) < weight;
}

static inline uint64_t cb_swarm_number_of(const cb_swarm *swarm, const cb_arm *arm)
{
    return (uint64_t)(arm - swarm->arms) + 1;
}

// The point above a target's feet that arms aim at.
static inline cb_vec3 cb_swarm_aim(const cb_swarm *swarm, cb_vec3 feet)
{
    return (cb_vec3){feet.x, feet.y + swarm->numbers->arm.height_m, feet.z};
}

static inline cb_arm_tip cb_swarm_tip(const cb_swarm *swarm)
{
    const cb_ai_arm *arm = &swarm->numbers->arm;
    return (cb_arm_tip){arm->reach_m, arm->radius_m, arm->height_m};
}

static inline bool cb_task_is_duel(const cb_ai_task *task, bool is_at_player)
{
    return is_at_player && task->type == CB_AI_TASK_ATTACK;
}

// targets.c: NULL if it is not on offer.
cb_swarm_prey *cb_swarm_find_target(const cb_swarm *swarm, uint64_t id);

// targets.c: moves a focus to its target, and now and then looks at what stands round it.
void cb_swarm_survey(const cb_swarm *swarm, cb_arm_focus *focus, cb_vec3 feet);

// task.c: the pool must have enough arms that are able and free, and a task must be free too.
void cb_task_start(cb_swarm *swarm, cb_task_pair pair, uint64_t target, const cb_arm_focus *focus);

// task.c: before the arms move, and after.
void cb_task_look(cb_swarm *swarm, cb_task *task);
void cb_task_update(cb_swarm *swarm, cb_task *task);

// task.c: gives back its arms. `why` is NULL if it is done.
void cb_task_end(cb_swarm *swarm, cb_task *task, const char *why);

// task_choice.c: now and then starts a task.
void cb_swarm_choose_task(cb_swarm *swarm);

// task_choice.c
bool cb_task_suits_stance(const cb_ai_task *task, bool is_at_player, uint32_t stance);

// task_choice.c: how much the attacks on the player that a formation tells of weigh together.
double cb_swarm_weigh_formation(const cb_swarm *swarm, uint32_t pattern);

// stances.c: changes stance and formation, and says which arms show themselves, and where.
void cb_swarm_pace(cb_swarm *swarm);
double cb_swarm_standoff_m(const cb_swarm *swarm);
const char *cb_swarm_stance_name(uint32_t stance);
const char *cb_swarm_formation_name(uint32_t pattern);

#endif

// A hierarchical task network, planned depth first and in order (Nau and others, SHOP, 1999).
#ifndef CB_RUNTIME_AI_HUNTER_NETWORK_H
#define CB_RUNTIME_AI_HUNTER_NETWORK_H

#include "citybake/core.h"

enum { CB_HTN_MAX_METHODS = 4, CB_HTN_MAX_SUBTASKS = 4, CB_HTN_MAX_STEPS = 16 };

// Tasks that one plan may try. It ends a network that recurses for ever, and bounds the stack.
enum { CB_HTN_MAX_TRIES = 128 };

// What the planner supposes of the agent, at some point of a plan.
typedef struct cb_htn_state {
    uint32_t facts; // A bit for each that holds.
    cb_vec3 at;
} cb_htn_state;

typedef struct cb_htn_task cb_htn_task;

typedef struct cb_htn_method {
    uint32_t needs; // The facts that must all hold.
    const cb_htn_task *subtasks[CB_HTN_MAX_SUBTASKS];
} cb_htn_method;

// A compound task has methods, the most preferred first. Any other is primitive.
struct cb_htn_task {
    const char *name;
    cb_htn_method methods[CB_HTN_MAX_METHODS];

    // Of a primitive: its precondition, its effects, and what carries it out.
    uint32_t needs, clears, sets;
    bool (*place)(void *context, cb_vec3 *at); // Moves the agent, or finds nowhere. May be NULL.
    const void *action;
};

typedef struct cb_htn_step {
    const cb_htn_task *task;
    cb_htn_state after;
} cb_htn_step;

typedef struct cb_htn_plan {
    cb_htn_step steps[CB_HTN_MAX_STEPS];
    uint32_t count;
} cb_htn_plan;

// Finds the first decomposition in which every precondition holds. False, with no steps, if there
// is none within the limits.
bool cb_htn_find_plan(const cb_htn_task *root, cb_htn_state state, void *context,
                      cb_htn_plan *plan);

#endif

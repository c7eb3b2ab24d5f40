// The states of two worlds as one set, matched by name, and the settings of it that are compared.
// Where a world lacks a state's value, it stands at its own first.
#ifndef CB_INSPECT_DIFF_JOINT_H
#define CB_INSPECT_DIFF_JOINT_H

#include "inspect/diff/diff.h"
#include "streaming/states.h"

typedef CB_ARRAY(uint32_t) cb_joint_whens;

typedef struct cb_joint_states {
    const cb_states *own[CB_BOTH];
    cb_states states;             // The new world's first. It has the whens of both.
    uint32_t *state_of[CB_BOTH];  // By a world's own state.
    CB_ARRAY(uint8_t *) settings; // Each has a value for every joint state.
    uint64_t *allowed;            // By state: the values that a walk over cases has left.
    uint8_t *first_allowed;       // The lowest of each.
    bool is_fixed;                // One setting was asked for, and none is added.
    bool is_incomplete;           // A limit kept some setting out.
} cb_joint_states;

// It borrows the names. Close it whatever the result.
cb_status cb_joint_open(const cb_states *old_states, const cb_states *new_states,
                        cb_joint_states *joint, cb_error *error);
void cb_joint_close(cb_joint_states *joint);

// The index of a name, or the count.
uint32_t cb_joint_find_state(const cb_states *states, const char *name);
uint32_t cb_joint_find_value(const cb_state_entry *state, const char *name);

// The joint number of one world's when.
static inline uint32_t cb_joint_when(const cb_joint_states *joint, int side, uint32_t when)
{
    return when == CB_ALWAYS || side == CB_OLD ? when : when + joint->own[CB_OLD]->when_count;
}

static inline bool cb_joint_holds(const cb_joint_states *joint, uint32_t when, size_t setting)
{
    return cb_when_holds(&joint->states, when, joint->settings.items[setting]);
}

// Between the values of the joint states and those of one world's.
void cb_joint_to_own(const cb_joint_states *joint, int side, const uint8_t *values, uint8_t *own);
void cb_joint_from_own(const cb_joint_states *joint, int side, const uint8_t *own, uint8_t *values);

#endif

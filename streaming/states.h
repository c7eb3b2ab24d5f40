// A world's states, and the conditions on them that say when each part of it exists.
#ifndef CB_STREAMING_STATES_H
#define CB_STREAMING_STATES_H

#include "base/bytes.h"

// City-wide data names a condition, or "when", by its index. This one always holds.
#define CB_ALWAYS 0

#define CB_MAX_STATE_VALUES 64

typedef struct cb_state_entry {
    const char *name;
    const char **values; // The first is the default.
    uint32_t value_count;
} cb_state_entry;

// A term holds if all its tests do, and a when holds if any of its terms does.
typedef struct cb_state_test {
    uint64_t values; // Bit i is set if the state's value i passes.
    uint32_t state;
    bool ends_term;
} cb_state_test;

typedef struct cb_states {
    uint32_t state_count, when_count;
    cb_state_entry *states;
    uint32_t *first_tests; // By when, and one more.
    cb_state_test *tests;
} cb_states;

// `values` holds the index of each state's value.
static inline bool cb_when_holds(const cb_states *states, uint32_t when, const uint8_t *values)
{
    if (when == CB_ALWAYS) {
        return true;
    }
    bool holds = true;
    for (uint32_t i = states->first_tests[when]; i < states->first_tests[when + 1]; i++) {
        const cb_state_test *test = &states->tests[i];
        holds = holds && test->values >> values[test->state] & 1;
        if (test->ends_term && holds) {
            return true;
        }
        holds = holds || test->ends_term;
    }
    return false;
}

void cb_states_write(const cb_states *states, cb_writer *writer);

// Damage fails the reader, and false means that memory ran out. The texts point into the reader's
// bytes. The caller frees the states even after a failure.
bool cb_states_read(cb_reader *reader, const cb_allocator *allocator, cb_states *states);
void cb_states_free(const cb_allocator *allocator, cb_states *states);

// Sets one state in `values`, or returns CB_NOT_FOUND with a message that lists the choices.
cb_status cb_states_assign(const cb_states *states, const char *name, const char *value,
                           uint8_t *values, cb_error *error);

#endif

// Runs a piece of code once for each case that it can tell apart, of all the states' values.
//
// The code asks whether conditions hold. A question that the answers so far leave open gets the
// answer of the lowest value, and the other in a later run. So the cost follows what one site
// touches, and not what its tiles hold.
#ifndef CB_BUILDERS_SPAWNS_CASES_H
#define CB_BUILDERS_SPAWNS_CASES_H

#include "builders/pipeline/whens.h"

enum { CB_MAX_CASES = 4096, CB_MAX_CASE_DEPTH = 256 };

typedef struct cb_decision {
    uint32_t state;
    uint64_t taken, left; // Values for this run, and for a later one.
} cb_decision;

// Starts zeroed, but for the scene.
typedef struct cb_cases {
    const cb_scene *scene;
    uint32_t depth, run;
    bool overflowed; // It passed a limit, and stays set.
    cb_decision path[CB_MAX_CASE_DEPTH];
} cb_cases;

void cb_cases_begin(cb_cases *cases);

// False after the last case.
bool cb_cases_next(cb_cases *cases);

// No tests always hold.
bool cb_cases_when(cb_cases *cases, const cb_state_test *tests, size_t count);
bool cb_cases_condition(cb_cases *cases, uint32_t condition);

// A set of cases. It starts zeroed, and the caller frees `items` with cb_case_set_free.
typedef CB_ARRAY(cb_state_tests) cb_case_set;

// Adds the present case, joined with those that differ from it in one state. False if memory ran
// out.
bool cb_case_set_add(cb_case_set *set, const cb_cases *cases);
void cb_case_set_free(cb_case_set *set);

// Both write a when: a count and that many tests. Reading appends them.
void cb_case_set_write(const cb_case_set *set, cb_writer *writer);
void cb_condition_write(const cb_scene *scene, uint32_t condition, cb_writer *writer);
bool cb_when_read(cb_reader *reader, cb_state_tests *tests);

#endif

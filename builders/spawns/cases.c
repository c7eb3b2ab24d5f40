#include "builders/spawns/cases.h"

#include <string.h>

enum { TEST_SIZE = 14 };

static uint64_t all_values(const cb_scene *scene, uint32_t state)
{
    return UINT64_MAX >> (64 - scene->states.items[state].values.count);
}

static uint64_t possible_values(const cb_cases *cases, uint32_t state)
{
    for (uint32_t i = cases->depth; i-- > 0;) {
        if (cases->path[i].state == state) {
            return cases->path[i].taken;
        }
    }
    return all_values(cases->scene, state);
}

static bool passes(cb_cases *cases, uint32_t state, uint64_t values)
{
    const uint64_t possible = possible_values(cases, state);
    const bool lowest_passes = (possible & (0 - possible) & values) != 0;
    const uint64_t taken = possible & (lowest_passes ? values : ~values);
    if (taken != possible && cases->depth == CB_MAX_CASE_DEPTH) {
        cases->overflowed = true;
    } else if (taken != possible) {
        cases->path[cases->depth++] = (cb_decision){state, taken, possible & ~taken};
    }
    return lowest_passes;
}

void cb_cases_begin(cb_cases *cases)
{
    cases->depth = cases->run = 0;
}

bool cb_cases_next(cb_cases *cases)
{
    while (cases->depth > 0 && cases->path[cases->depth - 1].left == 0) {
        cases->depth--;
    }
    if (cases->depth == 0) {
        return false;
    }
    cb_decision *last = &cases->path[cases->depth - 1];
    *last = (cb_decision){last->state, last->left, 0};
    cases->overflowed |= ++cases->run == CB_MAX_CASES;
    return !cases->overflowed;
}

bool cb_cases_when(cb_cases *cases, const cb_state_test *tests, size_t count)
{
    bool holds = true;
    for (size_t i = 0; i < count; i++) {
        holds = holds && passes(cases, tests[i].state, tests[i].values);
        if (tests[i].ends_term && holds) {
            return true;
        }
        holds |= tests[i].ends_term;
    }
    return count == 0;
}

bool cb_cases_condition(cb_cases *cases, uint32_t condition)
{
    const cb_condition span = cases->scene->conditions.items[condition];
    bool holds = true;
    for (uint32_t i = 0; holds && i < span.clause_count; i++) {
        const cb_clause clause = cases->scene->clauses.items[span.first_clause + i];
        holds = passes(cases, clause.state, clause.values);
    }
    return holds;
}

static int compare_tests(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_state_test *)a)->state, ((const cb_state_test *)b)->state);
}

// A test for each state on the path, from the last decision on it.
static bool term_of(const cb_cases *cases, cb_state_tests *term)
{
    bool kept = true;
    for (const cb_decision *step = cases->path; kept && step < cases->path + cases->depth; step++) {
        kept = possible_values(cases, step->state) != step->taken ||
               CB_PUSH(*term, (cb_state_test){step->taken, step->state, false});
    }
    cb_sort(term->items, term->count, sizeof *term->items, compare_tests);
    return kept;
}

// Widens `term` to take in `other`, if they differ in one test's values alone.
static bool absorb(const cb_scene *scene, cb_state_tests *term, const cb_state_tests *other)
{
    size_t differences = term->count == other->count ? 0 : 2, at = 0;
    for (size_t i = 0; differences < 2 && i < term->count; i++) {
        if (term->items[i].state != other->items[i].state) {
            return false;
        }
        if (term->items[i].values != other->items[i].values) {
            differences++;
            at = i;
        }
    }
    if (differences != 1) {
        return false;
    }
    cb_state_test *test = &term->items[at];
    test->values |= other->items[at].values;
    if (test->values == all_values(scene, test->state)) {
        memmove(test, test + 1, (--term->count - at) * sizeof *test);
    }
    return true;
}

bool cb_case_set_add(cb_case_set *set, const cb_cases *cases)
{
    cb_state_tests term = {0};
    const bool made = term_of(cases, &term);
    for (size_t i = set->count; made && i-- > 0;) {
        if (absorb(cases->scene, &term, &set->items[i])) {
            free(set->items[i].items);
            set->items[i] = set->items[--set->count];
            i = set->count;
        }
    }
    if (!made || !CB_PUSH(*set, term)) {
        free(term.items);
        return false;
    }
    return true;
}

void cb_case_set_free(cb_case_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free(set->items[i].items);
    }
    free(set->items);
    *set = (cb_case_set){0};
}

// The number of values is never read. In a marker, it makes the key follow it.
static void write_test(cb_state_test test, size_t value_count, cb_writer *writer)
{
    cb_writer_u64(writer, test.values);
    cb_writer_u32(writer, test.state);
    cb_writer_u8(writer, test.ends_term);
    cb_writer_u8(writer, (uint8_t)value_count);
}

void cb_case_set_write(const cb_case_set *set, cb_writer *writer)
{
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++) {
        count += set->items[i].count;
    }
    cb_writer_u32(writer, (uint32_t)count);
    for (const cb_state_tests *term = set->items; term < set->items + set->count; term++) {
        for (size_t i = 0; i < term->count; i++) {
            cb_state_test test = term->items[i];
            test.ends_term = i + 1 == term->count;
            write_test(test, 0, writer);
        }
    }
}

void cb_condition_write(const cb_scene *scene, uint32_t condition, cb_writer *writer)
{
    const cb_condition span = scene->conditions.items[condition];
    cb_writer_u32(writer, span.clause_count);
    for (uint32_t i = 0; i < span.clause_count; i++) {
        const cb_clause clause = scene->clauses.items[span.first_clause + i];
        write_test((cb_state_test){clause.values, clause.state, i + 1 == span.clause_count},
                   scene->states.items[clause.state].values.count, writer);
    }
}

bool cb_when_read(cb_reader *reader, cb_state_tests *tests)
{
    bool kept = true;
    for (uint32_t left = cb_reader_count(reader, TEST_SIZE); kept && left > 0; left--) {
        cb_state_test test;
        test.values = cb_reader_u64(reader);
        test.state = cb_reader_u32(reader);
        test.ends_term = cb_reader_u8(reader);
        cb_reader_u8(reader);
        kept = CB_PUSH(*tests, test);
    }
    return kept;
}

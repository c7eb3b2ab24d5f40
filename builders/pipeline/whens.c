#include "builders/pipeline/whens.h"

#include "base/random.h"

const cb_state_test *cb_whens_tests(const cb_whens *whens, uint32_t when, size_t *count)
{
    const uint32_t first = when > 1 ? whens->ends.items[when - 2] : 0;
    *count = whens->ends.items[when - 1] - first;
    return &whens->tests.items[first];
}

static bool is_made_of(const cb_whens *whens, uint32_t when, const cb_state_test *tests,
                       size_t count)
{
    size_t own_count;
    const cb_state_test *own = cb_whens_tests(whens, when, &own_count);
    bool same = own_count == count;
    for (size_t i = 0; same && i < count; i++) {
        same = own[i].state == tests[i].state && own[i].values == tests[i].values &&
               own[i].ends_term == tests[i].ends_term;
    }
    return same;
}

// The when's place in the index, or the empty place where it would go.
static uint32_t *place_of(const cb_whens *whens, const cb_state_test *tests, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = cb_scramble(cb_scramble(hash + tests[i].state) ^ tests[i].values);
    }
    for (;; hash++) {
        uint32_t *place = &whens->index[hash % whens->index_size];
        if (*place == CB_ALWAYS || is_made_of(whens, *place, tests, count)) {
            return place;
        }
    }
}

static bool make_room(cb_whens *whens)
{
    if (2 * whens->ends.count < whens->index_size) {
        return true;
    }
    const size_t size = CB_MAX(4 * whens->ends.count, 64);
    uint32_t *index = cb_allocate(NULL, size, sizeof *index);
    if (!index) {
        return false;
    }
    free(whens->index);
    whens->index = index;
    whens->index_size = size;
    for (uint32_t when = 1; when <= whens->ends.count; when++) {
        size_t count;
        const cb_state_test *tests = cb_whens_tests(whens, when, &count);
        *place_of(whens, tests, count) = when;
    }
    return true;
}

bool cb_whens_add(cb_whens *whens, const cb_state_test *tests, size_t count, uint32_t *when)
{
    *when = CB_ALWAYS;
    if (count == 0) {
        return true;
    }
    if (!make_room(whens)) {
        return false;
    }
    uint32_t *place = place_of(whens, tests, count);
    if (*place == CB_ALWAYS) {
        const size_t end = whens->tests.count + count;
        if (!CB_RESERVE(whens->tests, end) || !CB_PUSH(whens->ends, (uint32_t)end)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            whens->tests.items[whens->tests.count++] = tests[i];
        }
        *place = (uint32_t)whens->ends.count;
    }
    *when = *place;
    return true;
}

bool cb_whens_add_condition(cb_whens *whens, const cb_scene *scene, uint32_t condition,
                            uint32_t *when)
{
    const cb_condition span = scene->conditions.items[condition];
    cb_state_test *tests = cb_allocate(NULL, span.clause_count, sizeof *tests);
    for (uint32_t i = 0; tests && i < span.clause_count; i++) {
        const cb_clause *clause = &scene->clauses.items[span.first_clause + i];
        tests[i] = (cb_state_test){clause->values, clause->state, i + 1 == span.clause_count};
    }
    const bool added = tests && cb_whens_add(whens, tests, span.clause_count, when);
    free(tests);
    return added;
}

static bool publish_state(const cb_state *state, cb_state_entry *entry)
{
    *entry = (cb_state_entry){state->name, cb_allocate(NULL, state->values.count, sizeof(char *)),
                              (uint32_t)state->values.count};
    for (uint32_t i = 0; entry->values && i < entry->value_count; i++) {
        entry->values[i] = state->values.items[i];
    }
    return entry->values != NULL;
}

bool cb_whens_publish(const cb_whens *whens, const cb_scene *scene, cb_states *states)
{
    *states = (cb_states){.when_count = (uint32_t)whens->ends.count + 1,
                          .states = cb_allocate(NULL, scene->states.count, sizeof *states->states),
                          .first_tests = cb_allocate(NULL, whens->ends.count + 2, sizeof(uint32_t)),
                          .tests = cb_allocate(NULL, whens->tests.count, sizeof *states->tests)};
    bool kept = states->states && states->first_tests && states->tests;
    for (size_t i = 0; kept && i < whens->ends.count; i++) {
        states->first_tests[i + 2] = whens->ends.items[i];
    }
    for (size_t i = 0; kept && i < whens->tests.count; i++) {
        states->tests[i] = whens->tests.items[i];
    }
    for (size_t i = 0; kept && i < scene->states.count; i++) {
        kept = publish_state(&scene->states.items[i], &states->states[states->state_count++]);
    }
    return kept;
}

void cb_whens_free(cb_whens *whens)
{
    free(whens->tests.items);
    free(whens->ends.items);
    free(whens->index);
    *whens = (cb_whens){0};
}

#include "streaming/states.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"
#include "streaming/zone_kinds.h"

#include <stdio.h>
#include <string.h>

enum { MIN_TEXT_SIZE = 5, MIN_STATE_SIZE = 2 * MIN_TEXT_SIZE + 4, TEST_SIZE = 13, MAX_NAMED = 12 };

void cb_states_write(const cb_states *states, cb_writer *writer)
{
    cb_writer_u32(writer, states->state_count);
    for (uint32_t i = 0; i < states->state_count; i++) {
        const cb_state_entry *state = &states->states[i];
        cb_writer_text(writer, state->name);
        cb_writer_u32(writer, state->value_count);
        for (uint32_t k = 0; k < state->value_count; k++) {
            cb_writer_text(writer, state->values[k]);
        }
    }
    const uint32_t stored = states->when_count > 0 ? states->when_count - 1 : 0;
    const uint32_t test_count = stored > 0 ? states->first_tests[states->when_count] : 0;
    cb_writer_u32(writer, test_count);
    for (uint32_t i = 0; i < test_count; i++) {
        cb_writer_u32(writer, states->tests[i].state);
        cb_writer_u64(writer, states->tests[i].values);
        cb_writer_u8(writer, states->tests[i].ends_term);
    }
    cb_writer_u32(writer, stored);
    for (uint32_t when = 1; when <= stored; when++) {
        cb_writer_u32(writer, states->first_tests[when + 1]);
    }
}

static bool read_state(cb_reader *reader, const cb_allocator *allocator, cb_state_entry *state)
{
    state->name = cb_reader_text(reader);
    const uint32_t count = cb_reader_count(reader, MIN_TEXT_SIZE);
    reader->failed |= count == 0 || count > CB_MAX_STATE_VALUES;
    state->value_count = reader->failed ? 0 : count;
    state->values = cb_allocate(allocator, state->value_count, sizeof *state->values);
    for (uint32_t i = 0; state->values && i < state->value_count; i++) {
        state->values[i] = cb_reader_text(reader);
    }
    return state->values != NULL;
}

static void read_test(cb_reader *reader, const cb_states *states, cb_state_test *test)
{
    test->state = cb_reader_u32(reader);
    test->values = cb_reader_u64(reader);
    const uint8_t ends_term = cb_reader_u8(reader);
    test->ends_term = ends_term == 1;
    reader->failed = reader->failed || ends_term > 1 || test->state >= states->state_count ||
                     test->values == 0 ||
                     test->values >> (states->states[test->state].value_count - 1) > 1;
}

static bool read_whens(cb_reader *reader, const cb_allocator *allocator, cb_states *states)
{
    const uint32_t test_count = cb_reader_count(reader, TEST_SIZE);
    states->tests = cb_allocate(allocator, test_count, sizeof *states->tests);
    for (uint32_t i = 0; states->tests && i < test_count; i++) {
        read_test(reader, states, &states->tests[i]);
    }
    states->when_count = 1 + cb_reader_count(reader, sizeof(uint32_t));
    states->first_tests = cb_allocate(allocator, (size_t)states->when_count + 1, sizeof(uint32_t));
    if (!states->tests || !states->first_tests) {
        return false;
    }
    for (uint32_t when = 1; when < states->when_count && !reader->failed; when++) {
        const uint32_t end = cb_reader_u32(reader);
        states->first_tests[when + 1] = end;
        reader->failed |= end <= states->first_tests[when] || end > test_count ||
                          !states->tests[end - 1].ends_term;
    }
    reader->failed |= states->first_tests[states->when_count] != test_count;
    return true;
}

bool cb_states_read(cb_reader *reader, const cb_allocator *allocator, cb_states *states)
{
    *states = (cb_states){0};
    const uint32_t count = cb_reader_count(reader, MIN_STATE_SIZE);
    states->states = cb_allocate(allocator, count, sizeof *states->states);
    bool kept = states->states != NULL;
    while (kept && states->state_count < count && !reader->failed) {
        kept = read_state(reader, allocator, &states->states[states->state_count++]);
    }
    return kept && read_whens(reader, allocator, states);
}

void cb_states_free(const cb_allocator *allocator, cb_states *states)
{
    for (uint32_t i = 0; i < states->state_count; i++) {
        cb_release(allocator, (void *)states->states[i].values);
    }
    cb_release(allocator, states->states);
    cb_release(allocator, states->first_tests);
    cb_release(allocator, states->tests);
    *states = (cb_states){0};
}

// Adds the choice at `index` to the list that ends a message.
static void offer(const char *name, uint32_t index, uint32_t count, cb_error *error)
{
    if (!error || index > MAX_NAMED) {
        return;
    }
    char *end = error->message + strlen(error->message);
    const size_t room = (size_t)(error->message + sizeof error->message - end);
    if (index < MAX_NAMED) {
        snprintf(end, room, "%s \"%.60s\"", index > 0 ? "," : "", name);
    } else {
        snprintf(end, room, " and %u more", count - index);
    }
}

static cb_status find_value(const cb_state_entry *state, const char *name, uint8_t *value,
                            cb_error *error)
{
    for (uint32_t i = 0; i < state->value_count; i++) {
        if (strcmp(state->values[i], name) == 0) {
            *value = (uint8_t)i;
            return CB_OK;
        }
    }
    cb_error_set(error, "the state \"%.80s\" has no value \"%.80s\"; it has", state->name, name);
    for (uint32_t i = 0; i < state->value_count; i++) {
        offer(state->values[i], i, state->value_count, error);
    }
    return CB_NOT_FOUND;
}

cb_status cb_states_assign(const cb_states *states, const char *name, const char *value,
                           uint8_t *values, cb_error *error)
{
    const uint32_t count = cb_states_own_count(states);
    for (uint32_t i = 0; i < states->state_count; i++) {
        if (strcmp(states->states[i].name, name) == 0) {
            return find_value(&states->states[i], value, &values[i], error);
        }
    }
    cb_error_set(error, "the world has no state \"%.80s\"; it has%s", name,
                 count == 0 ? " no states" : "");
    for (uint32_t i = 0; i < count; i++) {
        offer(states->states[i].name, i, count, error);
    }
    return CB_NOT_FOUND;
}

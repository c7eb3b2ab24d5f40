#include "inspect/diff/joint.h"

#include <string.h>

uint32_t cb_joint_find_state(const cb_states *states, const char *name)
{
    uint32_t i = 0;
    while (i < states->state_count && strcmp(states->states[i].name, name) != 0) {
        i++;
    }
    return i;
}

uint32_t cb_joint_find_value(const cb_state_entry *state, const char *name)
{
    uint32_t i = 0;
    while (i < state->value_count && strcmp(state->values[i], name) != 0) {
        i++;
    }
    return i;
}

static cb_status join_state(cb_states *states, const cb_state_entry *own, uint32_t *index,
                            cb_error *error)
{
    *index = cb_joint_find_state(states, own->name);
    cb_state_entry *state = &states->states[*index];
    if (*index == states->state_count) {
        states->state_count++;
        state->name = own->name;
        state->values = (const char **)cb_allocate(NULL, CB_MAX_STATE_VALUES, sizeof(char *));
    }
    if (!state->values) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < own->value_count; i++) {
        if (cb_joint_find_value(state, own->values[i]) < state->value_count) {
            continue;
        }
        if (state->value_count == CB_MAX_STATE_VALUES) {
            return CB_FAIL(error, CB_ERR_INPUT,
                           "the worlds cannot be compared: between them, the state \"%.80s\" has "
                           "more than %d values",
                           own->name, CB_MAX_STATE_VALUES);
        }
        state->values[state->value_count++] = own->values[i];
    }
    return CB_OK;
}

static uint8_t own_value(const cb_joint_states *joint, int side, uint32_t state, uint32_t value)
{
    const cb_state_entry *own = &joint->own[side]->states[state];
    const cb_state_entry *both = &joint->states.states[joint->state_of[side][state]];
    const uint32_t found = cb_joint_find_value(own, both->values[value]);
    return found < own->value_count ? (uint8_t)found : 0;
}

static cb_state_test join_test(const cb_joint_states *joint, int side, const cb_state_test *own)
{
    cb_state_test test = {.state = joint->state_of[side][own->state], .ends_term = own->ends_term};
    for (uint32_t i = 0; i < joint->states.states[test.state].value_count; i++) {
        test.values |= (own->values >> own_value(joint, side, own->state, i) & 1) << i;
    }
    return test;
}

static uint32_t test_count(const cb_states *states)
{
    return states->when_count > 0 ? states->first_tests[states->when_count] : 0;
}

static bool join_whens(cb_joint_states *joint)
{
    const cb_states *before = joint->own[CB_OLD], *after = joint->own[CB_NEW];
    cb_states *states = &joint->states;
    states->first_tests =
        cb_allocate(NULL, (size_t)before->when_count + after->when_count + 1, sizeof(uint32_t));
    states->tests =
        cb_allocate(NULL, (size_t)test_count(before) + test_count(after), sizeof *states->tests);
    if (!states->first_tests || !states->tests) {
        return false;
    }
    for (int side = 0; side < CB_BOTH; side++) {
        const cb_states *own = joint->own[side];
        const uint32_t first = test_count(states);
        for (uint32_t i = 0; i < test_count(own); i++) {
            states->tests[first + i] = join_test(joint, side, &own->tests[i]);
        }
        for (uint32_t i = 0; i < own->when_count; i++) {
            states->first_tests[++states->when_count] = first + own->first_tests[i + 1];
        }
    }
    return true;
}

cb_status cb_joint_open(const cb_states *old_states, const cb_states *new_states,
                        cb_joint_states *joint, cb_error *error)
{
    const size_t most = (size_t)old_states->state_count + new_states->state_count;
    *joint = (cb_joint_states){.own = {old_states, new_states},
                               .states.states = cb_allocate(NULL, most, sizeof(cb_state_entry)),
                               .state_of = {cb_allocate(NULL, most, sizeof(uint32_t)),
                                            cb_allocate(NULL, most, sizeof(uint32_t))},
                               .allowed = cb_allocate(NULL, most, sizeof *joint->allowed),
                               .first_allowed = cb_allocate(NULL, most, 1)};
    if (!joint->states.states || !joint->state_of[CB_OLD] || !joint->state_of[CB_NEW] ||
        !joint->allowed || !joint->first_allowed) {
        return CB_FAIL_MEMORY(error);
    }
    for (int side = CB_NEW; side >= CB_OLD; side--) {
        for (uint32_t i = 0; i < joint->own[side]->state_count; i++) {
            CB_TRY(join_state(&joint->states, &joint->own[side]->states[i],
                              &joint->state_of[side][i], error));
        }
    }
    for (uint32_t i = 0; i < joint->states.state_count; i++) {
        joint->allowed[i] = UINT64_MAX >> (64 - joint->states.states[i].value_count);
    }
    return join_whens(joint) ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_joint_close(cb_joint_states *joint)
{
    for (uint32_t i = 0; i < joint->states.state_count; i++) {
        free((void *)joint->states.states[i].values);
    }
    for (size_t i = 0; i < joint->settings.count; i++) {
        free(joint->settings.items[i]);
    }
    free((void *)joint->settings.items);
    free(joint->states.states);
    free(joint->states.first_tests);
    free(joint->states.tests);
    free(joint->state_of[CB_OLD]);
    free(joint->state_of[CB_NEW]);
    free(joint->allowed);
    free(joint->first_allowed);
    *joint = (cb_joint_states){0};
}

void cb_joint_to_own(const cb_joint_states *joint, int side, const uint8_t *values, uint8_t *own)
{
    for (uint32_t i = 0; i < joint->own[side]->state_count; i++) {
        own[i] = own_value(joint, side, i, values[joint->state_of[side][i]]);
    }
}

void cb_joint_from_own(const cb_joint_states *joint, int side, const uint8_t *own, uint8_t *values)
{
    for (uint32_t i = 0; i < joint->own[side]->state_count; i++) {
        const uint32_t state = joint->state_of[side][i];
        values[state] = (uint8_t)cb_joint_find_value(&joint->states.states[state],
                                                     joint->own[side]->states[i].values[own[i]]);
    }
}

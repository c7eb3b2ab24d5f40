#include "inspect/diff/cases.h"

#include "base/bits.h"
#include "base/hash.h"
#include "inspect/state_choice.h"

#include <string.h>

// Settings are added for the sake of whens only up to the first of these.
enum { MOST_SETTINGS = 1 << 14, MOST_CASES = 1 << 16, MOST_SPELLED = 6 };

static bool push_setting(cb_joint_states *joint, const uint8_t *values)
{
    uint8_t *copy = cb_allocate(NULL, joint->states.state_count, 1);
    if (!copy || !CB_PUSH(joint->settings, copy)) {
        free(copy);
        return false;
    }
    memcpy(copy, values, joint->states.state_count);
    return true;
}

bool cb_joint_add_setting(cb_joint_states *joint, const uint8_t *values)
{
    for (size_t i = 0; i < joint->settings.count; i++) {
        if (memcmp(joint->settings.items[i], values, joint->states.state_count) == 0) {
            return true;
        }
    }
    return joint->is_fixed || push_setting(joint, values);
}

static bool add_each_alone(cb_joint_states *joint)
{
    bool added = true;
    for (uint32_t i = 0; i < joint->states.state_count; i++) {
        for (uint32_t value = 1; added && value < joint->states.states[i].value_count; value++) {
            added = push_setting(joint, joint->first_allowed);
            if (added) {
                joint->settings.items[joint->settings.count - 1][i] = (uint8_t)value;
            }
        }
    }
    return added;
}

cb_status cb_joint_begin_settings(cb_joint_states *joint, const cb_diff_options *options,
                                  cb_error *error)
{
    joint->is_fixed = options->state_count > 0;
    if (!push_setting(joint, joint->first_allowed) || !(joint->is_fixed || add_each_alone(joint))) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < options->state_count; i++) {
        cb_state_choice choice;
        CB_TRY(cb_state_choice_read(&joint->states, options->states[i], &choice, error));
        joint->settings.items[0][choice.state] = choice.value;
    }
    return CB_OK;
}

uint64_t cb_joint_signature(const cb_joint_states *joint, const cb_joint_whens *whens,
                            const uint8_t *values)
{
    uint64_t signature = 0;
    for (size_t i = 0; i < whens->count; i++) {
        if (cb_when_holds(&joint->states, whens->items[i], values)) {
            signature = cb_hash64((uint64_t[]){signature, i}, 2 * sizeof(uint64_t));
        }
    }
    return signature;
}

// A test on which the when still depends, or NULL if the allowed values decide it.
static const cb_state_test *open_test(const cb_joint_states *joint, uint32_t when)
{
    const cb_states *states = &joint->states;
    const cb_state_test *found = NULL, *in_term = NULL;
    bool can_hold = true;
    for (uint32_t i = states->first_tests[when]; i < states->first_tests[when + 1]; i++) {
        const cb_state_test *test = &states->tests[i];
        const uint64_t allowed = joint->allowed[test->state];
        can_hold = can_hold && (allowed & test->values) != 0;
        in_term = !in_term && (allowed & ~test->values) != 0 ? test : in_term;
        if (test->ends_term) {
            if (can_hold && !in_term) {
                return NULL;
            }
            found = !found && can_hold ? in_term : found;
            in_term = NULL;
            can_hold = true;
        }
    }
    return found;
}

// Splits the states' values until every when is decided, and shows each case by its lowest values.
typedef struct case_walk {
    cb_joint_states *joint;
    const cb_joint_whens *whens;
    bool (*visit)(struct case_walk *walk, const uint8_t *values); // False ends the walk.
    size_t cases;
    CB_ARRAY(uint64_t) seen;
    bool lacks_memory;
} case_walk;

static void allow(cb_joint_states *joint, uint32_t state, uint64_t values)
{
    joint->allowed[state] = values;
    joint->first_allowed[state] = (uint8_t)cb_lowest_bit(values);
}

// False if it ended early. The whens before `first` are decided.
static bool walk_cases(case_walk *walk, size_t first)
{
    cb_joint_states *joint = walk->joint;
    for (size_t i = first; i < walk->whens->count; i++) {
        const uint32_t when = walk->whens->items[i];
        const cb_state_test *test = when == CB_ALWAYS ? NULL : open_test(joint, when);
        if (test) {
            const uint64_t allowed = joint->allowed[test->state];
            // The side with the first value goes first, so that cases change few states.
            const bool passes = test->values >> joint->first_allowed[test->state] & 1;
            const uint64_t near = allowed & (passes ? test->values : ~test->values);
            allow(joint, test->state, near);
            bool goes_on = walk_cases(walk, i);
            allow(joint, test->state, allowed & ~near);
            goes_on = goes_on && walk_cases(walk, i);
            allow(joint, test->state, allowed);
            return goes_on;
        }
    }
    return ++walk->cases <= MOST_CASES && walk->visit(walk, joint->first_allowed);
}

static bool add_if_unseen(case_walk *walk, const uint8_t *values)
{
    const uint64_t signature = cb_joint_signature(walk->joint, walk->whens, values);
    for (size_t i = 0; i < walk->seen.count; i++) {
        if (walk->seen.items[i] == signature) {
            return true;
        }
    }
    if (walk->joint->settings.count >= MOST_SETTINGS) {
        return false;
    }
    walk->lacks_memory = !CB_PUSH(walk->seen, signature) || !push_setting(walk->joint, values);
    return !walk->lacks_memory;
}

bool cb_joint_cover(cb_joint_states *joint, const cb_joint_whens *whens)
{
    case_walk walk = {.joint = joint, .whens = whens, .visit = add_if_unseen};
    for (size_t i = 0; !walk.lacks_memory && i < joint->settings.count; i++) {
        walk.lacks_memory =
            !CB_PUSH(walk.seen, cb_joint_signature(joint, whens, joint->settings.items[i]));
    }
    joint->is_incomplete |= !joint->is_fixed && !walk.lacks_memory && !walk_cases(&walk, 0);
    free(walk.seen.items);
    return !walk.lacks_memory;
}

static bool both_agree(case_walk *walk, const uint8_t *values)
{
    const cb_states *states = &walk->joint->states;
    return cb_when_holds(states, walk->whens->items[CB_OLD], values) ==
           cb_when_holds(states, walk->whens->items[CB_NEW], values);
}

bool cb_joint_agree(cb_joint_states *joint, uint32_t old_when, uint32_t new_when)
{
    uint32_t both[] = {cb_joint_when(joint, CB_OLD, old_when),
                       cb_joint_when(joint, CB_NEW, new_when)};
    const cb_joint_whens whens = {.items = both, .count = CB_BOTH};
    return walk_cases(&(case_walk){.joint = joint, .whens = &whens, .visit = both_agree}, 0);
}

bool cb_joint_name_settings(const cb_joint_states *joint, cb_strings *names)
{
    bool named = true;
    for (size_t i = 0; named && i < joint->settings.count; i++) {
        cb_writer text = {0};
        for (uint32_t k = 0; k < joint->states.state_count; k++) {
            const cb_state_entry *state = &joint->states.states[k];
            const uint8_t value = joint->settings.items[i][k];
            if (value > 0) {
                cb_writer_format(&text, "%s%s=%s", text.data ? " " : "", state->name,
                                 state->values[value]);
            }
        }
        named = !text.failed && cb_strings_add(names, "%s", text.data ? (char *)text.data : "");
        cb_writer_free(&text);
    }
    return named;
}

bool cb_scope_begin(const cb_joint_states *joint, cb_diff_scope *scope)
{
    *scope = (cb_diff_scope){.holds = cb_allocate(NULL, joint->settings.count, 1)};
    return scope->holds != NULL;
}

// Whether a setting makes all the changes that another does.
static bool includes(const cb_joint_states *joint, size_t setting, size_t part)
{
    const uint8_t *values = joint->settings.items[setting], *some = joint->settings.items[part];
    for (uint32_t i = 0; i < joint->states.state_count; i++) {
        if (some[i] != 0 && some[i] != values[i]) {
            return false;
        }
    }
    return true;
}

// Lists the settings that those before them do not account for: with "act=3" listed, so is "act=3
// bridge=down" only if the answer there is another. The first setting is always listed.
static size_t list_surprises(const cb_joint_states *joint, const uint8_t *holds, size_t *listed)
{
    size_t count = 1;
    listed[0] = 0;
    for (size_t i = 1; i < joint->settings.count && count < MOST_SPELLED + 2; i++) {
        size_t nearest = count - 1;
        while (nearest > 0 && !includes(joint, i, listed[nearest])) {
            nearest--;
        }
        if (holds[i] != holds[listed[nearest]]) {
            listed[count++] = i;
        }
    }
    return count;
}

bool cb_scope_spell(const cb_joint_states *joint, const cb_strings *names, cb_diff_scope *scope)
{
    size_t listed[MOST_SPELLED + 2];
    const size_t count = list_surprises(joint, scope->holds, listed);
    cb_writer text = {0};
    cb_writer_format(&text, "%s", count > 1 && scope->holds[0] ? "every state" : "");
    for (size_t i = 1; i < count; i++) {
        const bool holds = scope->holds[listed[i]];
        const char *turn = holds ? ", but also " : ", but not ";
        const char *later = holds == scope->holds[listed[i - 1]] ? ", " : turn;
        const char *first = holds ? "" : " but ";
        cb_writer_format(&text, "%s%s", i == 1 ? first : later,
                         i <= MOST_SPELLED ? names->items[listed[i]] : "others");
    }
    scope->text = text.failed ? NULL : cb_format("%s", text.data ? (char *)text.data : "");
    cb_writer_free(&text);
    return scope->text != NULL;
}

void cb_scope_free(cb_diff_scope *scope)
{
    free(scope->holds);
    free(scope->text);
    *scope = (cb_diff_scope){0};
}

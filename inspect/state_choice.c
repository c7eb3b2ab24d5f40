#include "inspect/state_choice.h"

#include "base/text.h"

#include <string.h>

// Names and values may hold '=' themselves, so a name that the world has decides where to cut.
static const char *find_equals(const cb_states *states, const char *text)
{
    for (uint32_t i = 0; i < states->state_count; i++) {
        const size_t length = strlen(states->states[i].name);
        if (strncmp(text, states->states[i].name, length) == 0 && text[length] == '=') {
            return text + length;
        }
    }
    return strchr(text, '=');
}

// Words the refusal anew if the name or the value looks like a slip.
static void suggest(const cb_states *states, const char *name, const char *value, cb_error *error)
{
    const char **names = cb_allocate(NULL, states->state_count, sizeof *names);
    if (!names) {
        return;
    }
    const cb_state_entry *known = NULL;
    for (uint32_t i = 0; i < states->state_count; i++) {
        names[i] = states->states[i].name;
        known = strcmp(names[i], name) == 0 ? &states->states[i] : known;
    }
    const char *nearest = known ? cb_nearest_word(value, known->values, known->value_count)
                                : cb_nearest_word(name, names, states->state_count);
    if (nearest && known) {
        cb_error_set(error, "the state \"%s\" has no value \"%s\"; did you mean \"%s\"?", name,
                     value, nearest);
    } else if (nearest) {
        cb_error_set(error, "the world has no state \"%s\"; did you mean \"%s\"?", name, nearest);
    }
    free(names);
}

cb_status cb_state_choice_read(const cb_states *states, const char *text, cb_state_choice *choice,
                               cb_error *error)
{
    const char *equals = find_equals(states, text);
    if (!equals) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--state takes a name and a value, such as act=2, not \"%s\"", text);
    }
    char *name = cb_format("%.*s", (int)(equals - text), text);
    uint8_t *values = cb_allocate(NULL, states->state_count, 1);
    const cb_status status = name && values
                                 ? cb_states_assign(states, name, equals + 1, values, error)
                                 : CB_FAIL_MEMORY(error);
    if (status == CB_NOT_FOUND) {
        suggest(states, name, equals + 1, error);
    }
    for (uint32_t i = 0; status == CB_OK && i < states->state_count; i++) {
        if (strcmp(states->states[i].name, name) == 0) {
            *choice = (cb_state_choice){i, values[i]};
        }
    }
    free(name);
    free(values);
    return status;
}

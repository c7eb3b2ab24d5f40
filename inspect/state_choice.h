// A value of a state, as people type it: "act=2".
#ifndef CB_INSPECT_STATE_CHOICE_H
#define CB_INSPECT_STATE_CHOICE_H

#include "streaming/states.h"

typedef struct cb_state_choice {
    uint32_t state;
    uint8_t value;
} cb_state_choice;

// An unknown name or value is CB_NOT_FOUND, with a suggestion or the choices.
cb_status cb_state_choice_read(const cb_states *states, const char *text, cb_state_choice *choice,
                               cb_error *error);

#endif

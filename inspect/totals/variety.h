// How much of a world changes with its states, from the table alone.
#ifndef CB_INSPECT_TOTALS_VARIETY_H
#define CB_INSPECT_TOTALS_VARIETY_H

#include "streaming/table.h"

typedef struct cb_variety {
    uint64_t tiles;         // That have a zone of any kind.
    uint64_t varying_tiles; // Of those, the ones that are not the same in every state.
    uint64_t *state_tiles;  // By state: the tiles whose variants depend on it.
} cb_variety;

// The caller frees `state_tiles`, whatever the result.
cb_status cb_variety_measure(const cb_table *table, cb_variety *variety, cb_error *error);

#endif

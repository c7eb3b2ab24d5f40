// How much light a world holds in its store's state.
#ifndef CB_INSPECT_TOTALS_LIGHT_H
#define CB_INSPECT_TOTALS_LIGHT_H

#include "streaming/store.h"

typedef struct cb_light_totals {
    double spacing_m;
    uint32_t lightings; // Of all states. Zero if the world was baked without light.
    uint64_t tiles, bricks, probes, walls;
    uint64_t cube_bytes, wall_bytes, bytes; // Decompressed. The last includes the others.
    uint64_t index_bytes;                   // What loading adds to those.
} cb_light_totals;

cb_status cb_light_measure(const cb_store *store, cb_light_totals *totals, cb_error *error);

#endif

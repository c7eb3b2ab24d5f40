// How much collision a world has, in the store's state.
#ifndef CB_INSPECT_TOTALS_COLLISION_H
#define CB_INSPECT_TOTALS_COLLISION_H

#include "streaming/store.h"

// What crosses a border counts in each of its tiles.
typedef struct cb_collision_totals {
    bool baked;
    uint64_t tiles;
    uint64_t instances, meshes; // Of shared meshes, and how many of those there are.
    uint64_t triangles;         // As placed.
    uint64_t bytes;             // In memory, with each shared mesh once.
} cb_collision_totals;

cb_status cb_collision_measure(const cb_store *store, cb_collision_totals *totals, cb_error *error);

#endif

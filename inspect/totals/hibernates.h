// How many hibernates a world has, in the store's state.
#ifndef CB_INSPECT_TOTALS_HIBERNATES_H
#define CB_INSPECT_TOTALS_HIBERNATES_H

#include "streaming/store.h"

typedef struct cb_hibernate_totals {
    uint64_t count;
    uint64_t bytes; // Decompressed: records, clusters, batches and materials, but no shared asset.
} cb_hibernate_totals;

cb_status cb_hibernates_measure(const cb_store *store, cb_hibernate_totals *totals,
                                cb_error *error);

// Whether the resident hibernates agree with their meshes.
cb_status cb_hibernates_check(const cb_world *world, cb_error *error);

#endif

// How many obstruction grids a world has for its swarms, in the store's state.
#ifndef CB_INSPECT_TOTALS_OBSTRUCTIONS_H
#define CB_INSPECT_TOTALS_OBSTRUCTIONS_H

#include "runtime/ai/swarm/obstruction_grid.h"
#include "streaming/store.h"

typedef struct cb_obstruction_totals {
    uint64_t grids, floors;
    uint64_t bytes; // Before compression.
    double cell_m;  // This and the tip are the scene's settings, and so the same in every grid.
    cb_arm_tip tip;
} cb_obstruction_totals;

// Adds to zeroed totals.
cb_status cb_obstructions_measure(const cb_store *store, cb_obstruction_totals *totals,
                                  cb_error *error);

#endif

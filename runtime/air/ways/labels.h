// Keeps the labels of rooms true as blocks change. Nothing here allocates.
#ifndef CB_RUNTIME_AIR_WAYS_LABELS_H
#define CB_RUNTIME_AIR_WAYS_LABELS_H

#include "runtime/air/ways/ways.h"

// The rooms that a block's own led to. Those that one of its rooms joined are in one group.
typedef struct cb_seeds {
    cb_room *first;
    bool were_absent; // The block's rooms.
} cb_seeds;

// Before a block changes.
cb_seeds cb_labels_find_seeds(cb_ways *ways, const cb_air_block *block);

// After it has, and while its rooms have no labels. The work is local unless the change parts or
// joins two spaces, and then it is in proportion to the smaller.
void cb_labels_repair(cb_ways *ways, cb_air_block *block, cb_seeds seeds);

// Labels all rooms afresh.
void cb_labels_renew(cb_ways *ways);

// Whether the resident spaces of both rooms touch an absent block. It may look at every block.
bool cb_labels_border_absence(const cb_ways *ways, const cb_room *a, const cb_room *b);

#endif

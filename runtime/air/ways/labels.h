// Keeps the labels of rooms true as blocks change. Nothing here allocates.
#ifndef CB_RUNTIME_AIR_WAYS_LABELS_H
#define CB_RUNTIME_AIR_WAYS_LABELS_H

#include "runtime/air/ways/ways.h"

// Before a block changes: lists the rooms that its own lead to.
cb_room *cb_labels_find_seeds(cb_ways *ways, const cb_block *block);

// After it has, and while its rooms have no labels. The work is local unless the change parts or
// joins two spaces, and then it is in proportion to the smaller.
void cb_labels_repair(cb_ways *ways, cb_block *block, cb_room *seeds);

// Labels all rooms afresh.
void cb_labels_renew(cb_ways *ways);

#endif

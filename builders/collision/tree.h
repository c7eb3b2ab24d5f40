// Builds a four-way bounding volume hierarchy by the surface area heuristic.
#ifndef CB_BUILDERS_COLLISION_TREE_H
#define CB_BUILDERS_COLLISION_TREE_H

#include "runtime/collision/format.h"

typedef struct cb_bvh_item {
    cb_box bounds;
    uint32_t index; // The caller's own.
} cb_bvh_item;

// Appends a cb_bvh and its nodes, and puts the items in the order of its leaves. There must be at
// least one item and at most CB_BVH_MAX_ITEMS. `leaf_size` is from 1 to 8.
void cb_bvh_write(cb_bvh_item *items, size_t count, size_t leaf_size, cb_writer *writer);

#endif

// The memory of a tree, for the code that builds one and the code that reads one.
#ifndef CB_SVO_OCTREE_LAYOUT_H
#define CB_SVO_OCTREE_LAYOUT_H

#include "svo/octree.h"

// `twins` gives for each plane the first one that is equal to it, which may be itself. The caller
// fills in the root, the nodes and the words. Returns NULL if memory ran out.
cb_octree *cb_octree_allocate(const cb_allocator *allocator, const uint8_t *twins,
                              uint32_t plane_count, uint32_t node_count, uint32_t leaf_count);

#endif

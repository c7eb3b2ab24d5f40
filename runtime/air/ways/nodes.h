// A search's table of nodes and its heap. They are inline, since every step uses them.
#ifndef CB_RUNTIME_AIR_WAYS_NODES_H
#define CB_RUNTIME_AIR_WAYS_NODES_H

#include "runtime/air/ways/search.h"

static inline uint32_t cb_block_hash(const cb_block *block)
{
    return (uint32_t)((uint64_t)(uintptr_t)block * 0x9E3779B97F4A7C15U >> 32);
}

// A block's leaves lie close together in the table, as they do in space.
static inline uint32_t cb_way_slot(const cb_way_search *search, const cb_block *block, uint32_t key)
{
    uint32_t slot = cb_block_hash(block) + key;
    for (uint32_t stride = 1;; slot += stride++) {
        const uint32_t held = search->table[slot &= search->table_mask];
        if (!held ||
            (search->nodes[held - 1].block == block && search->nodes[held - 1].key == key)) {
            return slot;
        }
    }
}

static inline void cb_way_see(cb_way_search *search, const cb_block *block)
{
    search->last_seen = block;
    for (int i = 0; i < 3; i++) {
        search->seen.min[i] = CB_MIN(search->seen.min[i], block->range.min[i]);
        search->seen.max[i] = CB_MAX(search->seen.max[i], block->range.max[i]);
    }
}

// Makes the node if it is new. NULL if there is no room.
static inline cb_way_node *cb_way_node_of(cb_way_search *search, const cb_block *block,
                                          uint32_t key)
{
    const uint32_t slot = cb_way_slot(search, block, key);
    if (!search->table[slot]) {
        if ((uint32_t)search->node_count == search->capacity) {
            search->full = true;
            return NULL;
        }
        search->nodes[search->node_count] =
            (cb_way_node){block, key, slot, CB_WAY_NONE, CB_WAY_NONE, INFINITY, {0}};
        search->table[slot] = (uint32_t)++search->node_count;
        if (block != search->last_seen) {
            cb_way_see(search, block);
        }
    }
    return &search->nodes[search->table[slot] - 1];
}

// Puts the entry at `hole`, which is free, or above it.
static inline void cb_way_rise(cb_way_search *search, int32_t hole, cb_way_entry entry)
{
    cb_way_entry *heap = search->heap;
    for (; hole > 0 && heap[(hole - 1) / 2].estimate > entry.estimate; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
        search->nodes[heap[hole].node].place = hole;
    }
    heap[hole] = entry;
    search->nodes[entry.node].place = hole;
}

// The hole sinks all the way before the last entry fills it, which takes fewer branches.
static inline int32_t cb_way_pop(cb_way_search *search)
{
    cb_way_entry *heap = search->heap;
    const int32_t node = heap[0].node, count = --search->heap_count;
    int32_t hole = 0;
    for (int32_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += heap[child + 1].estimate < heap[child].estimate;
        heap[hole] = heap[child];
        search->nodes[heap[hole].node].place = hole;
    }
    if (hole < count) {
        cb_way_rise(search, hole, heap[count]);
    }
    search->nodes[node].place = CB_WAY_EXPANDED;
    return node;
}

#endif

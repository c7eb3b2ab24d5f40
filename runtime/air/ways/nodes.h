// A search's table of nodes and its heap. They are inline, since every step uses them.
#ifndef CB_RUNTIME_AIR_WAYS_NODES_H
#define CB_RUNTIME_AIR_WAYS_NODES_H

#include "runtime/air/ways/search.h"

static inline uint32_t cb_block_hash(const cb_air_block *block)
{
    return (uint32_t)((uint64_t)(uintptr_t)block * 0x9E3779B97F4A7C15U >> 32);
}

// A block's leaves lie side by side in the table, so a search touches little of it.
static inline uint32_t cb_way_home(const cb_air_block *block, uint32_t key)
{
    return cb_block_hash(block) + key / 4 + key % 4 * 0x9E3779B9U;
}

static inline uint32_t cb_way_slot(const cb_way_search *search, const cb_air_block *block,
                                   uint32_t key)
{
    uint32_t slot = cb_way_home(block, key);
    for (const uint32_t stride = (key * 0x9E3779B9U >> 12) | 1;; slot += stride) {
        const uint32_t held = search->table[slot &= search->table_mask];
        if (!held ||
            (search->nodes[held - 1].block == block && search->nodes[held - 1].key == key)) {
            return slot;
        }
    }
}

static inline void cb_way_see(cb_way_search *search, const cb_air_block *block)
{
    search->last_seen = block;
    for (int i = 0; i < 3; i++) {
        search->seen.min[i] = CB_MIN(search->seen.min[i], block->range.min[i]);
        search->seen.max[i] = CB_MAX(search->seen.max[i], block->range.max[i]);
    }
}

// The number of a node, which is made if it is new. *count stands for the search's node_count,
// and is one past the capacity if there was no room. No branch could predict which nodes are new,
// so the first unused one is filled in every time.
static inline int32_t cb_way_claim(cb_way_search *search, int32_t *count, const cb_air_block *block,
                                   uint32_t key)
{
    cb_way_node *spare = &search->nodes[*count];
    spare->block = block;
    spare->key = key;
    spare->parent = spare->place = CB_WAY_NONE;
    spare->cost = INFINITY;
    uint32_t slot = cb_way_home(block, key) & search->table_mask, held = search->table[slot];
    uint32_t number = held + (((uint32_t)*count + 1) & (0U - !held));
    if (search->nodes[number - 1].block != block || search->nodes[number - 1].key != key) {
        slot = cb_way_slot(search, block, key);
        held = search->table[slot];
        number = held ? held : (uint32_t)*count + 1;
    }
    spare->slot = slot;
    search->table[slot] = number;
    *count += !held;
    return (int32_t)number - 1;
}

// Ends a run of claims in one block. Returns false, and takes the last back, if it had no room.
static inline bool cb_way_settle(cb_way_search *search, int32_t count, const cb_air_block *block)
{
    const bool fits = (uint32_t)count <= search->capacity;
    if (!fits) {
        search->table[search->nodes[--count].slot] = 0;
        search->full = true;
    }
    search->node_count = count;
    if (block != search->last_seen) {
        cb_way_see(search, block);
    }
    return fits;
}

// Makes the node if it is new. NULL if there is no room.
static inline cb_way_node *cb_way_node_of(cb_way_search *search, const cb_air_block *block,
                                          uint32_t key)
{
    int32_t count = search->node_count;
    const int32_t number = cb_way_claim(search, &count, block, key);
    return cb_way_settle(search, count, block) ? &search->nodes[number] : NULL;
}

// Puts the entry at `hole`, which is free, or above it. An entry of the heap has four children,
// since far more rise than are ever taken.
static inline void cb_way_rise(cb_way_search *search, int32_t hole, cb_way_entry entry)
{
    cb_way_entry *heap = search->heap;
    for (; hole > 0 && heap[(hole - 1) >> 2].estimate > entry.estimate; hole = (hole - 1) >> 2) {
        heap[hole] = heap[(hole - 1) >> 2];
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
    const cb_way_entry last = heap[count];
    heap[count].estimate = heap[count + 1].estimate = heap[count + 2].estimate = INFINITY;
    int32_t hole = 0;
    for (int64_t first = 1; first < count; first = 4 * (int64_t)hole + 1) {
        const cb_way_entry *four = &heap[first];
        const int32_t left = four[1].estimate < four[0].estimate;
        const int32_t right = 2 + (four[3].estimate < four[2].estimate);
        const int32_t is_right =
            CB_MIN(four[3].estimate, four[2].estimate) < CB_MIN(four[1].estimate, four[0].estimate);
        const int32_t child = (int32_t)first + left + ((right - left) & -is_right);
        heap[hole] = heap[child];
        search->nodes[heap[hole].node].place = hole;
        hole = child;
    }
    if (count > 0) {
        cb_way_rise(search, hole, last);
    }
    search->nodes[node].place = CB_WAY_EXPANDED;
    return node;
}

#endif

// The posts that a search has yet to cross, cheapest first: a binary heap that counts from one.
#ifndef CB_RUNTIME_GROUND_ROUTE_POST_HEAP_H
#define CB_RUNTIME_GROUND_ROUTE_POST_HEAP_H

#include "base/memory.h"

typedef struct cb_post_entry {
    float estimate;
    uint32_t post;
} cb_post_entry;

// To empty it, set `count` to zero.
typedef struct cb_post_heap {
    cb_post_entry *entries;
    uint32_t *places; // By post. One counts only if the entry there names the same post.
    uint32_t count;
} cb_post_heap;

// False if memory ran out. Free it either way.
static inline bool cb_post_heap_create(const cb_allocator *allocator, uint32_t post_count,
                                       cb_post_heap *heap)
{
    *heap =
        (cb_post_heap){cb_allocate_raw(allocator, post_count + (size_t)2, sizeof(cb_post_entry)),
                       cb_allocate(allocator, post_count, sizeof(uint32_t)), 0};
    return heap->entries && heap->places;
}

static inline void cb_post_heap_free(const cb_allocator *allocator, cb_post_heap *heap)
{
    cb_release(allocator, heap->entries);
    cb_release(allocator, heap->places);
}

static inline void cb_post_heap_seat(cb_post_heap *heap, uint32_t place, cb_post_entry entry)
{
    heap->entries[place] = entry;
    heap->places[entry.post] = place;
}

// A post that waits already only moves forward.
static inline void cb_post_heap_push(cb_post_heap *heap, cb_post_entry entry)
{
    uint32_t hole = heap->places[entry.post];
    if (hole == 0 || hole > heap->count || heap->entries[hole].post != entry.post) {
        hole = ++heap->count;
    } else if (heap->entries[hole].estimate < entry.estimate) {
        return;
    }
    for (; hole > 1 && heap->entries[hole / 2].estimate > entry.estimate; hole /= 2) {
        cb_post_heap_seat(heap, hole, heap->entries[hole / 2]);
    }
    cb_post_heap_seat(heap, hole, entry);
}

// The heap must not be empty.
static inline uint32_t cb_post_heap_pop(cb_post_heap *heap)
{
    const cb_post_entry *entries = heap->entries, last = entries[heap->count--];
    const uint32_t post = entries[1].post, count = heap->count;
    uint32_t hole = 1;
    for (uint32_t child = 2; child <= count; child = 2 * hole) {
        child += entries[child + 1].estimate < entries[child].estimate;
        if (entries[child].estimate >= last.estimate) {
            break;
        }
        cb_post_heap_seat(heap, hole, entries[child]);
        hole = child;
    }
    cb_post_heap_seat(heap, hole, last);
    return post;
}

#endif

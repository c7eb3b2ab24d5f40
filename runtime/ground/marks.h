// What a query has learnt about the things it has met, found by their addresses. Marks stay in the
// order in which they were made, so they also serve as a flood's queue. Only as much of the memory
// is touched as the query needs.
#ifndef CB_RUNTIME_GROUND_MARKS_H
#define CB_RUNTIME_GROUND_MARKS_H

#include "citybake/core.h"

typedef struct cb_query_mark {
    const void *key;
    double value;   // INFINITY when new.
    uint32_t flags; // Zero when new.
    uint32_t next;  // In its bucket, counting from one.
} cb_query_mark;

typedef struct cb_marks {
    cb_query_mark *items;
    uint32_t *buckets; // Room for `capacity` of them.
    uint32_t count, capacity;
    uint32_t bucket_count; // Those in use: a power of two.
    uint32_t era;          // Rises when they are cleared.
} cb_marks;

void cb_marks_clear(cb_marks *marks);

// NULL if there is no room.
cb_query_mark *cb_marks_add(cb_marks *marks, const void *key);

static inline uint32_t *cb_marks_bucket(const cb_marks *marks, const void *key)
{
    const uint64_t hash = (uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U;
    return &marks->buckets[(hash >> 32) & (marks->bucket_count - 1)];
}

// Finds the key's mark, or makes it. NULL if there is no room.
static inline cb_query_mark *cb_marks_get(cb_marks *marks, const void *key)
{
    for (uint32_t i = *cb_marks_bucket(marks, key); i != 0; i = marks->items[i - 1].next) {
        if (marks->items[i - 1].key == key) {
            return &marks->items[i - 1];
        }
    }
    return cb_marks_add(marks, key);
}

#endif

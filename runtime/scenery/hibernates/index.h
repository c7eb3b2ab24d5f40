// The resident flocks, the art that each stands for, and their clusters in the order of drawing.
// It points into the zones' chunks, and so lasts until those change.
#ifndef CB_RUNTIME_SCENERY_HIBERNATES_INDEX_H
#define CB_RUNTIME_SCENERY_HIBERNATES_INDEX_H

#include "runtime/scenery/hibernates/format.h"

#define CB_NO_ART UINT32_MAX

typedef struct cb_indexed_flock {
    cb_flock flock;
    cb_vec3 origin;
    cb_box bounds;
    uint32_t zone, first_batch, batch_count; // Of its own page.
    uint32_t art_zone, art_first_batch;      // The zone is CB_NO_ART unless that page is resident.
    size_t first_bit;
} cb_indexed_flock;

typedef struct cb_cluster_ref {
    uint64_t model;
    uint32_t flock, cluster;
} cb_cluster_ref;

// A run of clusters of one model, which lie near each other.
typedef struct cb_cluster_group {
    cb_box bounds;
    size_t first, end;
} cb_cluster_group;

typedef struct cb_twin_ref {
    uint64_t twin;
    uint32_t flock;
} cb_twin_ref;

// Starts zeroed.
typedef struct cb_flock_index {
    uint64_t stamp; // Of the chunks that it points into.
    double tile_size_m;
    cb_indexed_flock *flocks; // In the zones' order.
    cb_twin_ref *twins;       // One for each flock, sorted.
    uint32_t *matched;        // The flocks whose art is resident.
    uint32_t flock_count, matched_count;
    cb_cluster_ref *clusters;
    cb_cluster_group *groups;
    size_t cluster_count, group_count, record_count;
    uint8_t *awake; // A bit for each record.
} cb_flock_index;

// Whether the zones hold the flocks that the index was made from, in the same places.
bool cb_flock_index_fits(const cb_flock_index *index, const cb_zones *zones);

// Fills a zeroed index, which the caller frees even after a failure. None is awake or matched.
cb_status cb_flock_index_make(const cb_zones *zones, cb_flock_index *index, cb_error *error);
void cb_flock_index_free(const cb_allocator *allocator, cb_flock_index *index);

// Finds each flock's art among the resident zones.
void cb_flock_index_match(cb_flock_index *index, const cb_zones *zones);

// NULL if there is none.
cb_indexed_flock *cb_flock_index_find(const cb_flock_index *index, uint64_t twin);

static inline bool cb_flock_index_is_awake(const cb_flock_index *index,
                                           const cb_indexed_flock *flock, uint32_t record)
{
    const size_t bit = flock->first_bit + record;
    return index->awake[bit / 8] >> bit % 8 & 1;
}

#endif

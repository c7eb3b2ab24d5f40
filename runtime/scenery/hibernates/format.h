// A flock is the hibernates that stand for one page of art. It follows a page of its own, whose
// batches give their meshes and materials, and is read in place. docs/formats/hibernates.md gives
// the bytes.
#ifndef CB_RUNTIME_SCENERY_HIBERNATES_FORMAT_H
#define CB_RUNTIME_SCENERY_HIBERNATES_FORMAT_H

#include "runtime/scenery/hibernates/record.h"
#include "runtime/scenery/page_format.h"
#include "runtime/zone_product.h"

#define CB_CHUNK_FLOCK CB_CHUNK_TYPE('H', 'I', 'B', 'R')
#define CB_FLOCK_VERSION 1

// Neighbours in one batch, which are culled together.
typedef struct cb_hibernate_cluster {
    uint64_t model;
    uint32_t batch;
    uint32_t first, end;  // Its records. Only the end is stored.
    float half_size[3];   // Of the mesh's bounds, in its own space.
    float min[3], max[3]; // From the page's origin. Writing rounds them outwards.
} cb_hibernate_cluster;

typedef struct cb_flock {
    uint64_t twin; // As in its page's head.
    uint32_t cluster_count, record_count;
    const uint8_t *clusters, *records;
} cb_flock;

void cb_flock_write_head(const cb_flock *flock, cb_writer *writer);
void cb_cluster_write(const cb_hibernate_cluster *cluster, cb_writer *writer);

// Checks that the arrays are all there, in a time that does not depend on their size.
bool cb_flock_open(cb_bytes bytes, cb_flock *flock);

// Opens it, and checks the clusters. Any bytes make a record.
cb_status cb_flock_check(const cb_chunk *chunk, cb_flock *flock, cb_error *error);

cb_hibernate_cluster cb_flock_cluster(const cb_flock *flock, uint32_t cluster);

static inline const uint8_t *cb_flock_record(const cb_flock *flock, uint32_t record)
{
    return flock->records + (size_t)record * CB_RECORD_SIZE;
}

static inline cb_box cb_cluster_box(const cb_hibernate_cluster *cluster, cb_vec3 origin)
{
    return (cb_box){cb_add(origin, (cb_vec3){cluster->min[0], cluster->min[1], cluster->min[2]}),
                    cb_add(origin, (cb_vec3){cluster->max[0], cluster->max[1], cluster->max[2]})};
}

extern const cb_zone_product cb_flock_product;

#endif

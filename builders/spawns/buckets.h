// Finds the things near a point of one tile, from above.
#ifndef CB_BUILDERS_SPAWNS_BUCKETS_H
#define CB_BUILDERS_SPAWNS_BUCKETS_H

#include "base/maths.h"
#include "base/memory.h"

enum { CB_BUCKETS_ACROSS = 32 };

typedef CB_ARRAY(uint32_t) cb_bucket;

// Starts zeroed, but for `area`. What lies beyond that goes in the buckets along its edge.
typedef struct cb_buckets {
    cb_box area;
    cb_bucket *all; // Row by row.
} cb_buckets;

typedef struct cb_bucket_range {
    int x0, z0, x1, z1; // All inclusive.
} cb_bucket_range;

// False if memory ran out.
bool cb_buckets_add(cb_buckets *buckets, cb_box bounds, uint32_t item);
void cb_buckets_free(cb_buckets *buckets);

cb_bucket_range cb_buckets_under(const cb_buckets *buckets, cb_box bounds);
cb_bucket cb_buckets_get(const cb_buckets *buckets, int x, int z);
cb_bucket cb_buckets_at(const cb_buckets *buckets, cb_vec3 point);

// The height of a triangle over a point, on its edges too. False if it is not there.
bool cb_height_over(const cb_vec3 corners[3], cb_vec3 point, double *y);

#endif

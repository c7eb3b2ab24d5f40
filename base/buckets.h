// The size of a spatial hash.
#ifndef CB_BASE_BUCKETS_H
#define CB_BASE_BUCKETS_H

#include <stdint.h>

// A power of two, at least twice `entries`, which is at most 2^30.
static inline uint32_t cb_bucket_count(uint32_t entries)
{
    uint32_t count = 16;
    while (count < 2 * entries) {
        count *= 2;
    }
    return count;
}

#endif

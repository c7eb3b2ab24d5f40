// XXH3, for checksums (64 bits) and for naming content (128 bits).
#ifndef CB_BASE_HASH_H
#define CB_BASE_HASH_H

#include "citybake/core.h"

typedef struct cb_digest {
    uint64_t low, high;
} cb_digest;

uint64_t cb_hash64(const void *data, size_t size);
uint64_t cb_hash_text(const char *text);
cb_digest cb_hash128(const void *data, size_t size);

static inline bool cb_digest_equal(cb_digest a, cb_digest b)
{
    return a.low == b.low && a.high == b.high;
}

// -1, 0 or 1, in the order of their hexadecimal spellings.
static inline int cb_digest_compare(cb_digest a, cb_digest b)
{
    return a.high != b.high ? (a.high > b.high) - (a.high < b.high)
                            : (a.low > b.low) - (a.low < b.low);
}

#endif

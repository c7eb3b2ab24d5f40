#include "base/hash.h"

#include <string.h>

#ifndef __clang_analyzer__ // It would report on xxHash's own code.
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

uint64_t cb_hash64(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

uint64_t cb_hash_text(const char *text)
{
    return cb_hash64(text, strlen(text));
}

cb_digest cb_hash128(const void *data, size_t size)
{
    const XXH128_hash_t hash = XXH3_128bits(data, size);
    return (cb_digest){hash.low64, hash.high64};
}

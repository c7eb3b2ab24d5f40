// A hint that some memory will soon be read.
#ifndef CB_BASE_PREFETCH_H
#define CB_BASE_PREFETCH_H

#include <stddef.h>

#if defined(__GNUC__) || defined(__clang__)
#define CB_PREFETCH_LINE(address) __builtin_prefetch(address)
#elif defined(_M_X64)
#include <xmmintrin.h>
#define CB_PREFETCH_LINE(address) _mm_prefetch(address, _MM_HINT_T0)
#else
#define CB_PREFETCH_LINE(address) ((void)(address))
#endif

// `size` is above zero.
static inline void cb_prefetch(const void *start, size_t size)
{
    const size_t line = 64;
    const char *bytes = start;
    for (size_t at = 0; at < size; at += line) {
        CB_PREFETCH_LINE(bytes + at);
    }
    CB_PREFETCH_LINE(bytes + size - 1);
}

#endif

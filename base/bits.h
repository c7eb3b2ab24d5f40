// Counting in words of bits.
#ifndef CB_BASE_BITS_H
#define CB_BASE_BITS_H

#include <stdint.h>

// The number of the lowest bit that is set. One must be.
static inline int cb_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int index = 0;
    for (; !(bits & 1); bits >>= 1) {
        index++;
    }
    return index;
#endif
}

#endif

// SplitMix64 (Steele, Lea and Flood, 2014). The state is one integer, and any value is a good seed.
#ifndef CB_BASE_RANDOM_H
#define CB_BASE_RANDOM_H

#include <stdint.h>

// Spreads every bit of `value` over the result. Also the hash for integer keys.
static inline uint64_t cb_scramble(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t cb_random_next(uint64_t *state)
{
    *state += 0x9E3779B97F4A7C15U;
    return cb_scramble(*state);
}

// From `low` up to, but not including, `high`.
static inline double cb_random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * ((double)(cb_random_next(state) >> 11) * 0x1p-53);
}

// From 0 to count - 1.
static inline uint32_t cb_random_below(uint64_t *state, uint32_t count)
{
    return (uint32_t)(((cb_random_next(state) >> 32) * count) >> 32);
}

#endif

// Arrays of integers stored as byte planes: every item's lowest byte, then every item's next, and
// so on. The high planes of small or similar numbers become runs, which LZ4 can remove.
#ifndef CB_RUNTIME_SCENERY_PLANES_H
#define CB_RUNTIME_SCENERY_PLANES_H

#include "base/bytes.h"

static inline uint32_t cb_planes_get(const uint8_t *planes, size_t count, size_t width, size_t item)
{
    uint32_t value = 0;
    for (size_t byte = 0; byte < width; byte++) {
        value |= (uint32_t)planes[byte * count + item] << 8 * byte;
    }
    return value;
}

static inline void cb_planes_set(uint8_t *planes, size_t count, size_t width, size_t item,
                                 uint32_t value)
{
    for (size_t byte = 0; byte < width; byte++) {
        planes[byte * count + item] = (uint8_t)(value >> 8 * byte);
    }
}

// The step between two numbers of `width` bytes, which may wrap, with its sign in the lowest bit.
static inline uint32_t cb_step_between(uint32_t from, uint32_t to, size_t width)
{
    const uint32_t step = to - from;
    return step << 1 ^ (0U - (step >> (8 * width - 1) & 1));
}

// Only the bytes that the numbers had mean anything.
static inline uint32_t cb_step_take(uint32_t from, uint32_t step)
{
    return from + (step >> 1 ^ (0U - (step & 1)));
}

#endif

// Light as a grid stores it: codes that share a scale.
#ifndef CB_BUILDERS_LIGHT_PACK_H
#define CB_BUILDERS_LIGHT_PACK_H

#include "runtime/scenery/light/grid_format.h"

// Returns the scale. What is negative is stored as zero.
static inline uint8_t cb_light_pack(const float *values, int count, uint8_t *codes)
{
    float brightest = 0;
    for (int i = 0; i < count; i++) {
        brightest = CB_MAX(values[i], brightest);
    }
    uint8_t scale = 0;
    for (int step = 128; step > 0; step /= 2) {
        const bool too_low = cb_cube_scale((uint8_t)(scale + step - 1)) < brightest;
        scale = (uint8_t)(scale + (too_low ? step : 0));
    }
    const float whole = cb_cube_scale(scale);
    for (int i = 0; i < count; i++) {
        const float part = values[i] > 0 ? values[i] / whole : 0;
        codes[i] = (uint8_t)(255 * sqrtf(CB_MIN(part, 1)) + 0.5F);
    }
    return scale;
}

#endif

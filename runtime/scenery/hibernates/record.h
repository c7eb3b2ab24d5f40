// One hibernate's transform in 20 bytes. It holds the matrix itself, each column as three mantissas
// and an exponent, so shear, mirroring and uneven scale need no special case.
#ifndef CB_RUNTIME_SCENERY_HIBERNATES_RECORD_H
#define CB_RUNTIME_SCENERY_HIBERNATES_RECORD_H

#include "base/maths.h"
#include "citybake/art.h"

#include <string.h>

enum {
    CB_RECORD_SIZE = 20,
    CB_RECORD_TILE_STEPS = 1 << 14, // Along X and Z.
    CB_RECORD_METRE_STEPS = 64,     // Along Y.
    CB_RECORD_ZERO_HEIGHT = 1 << 23,
    CB_RECORD_MAX_MANTISSA = 511,
    CB_RECORD_EXPONENT_BIAS = 40,
    CB_RECORD_MAX_EXPONENT = 63
};

// `instance` is from the tile's corner. What lies out of range is clamped.
void cb_record_pack(const cb_art_instance *instance, double tile_size_m, uint8_t *record);

// Sorts along a Z-order curve, seen from above.
uint32_t cb_record_order(const uint8_t *record);

static inline uint32_t cb_record_word(const uint8_t *record, size_t word)
{
    const uint8_t *b = record + 4 * word;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

// From the tile's corner.
static inline cb_vec3 cb_record_centre(const uint8_t *record, double tile_size_m)
{
    const uint32_t plan = cb_record_word(record, 3), height = cb_record_word(record, 4) >> 8;
    const double step_m = tile_size_m / CB_RECORD_TILE_STEPS;
    return (cb_vec3){((plan >> 4 & 0x3FFF) + 0.5) * step_m,
                     ((double)height - CB_RECORD_ZERO_HEIGHT) / CB_RECORD_METRE_STEPS,
                     ((plan >> 18) + 0.5) * step_m};
}

static inline float cb_record_step(uint32_t word, uint32_t high_bits)
{
    const uint32_t exponent = (high_bits & 15) << 2 | word >> 30;
    const uint32_t bits = (exponent + 127 - CB_RECORD_EXPONENT_BIAS) << 23;
    float step;
    memcpy(&step, &bits, sizeof step);
    return step;
}

static inline float cb_record_mantissa(uint32_t word, size_t row)
{
    return (float)((int32_t)(word >> 10 * row & 1023) - 512);
}

// Puts it at `centre`. It writes from first byte to last, and never reads.
static inline void cb_record_unpack(const uint8_t *record, cb_vec3 centre,
                                    cb_art_instance *instance)
{
    const uint32_t x = cb_record_word(record, 0), y = cb_record_word(record, 1),
                   z = cb_record_word(record, 2);
    const float x_step = cb_record_step(x, cb_record_word(record, 3));
    const float y_step = cb_record_step(y, cb_record_word(record, 4));
    const float z_step = cb_record_step(z, cb_record_word(record, 4) >> 4);
    const double at[3] = {centre.x, centre.y, centre.z};
    for (size_t row = 0; row < 3; row++) {
        instance->rows[row][0] = cb_record_mantissa(x, row) * x_step;
        instance->rows[row][1] = cb_record_mantissa(y, row) * y_step;
        instance->rows[row][2] = cb_record_mantissa(z, row) * z_step;
        instance->rows[row][3] = (float)at[row];
    }
}

#endif

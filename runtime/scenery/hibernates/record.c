#include "runtime/scenery/hibernates/record.h"

// Returns the three mantissas, and takes the finest step at which they all fit.
static uint32_t pack_column(const cb_art_instance *instance, size_t column, uint32_t *exponent)
{
    double largest = 0;
    for (size_t row = 0; row < 3; row++) {
        largest = CB_MAX(largest, fabs((double)instance->rows[row][column]));
    }
    int power;
    frexp(largest / (CB_RECORD_MAX_MANTISSA + 0.5), &power);
    power =
        CB_CLAMP(power, -CB_RECORD_EXPONENT_BIAS, CB_RECORD_MAX_EXPONENT - CB_RECORD_EXPONENT_BIAS);
    *exponent = (uint32_t)(power + CB_RECORD_EXPONENT_BIAS);
    uint32_t mantissas = 0;
    for (size_t row = 0; row < 3; row++) {
        const double steps = round(ldexp(instance->rows[row][column], -power));
        mantissas |=
            (uint32_t)(512 + CB_CLAMP(steps, -CB_RECORD_MAX_MANTISSA, CB_RECORD_MAX_MANTISSA))
            << 10 * row;
    }
    return mantissas;
}

static uint32_t to_step(double steps, uint32_t count)
{
    return (uint32_t)CB_CLAMP(steps, 0, count - 1);
}

void cb_record_pack(const cb_art_instance *instance, double tile_size_m, uint8_t *record)
{
    uint32_t words[CB_RECORD_SIZE / 4], highs = 0;
    for (size_t column = 0; column < 3; column++) {
        uint32_t exponent;
        words[column] = pack_column(instance, column, &exponent);
        words[column] |= exponent << 30;
        highs |= exponent >> 2 << 4 * column;
    }
    const double step_m = tile_size_m / CB_RECORD_TILE_STEPS;
    const double height = round((double)instance->rows[1][3] * CB_RECORD_METRE_STEPS);
    words[3] = (highs & 15) | to_step(instance->rows[0][3] / step_m, CB_RECORD_TILE_STEPS) << 4 |
               to_step(instance->rows[2][3] / step_m, CB_RECORD_TILE_STEPS) << 18;
    words[4] = highs >> 4 | to_step(height + CB_RECORD_ZERO_HEIGHT, 2 * CB_RECORD_ZERO_HEIGHT) << 8;
    for (size_t i = 0; i < CB_RECORD_SIZE; i++) {
        record[i] = (uint8_t)(words[i / 4] >> 8 * (i % 4));
    }
}

uint32_t cb_record_order(const uint8_t *record)
{
    const uint32_t plan = cb_record_word(record, 3);
    uint32_t order = 0;
    for (uint32_t bit = 0; bit < 14; bit++) {
        order |= (plan >> (4 + bit) & 1) << 2 * bit | (plan >> (18 + bit) & 1) << (2 * bit + 1);
    }
    return order;
}

#include "builders/light/trace/directions.h"

#include "base/random.h"

typedef struct point {
    uint32_t u, v; // Fractions of the unit square.
} point;

// Flips each bit by a hash of those above it, which keeps every stratum whole.
static uint32_t scrambled(uint32_t value, uint32_t seed)
{
    uint32_t flips = 0;
    for (int bit = 31; bit >= 16; bit--) {
        const uint64_t above = ((uint64_t)value | 1ULL << 32) >> (bit + 1);
        flips |= (uint32_t)(cb_scramble(above | (uint64_t)seed << 32) & 1) << bit;
    }
    return value ^ flips ^ 0x8000U;
}

static point point_at(uint32_t index, uint32_t seed)
{
    point p = {0, 0};
    for (uint32_t u = 1U << 31, v = u; index; index >>= 1, u >>= 1, v ^= v >> 1) {
        p.u ^= index & 1 ? u : 0;
        p.v ^= index & 1 ? v : 0;
    }
    return (point){scrambled(p.u, 2 * seed), scrambled(p.v, 2 * seed + 1)};
}

// Equal areas of the square go to equal areas of the sphere, and the horizon divides strata.
static cb_vec3 direction_of(point p)
{
    const double y = 1 - p.u * 0x1p-31, radius = sqrt(1 - y * y);
    double sine, cosine;
    cb_sin_cos_degrees(p.v * 0x1p-32 * 360, &sine, &cosine);
    return (cb_vec3){radius * cosine, y, radius * sine};
}

// Halving the sectors and the bands by turns parts a run's points. This is their Morton order.
static uint32_t place_in_run(point p, uint32_t run)
{
    uint32_t place = 0;
    for (uint32_t bit = 0; 1U << bit < run; bit++) {
        place = place << 1 | ((bit % 2 ? p.u : p.v) >> (31 - bit / 2) & 1);
    }
    return place;
}

void cb_directions_fill(cb_vec3 *directions, uint32_t count, uint32_t seed)
{
    for (uint32_t i = 0; i < count; i++) {
        directions[i] = direction_of(point_at(i, seed));
    }
}

void cb_directions_fill_runs(cb_vec3 *directions, uint32_t count, uint32_t run, uint32_t seed)
{
    for (uint32_t i = 0; i < count; i++) {
        const point p = point_at(i, seed);
        directions[i - i % run + place_in_run(p, run)] = direction_of(p);
    }
}

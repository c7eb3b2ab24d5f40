#include "builders/impostors/flatten.h"

enum { BINS = 256, RELIEF_BINS = 12 }; // Across the building, and to each side of a wall.
#define MIN_SHARE 0.02                 // Of the points, in one plane.
#define SLOPING 0.2  // A pitched roof's normal has more than this, both upward and outward.
#define SQUARE 0.999 // The cosine between a wall's normal and an axis.

static int bin_of(double at, double low, double extent)
{
    return (int)CB_CLAMP((at - low) / extent * BINS, 0, BINS - 1);
}

static int fullest(const size_t *counts)
{
    int best = 0;
    for (int i = 1; i < BINS; i++) {
        best = counts[i] > counts[best] ? i : best;
    }
    return best;
}

static void flatten_across(cb_vec3 *points, const cb_vec3 *normals, size_t count, cb_box box,
                           cb_vec3 axis)
{
    const double low = cb_dot(box.min, axis), extent = cb_dot(box.max, axis) - low;
    if (extent <= 0) {
        return;
    }
    size_t counts[BINS] = {0};
    double sums[BINS] = {0}, planes[BINS] = {0};
    bool moves[BINS] = {0};
    for (size_t i = 0; i < count; i++) {
        const double at = cb_dot(points[i], axis);
        if (fabs(cb_dot(normals[i], axis)) >= SQUARE) {
            counts[bin_of(at, low, extent)]++;
            sums[bin_of(at, low, extent)] += at;
        }
    }
    for (int peak = fullest(counts); (double)counts[peak] > MIN_SHARE * (double)count;
         peak = fullest(counts)) {
        const double plane = sums[peak] / (double)counts[peak];
        for (int i = CB_MAX(peak - RELIEF_BINS, 0); i <= peak + RELIEF_BINS && i < BINS; i++) {
            planes[i] = moves[i] ? planes[i] : plane;
            moves[i] = true;
            counts[i] = 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const double at = cb_dot(points[i], axis);
        const int bin = bin_of(at, low, extent);
        const cb_vec3 move = cb_scale(axis, moves[bin] ? planes[bin] - at : 0);
        const bool lifts_roof =
            normals[i].y > SLOPING && cb_dot(move, normals[i]) > SLOPING * cb_length(move);
        points[i] = lifts_roof ? points[i] : cb_add(points[i], move);
    }
}

void cb_flatten(cb_vec3 *points, const cb_vec3 *normals, size_t count, cb_box box)
{
    flatten_across(points, normals, count, box, (cb_vec3){1, 0, 0});
    flatten_across(points, normals, count, box, (cb_vec3){0, 0, 1});
}

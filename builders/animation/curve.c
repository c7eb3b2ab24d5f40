#include "builders/animation/curve.h"

#include "base/rotation.h"

#include <string.h>

enum { ARC_HALVINGS = 10 };

static const double *value_of(const cb_key_curve *curve, size_t key)
{
    return curve->values +
           (curve->interpolation == CB_KEYS_CUBIC ? 3 * key + 1 : key) * curve->width;
}

// The last key that is not later, or the first.
static size_t key_at(const cb_key_curve *curve, double time_s)
{
    size_t low = 0, high = curve->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(curve->times_s[middle] <= time_s ? &low : &high) = middle;
    }
    return low;
}

// At an even pace, without libm's sines, whose bits differ between machines: a blend is exact at
// the middle of an arc, and as good as exact along a short one.
static void turn_evenly(const double *from, const double *to, double share, double *values)
{
    cb_quat a = cb_quat_unit((cb_quat){from[0], from[1], from[2], from[3]});
    cb_quat b = cb_quat_unit((cb_quat){to[0], to[1], to[2], to[3]});
    for (int i = 0; i < ARC_HALVINGS; i++) {
        const bool is_early = share < 0.5;
        const cb_quat middle = cb_quat_blend(a, b, 0.5);
        *(is_early ? &b : &a) = middle;
        share = is_early ? 2 * share : 2 * share - 1;
    }
    const cb_quat q = cb_quat_blend(a, b, share);
    memcpy(values, (const double[]){q.x, q.y, q.z, q.w}, 4 * sizeof *values);
}

void cb_key_curve_sample(const cb_key_curve *curve, double time_s, double *values)
{
    if (curve->key_count == 0) {
        return;
    }
    // Keys' times are floats, so one that was set on a frame may lie a hair before or after it.
    const size_t key = key_at(curve, (float)time_s), width = curve->width;
    const double *from = value_of(curve, key);
    if (key + 1 == curve->key_count || (float)time_s <= curve->times_s[key] ||
        curve->interpolation == CB_KEYS_STEP) {
        memcpy(values, from, width * sizeof *values);
        return;
    }
    const double *to = value_of(curve, key + 1);
    const double span_s = curve->times_s[key + 1] - curve->times_s[key];
    const double t = (time_s - curve->times_s[key]) / span_s, s = 1 - t;
    if (curve->interpolation == CB_KEYS_LINEAR && curve->is_rotation) {
        turn_evenly(from, to, t, values);
        return;
    }
    for (size_t i = 0; i < width; i++) {
        if (curve->interpolation == CB_KEYS_LINEAR) {
            values[i] = from[i] + (to[i] - from[i]) * t;
        } else {
            const double leaving = from[width + i], arriving = (to - width)[i];
            values[i] = from[i] + (to[i] - from[i]) * t * t * (3 - 2 * t) +
                        span_s * s * t * (s * leaving - t * arriving);
        }
    }
}

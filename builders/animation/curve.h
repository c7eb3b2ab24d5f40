// A glTF animation sampler.
#ifndef CB_BUILDERS_ANIMATION_CURVE_H
#define CB_BUILDERS_ANIMATION_CURVE_H

#include "citybake/core.h"

typedef enum cb_interpolation { CB_KEYS_LINEAR, CB_KEYS_STEP, CB_KEYS_CUBIC } cb_interpolation;

typedef struct cb_key_curve {
    cb_interpolation interpolation;
    bool is_rotation;
    size_t key_count, width;
    double *times_s; // They never fall.
    double *values;  // `width` for each key. A cubic's lie between their in and out tangents.
} cb_key_curve;

// Fills `width` numbers, or leaves them alone if there are no keys. A rotation may come out at any
// length.
void cb_key_curve_sample(const cb_key_curve *curve, double time_s, double *values);

#endif

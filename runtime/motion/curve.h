// Cubic Bezier curves.
#ifndef CB_RUNTIME_MOTION_CURVE_H
#define CB_RUNTIME_MOTION_CURVE_H

#include "base/maths.h"
#include "citybake/air_curve.h"

// Zero for a vector of no length.
static inline cb_vec3 cb_direction_of(cb_vec3 a)
{
    const double length = cb_length(a);
    return length > 1e-12 ? cb_scale(a, 1 / length) : (cb_vec3){0};
}

cb_curve cb_curve_line(cb_vec3 from, cb_vec3 to);

// The near-circular arc between two legs that meet at `corner`, given as unit vectors. It leaves
// the first `size_m` before the corner, and joins the second as far after it.
cb_curve cb_curve_fillet(cb_vec3 corner, cb_vec3 in, cb_vec3 out, double size_m);

cb_vec3 cb_curve_velocity(const cb_curve *curve, double t);
void cb_curve_split(const cb_curve *curve, double t, cb_curve *before, cb_curve *after);

// No point of the curve is farther than this, on any axis, from the line between its ends.
double cb_curve_bulge(const cb_curve *curve);

double cb_curve_length(const cb_curve *curve);

// The greatest of some samples, in radians a metre.
double cb_curve_curvature(const cb_curve *curve);

#endif

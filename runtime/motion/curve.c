#include "runtime/motion/curve.h"

enum { SAMPLES = 16 };

cb_vec3 cb_curve_point(const cb_curve *curve, double t)
{
    if (!(t < 1)) {
        return curve->points[3];
    }
    cb_curve before, after;
    cb_curve_split(curve, CB_MAX(t, 0), &before, &after);
    return after.points[0];
}

cb_curve cb_curve_line(cb_vec3 from, cb_vec3 to)
{
    return (cb_curve){{from, cb_lerp(from, to, 1.0 / 3), cb_lerp(from, to, 2.0 / 3), to}};
}

cb_curve cb_curve_fillet(cb_vec3 corner, cb_vec3 in, cb_vec3 out, double size_m)
{
    // A circle's control distance, 4/3 r tan(angle / 4), where size_m is r tan(angle / 2).
    const double half_cosine = cb_length(cb_add(in, out)) / 2;
    const double control_m = size_m * 4 / 3 * half_cosine / (1 + half_cosine);
    return (cb_curve){
        {cb_sub(corner, cb_scale(in, size_m)), cb_sub(corner, cb_scale(in, size_m - control_m)),
         cb_add(corner, cb_scale(out, size_m - control_m)), cb_add(corner, cb_scale(out, size_m))}};
}

cb_vec3 cb_curve_velocity(const cb_curve *curve, double t)
{
    const cb_vec3 *p = curve->points;
    const cb_vec3 a = cb_sub(p[1], p[0]), b = cb_sub(p[2], p[1]), c = cb_sub(p[3], p[2]);
    return cb_scale(cb_lerp(cb_lerp(a, b, t), cb_lerp(b, c, t), t), 3);
}

void cb_curve_split(const cb_curve *curve, double t, cb_curve *before, cb_curve *after)
{
    const cb_vec3 *p = curve->points;
    const cb_vec3 a = cb_lerp(p[0], p[1], t), b = cb_lerp(p[1], p[2], t);
    const cb_vec3 c = cb_lerp(p[2], p[3], t);
    const cb_vec3 ab = cb_lerp(a, b, t), bc = cb_lerp(b, c, t), middle = cb_lerp(ab, bc, t);
    *before = (cb_curve){{p[0], a, ab, middle}};
    *after = (cb_curve){{middle, bc, c, p[3]}};
}

double cb_curve_bulge(const cb_curve *curve)
{
    // The curve lies in the hull of its four points.
    const cb_curve line = cb_curve_line(curve->points[0], curve->points[3]);
    const double first = cb_distance(curve->points[1], line.points[1]);
    const double second = cb_distance(curve->points[2], line.points[2]);
    return CB_MAX(first, second);
}

double cb_curve_length(const cb_curve *curve)
{
    double sum = 0; // Simpson's rule.
    for (int i = 0; i <= SAMPLES; i++) {
        const int weight = i == 0 || i == SAMPLES ? 1 : 2 + 2 * (i % 2);
        sum += weight * cb_length(cb_curve_velocity(curve, (double)i / SAMPLES));
    }
    return sum / (3 * SAMPLES);
}

double cb_curve_curvature(const cb_curve *curve)
{
    double most = 0;
    cb_vec3 last = cb_curve_velocity(curve, 0);
    for (int i = 1; i <= SAMPLES; i++) {
        const cb_vec3 next = cb_curve_velocity(curve, (double)i / SAMPLES);
        const double length_m = (cb_length(last) + cb_length(next)) / (2 * SAMPLES);
        const double turn = cb_distance(cb_direction_of(last), cb_direction_of(next));
        most = turn > most * length_m ? turn / length_m : most;
        last = next;
    }
    return most;
}

// Vectors, boxes and affine transforms, in doubles.
#ifndef CB_BASE_MATHS_H
#define CB_BASE_MATHS_H

#include "citybake/core.h"

#include <math.h>

#define CB_PI 3.14159265358979323846
#define CB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CB_CLAMP(value, low, high) CB_MIN(CB_MAX(value, low), high)

typedef struct cb_box {
    cb_vec3 min, max;
} cb_box;

// Takes p to p.x * x + p.y * y + p.z * z + origin.
typedef struct cb_transform {
    cb_vec3 x, y, z, origin;
} cb_transform;

static inline cb_vec3 cb_vec3_of_floats(const float v[3])
{
    return (cb_vec3){v[0], v[1], v[2]};
}

static inline void cb_vec3_to_floats(cb_vec3 v, float floats[3])
{
    floats[0] = (float)v.x;
    floats[1] = (float)v.y;
    floats[2] = (float)v.z;
}

static inline cb_vec3 cb_add(cb_vec3 a, cb_vec3 b)
{
    return (cb_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline cb_vec3 cb_sub(cb_vec3 a, cb_vec3 b)
{
    return (cb_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline cb_vec3 cb_scale(cb_vec3 a, double factor)
{
    return (cb_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline cb_vec3 cb_lerp(cb_vec3 a, cb_vec3 b, double t)
{
    return cb_add(a, cb_scale(cb_sub(b, a), t));
}

static inline double cb_dot(cb_vec3 a, cb_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cb_vec3 cb_cross(cb_vec3 a, cb_vec3 b)
{
    return (cb_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double cb_length(cb_vec3 a)
{
    return sqrt(cb_dot(a, a));
}

static inline double cb_distance(cb_vec3 a, cb_vec3 b)
{
    return cb_length(cb_sub(a, b));
}

// At unit length. `a` must not be zero.
static inline cb_vec3 cb_normalise(cb_vec3 a)
{
    return cb_scale(a, 1 / cb_length(a));
}

static inline bool cb_is_finite(cb_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

// Points out of the front face, and is twice as long as the triangle's area.
static inline cb_vec3 cb_triangle_normal(cb_vec3 a, cb_vec3 b, cb_vec3 c)
{
    return cb_cross(cb_sub(b, a), cb_sub(c, a));
}

static inline cb_box cb_box_empty(void)
{
    return (cb_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool cb_box_is_empty(cb_box box)
{
    return box.min.x > box.max.x;
}

static inline cb_box cb_box_union(cb_box a, cb_box b)
{
    return (cb_box){{CB_MIN(a.min.x, b.min.x), CB_MIN(a.min.y, b.min.y), CB_MIN(a.min.z, b.min.z)},
                    {CB_MAX(a.max.x, b.max.x), CB_MAX(a.max.y, b.max.y), CB_MAX(a.max.z, b.max.z)}};
}

static inline cb_box cb_box_include(cb_box box, cb_vec3 point)
{
    return cb_box_union(box, (cb_box){point, point});
}

static inline cb_box cb_triangle_box(const cb_vec3 corners[3])
{
    return cb_box_include(cb_box_include((cb_box){corners[0], corners[0]}, corners[1]), corners[2]);
}

// The point of the box that is nearest to `at`.
static inline cb_vec3 cb_box_nearest(cb_box box, cb_vec3 at)
{
    return (cb_vec3){CB_CLAMP(at.x, box.min.x, box.max.x), CB_CLAMP(at.y, box.min.y, box.max.y),
                     CB_CLAMP(at.z, box.min.z, box.max.z)};
}

// Zero within the box, and INFINITY if it is empty.
static inline double cb_box_distance(cb_box box, cb_vec3 at)
{
    return cb_box_is_empty(box) ? INFINITY : cb_distance(cb_box_nearest(box, at), at);
}

static inline cb_transform cb_transform_identity(void)
{
    return (cb_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

static inline cb_vec3 cb_transform_vector(const cb_transform *t, cb_vec3 v)
{
    return cb_add(cb_add(cb_scale(t->x, v.x), cb_scale(t->y, v.y)), cb_scale(t->z, v.z));
}

static inline cb_vec3 cb_transform_point(const cb_transform *t, cb_vec3 p)
{
    return cb_add(cb_transform_vector(t, p), t->origin);
}

// How volumes grow. Negative if the transform mirrors.
static inline double cb_transform_determinant(const cb_transform *t)
{
    return cb_dot(t->x, cb_cross(t->y, t->z));
}

// Applies `inner` first.
cb_transform cb_transform_compose(const cb_transform *outer, const cb_transform *inner);

// Scales, then turns by a quaternion (x, y, z, w) of any length but zero, then moves.
cb_transform cb_transform_from_parts(cb_vec3 scale, const double rotation[4], cb_vec3 position);

// The bounds of the transformed box.
cb_box cb_transform_box(const cb_transform *t, cb_box box);

// The same bits on every platform, which libm does not promise, and exact at multiples of 90.
void cb_sin_cos_degrees(double degrees, double *sine, double *cosine);

#endif

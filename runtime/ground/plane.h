// Geometry seen from above, in cells from the scene's zero.
//
// Mesh vertices lie on whole cells, and every other point that a search or a walk starts from is
// rounded to a fixed fraction of one. Differences and their products are then exact in doubles, up
// to 65,536 cells apart, so "on the line" needs no tolerance.
#ifndef CB_RUNTIME_GROUND_PLANE_H
#define CB_RUNTIME_GROUND_PLANE_H

#include "base/maths.h"

enum { CB_PLANE_STEPS = 1024 }; // To a cell.

typedef struct cb_flat {
    double x, z;
} cb_flat;

static inline cb_flat cb_flat_sub(cb_flat a, cb_flat b)
{
    return (cb_flat){a.x - b.x, a.z - b.z};
}

static inline cb_flat cb_flat_along(cb_flat from, cb_flat way, double t)
{
    return (cb_flat){from.x + way.x * t, from.z + way.z * t};
}

static inline cb_flat cb_flat_lerp(cb_flat a, cb_flat b, double t)
{
    return cb_flat_along(a, cb_flat_sub(b, a), t);
}

static inline double cb_flat_dot(cb_flat a, cb_flat b)
{
    return a.x * b.x + a.z * b.z;
}

// Positive if `b` points to the left of `a`.
static inline double cb_flat_cross(cb_flat a, cb_flat b)
{
    return a.z * b.x - a.x * b.z;
}

// Positive if `point` lies to the left of the line from `a` to `b`.
static inline double cb_flat_side(cb_flat a, cb_flat b, cb_flat point)
{
    return cb_flat_cross(cb_flat_sub(b, a), cb_flat_sub(point, a));
}

static inline double cb_flat_length(cb_flat a)
{
    return sqrt(cb_flat_dot(a, a));
}

static inline double cb_flat_distance(cb_flat a, cb_flat b)
{
    return cb_flat_length(cb_flat_sub(a, b));
}

static inline bool cb_flat_equal(cb_flat a, cb_flat b)
{
    return a.x == b.x && a.z == b.z;
}

static inline cb_flat cb_flat_round(cb_flat a)
{
    return (cb_flat){round(a.x * CB_PLANE_STEPS) / CB_PLANE_STEPS,
                     round(a.z * CB_PLANE_STEPS) / CB_PLANE_STEPS};
}

// From a point to the segment between `a` and `b`.
static inline double cb_flat_gap(cb_flat point, cb_flat a, cb_flat b)
{
    const cb_flat way = cb_flat_sub(b, a), offset = cb_flat_sub(point, a);
    const double reach = cb_flat_dot(offset, way), whole = cb_flat_dot(way, way);
    const double t = reach <= 0 ? 0 : reach >= whole ? 1 : reach / whole;
    return cb_flat_length(cb_flat_along(offset, way, -t));
}

#endif

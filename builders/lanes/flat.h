// Geometry seen from above, and the search for boxes that overlap.
#ifndef CB_BUILDERS_LANES_FLAT_H
#define CB_BUILDERS_LANES_FLAT_H

#include "base/boxes.h"
#include "base/maths.h"

static inline double cb_level_dot(cb_vec3 a, cb_vec3 b)
{
    return a.x * b.x + a.z * b.z;
}

static inline cb_vec3 cb_level_right(cb_vec3 a)
{
    return (cb_vec3){-a.z, 0, a.x};
}

// Above zero if `b` points to the right of `a`.
static inline double cb_level_cross(cb_vec3 a, cb_vec3 b)
{
    return cb_level_dot(cb_level_right(a), b);
}

static inline double cb_level_length(cb_vec3 a)
{
    return sqrt(cb_level_dot(a, a));
}

static inline cb_vec3 cb_level_unit(cb_vec3 a)
{
    const double length = cb_level_length(a);
    return length > 0 ? (cb_vec3){a.x / length, 0, a.z / length} : (cb_vec3){0, 0, 1};
}

// False ends the search.
typedef bool cb_box_pair_visitor(void *user, uint32_t lower, uint32_t higher);

// Visits each pair of boxes that touch, in an order that depends on nothing else. False if memory
// ran out, or a visit was.
bool cb_box_pairs_visit(const cb_box *boxes, size_t count, cb_box_pair_visitor *visit, void *user);

#endif

// Convex polygons that belong to no graph.
#ifndef CB_RUNTIME_GROUND_CONVEX_H
#define CB_RUNTIME_GROUND_CONVEX_H

#include "base/arena.h"
#include "runtime/ground/plane.h"

#define CB_PLANE_STEP (1.0 / CB_PLANE_STEPS)

typedef CB_ARRAY(cb_flat) cb_flats;

// On the lattice, and counter-clockwise from above.
typedef struct cb_convex {
    const cb_flat *corners; // One more than `count`: the first comes again.
    uint32_t count;         // Zero if it has no area.
    cb_flat low, high;
} cb_convex;

// `corners` has room for one more.
cb_convex cb_convex_of(cb_flat *corners, uint32_t count);

// Orders points by X and then Z, for sorting.
int cb_flat_compare(const void *left, const void *right);

// Whether the point lies exactly on the segment from `a` to `b`, and is neither of them.
static inline bool cb_flat_is_between(cb_flat a, cb_flat b, cb_flat point)
{
    return cb_flat_side(a, b, point) == 0 &&
           cb_flat_dot(cb_flat_sub(a, point), cb_flat_sub(b, point)) < 0;
}

// Sorts the points. No three corners of the hull are in line. False if memory ran out.
bool cb_convex_hull(cb_arena *arena, cb_flats *points, cb_convex *hull);

// Whether the point lies `depth` or more inside every edge. A depth of zero is exact.
bool cb_convex_holds(const cb_convex *convex, cb_flat point, double depth);

// Whether one would have to move more than `depth` to get clear of the other.
bool cb_convex_overlaps(const cb_convex *a, const cb_convex *b, double depth);

static inline bool cb_convex_bounds_meet(const cb_convex *a, const cb_convex *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z;
}

enum { CB_FACET_CORNERS = 160 };

// A flat convex polygon in space, off the lattice, that planes cut down.
typedef struct cb_facet {
    uint32_t count;
    cb_vec3 corners[CB_FACET_CORNERS];
} cb_facet;

// Keeps the part on the side of `point` to which `inward` points.
void cb_facet_clip(cb_facet *facet, cb_vec3 point, cb_vec3 inward);

// Keeps the part to the left of the line from `a` to `b`, once those are multiplied by `scale`.
void cb_facet_keep_left(cb_facet *facet, cb_flat a, cb_flat b, double scale);

#endif

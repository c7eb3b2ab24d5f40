// Casts of rays, spheres and boxes against the world's triangles, in its present state.
//
// Triangles stop a cast from either side. Any number of threads may cast together, between the
// world's updates, and nothing here allocates. Each call returns:
//   CB_OK            The answer is known, whether or not the way is blocked.
//   CB_NOT_LOADED    A zone that is not resident could change it.
//   CB_NOT_FOUND     The world was baked without collision.
//   CB_ERR_ARGUMENT  A coordinate is beyond 1e9, a size is outside 0 to 1e4, or either is NaN.
#ifndef CITYBAKE_COLLISION_H
#define CITYBAKE_COLLISION_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// What lies this near to a surface is touching it. A ray meets a triangle that it misses by less,
// so none slips through a seam. A sphere or a box is stopped only by a triangle that it would enter
// by more, so it can slide along or leave a surface where an earlier cast left it.
#define CB_COLLISION_SKIN_M 3e-5

// After CB_NOT_LOADED, `blocked` is false and the cast has ended where it met the absent zone.
typedef struct cb_collision_hit {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    bool blocked;
    double distance_m;    // How far the cast came.
    cb_vec3 position;     // Where the ray, or the shape's centre, ended.
    cb_vec3 point;        // If blocked: where it touches the triangle.
    cb_vec3 normal;       // If blocked: of unit length, from the triangle towards the shape.
    double depth_m;       // Above zero if the shape began overlapping triangles. The hit is then
                          // the deepest, which a move of this length along `normal` would clear.
    const char *material; // The triangle's, or "". It lasts until the world is reloaded or closed.
} cb_collision_hit;

// A ray that begins on a triangle is stopped there only if it heads into the triangle's front.
CB_API cb_status cb_collision_cast_ray(const cb_world *world, cb_vec3 from, cb_vec3 to,
                                       cb_collision_hit *hit);

// For both shapes, a cast from a point to itself asks whether the shape overlaps any triangle.
CB_API cb_status cb_collision_cast_sphere(const cb_world *world, cb_vec3 from, cb_vec3 to,
                                          double radius_m, cb_collision_hit *hit);

// `rotation` is a quaternion (x, y, z, w) of any length but zero, or NULL for none.
CB_API cb_status cb_collision_cast_box(const cb_world *world, cb_vec3 from, cb_vec3 to,
                                       cb_vec3 half_size_m, const double rotation[4],
                                       cb_collision_hit *hit);

// Says whether no triangle lies between two points. One that either point lies on does not count.
// It stops at the first that it finds, which makes it quicker than a ray, and lets it answer
// "not clear" even if other zones on the way are absent.
CB_API cb_status cb_collision_test_sight(const cb_world *world, cb_vec3 from, cb_vec3 to,
                                         bool *clear);

#ifdef __cplusplus
}
#endif

#endif

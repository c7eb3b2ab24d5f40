// Baked ambient light, in the world's present state. Colours are linear RGB.
//
// Any number of threads may sample together, between the world's updates, and nothing here
// allocates. Each call returns CB_NOT_FOUND if the world was baked without light.
#ifndef CITYBAKE_LIGHT_H
#define CITYBAKE_LIGHT_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// For surfaces that face +X, -X, +Y, -Y, +Z and -Z: irradiance over pi from the sky, emission and
// bounces, without the direct sun. Times a surface's albedo, it is the radiance that leaves it.
typedef struct cb_light_cube {
    float faces[6][3];
} cb_light_cube;

typedef struct cb_sky {
    uint32_t struct_size;  // Set by the caller; the rest is filled in.
    float color[3];        // Its radiance, the same in every direction.
    float sun_color[3];    // As the scene gives it, or zero if there is no sun.
    float lamps;           // What the emission of lamps is multiplied by.
    cb_vec3 sun_direction; // The way that its light travels, of unit length.
} cb_sky;

CB_API cb_status cb_light_get_sky(const cb_world *world, cb_sky *sky);

// For a point on a surface, pass its `normal`, of any length, so that the light comes from that
// side. Otherwise pass NULL. The inside of a solid is black.
//   CB_NOT_LOADED    The `art` zone of a tile within one spacing is not resident. The cube is a
//                    stand-in, made from the tiles that are, or else the sky.
//   CB_ERR_ARGUMENT  A coordinate is beyond 1e8, or NaN.
CB_API cb_status cb_light_sample(const cb_world *world, cb_vec3 at, const cb_vec3 *normal,
                                 cb_light_cube *cube);

// The same for `count` points. `normals` and `statuses` may be NULL. It samples all that it can,
// and returns the first failure, or else CB_NOT_LOADED if any point gave that.
CB_API cb_status cb_light_sample_many(const cb_world *world, const cb_vec3 *points,
                                      const cb_vec3 *normals, size_t count, cb_light_cube *cubes,
                                      cb_status *statuses);

// The light on a surface that faces along `normal`, of any length but zero.
CB_API void cb_light_cube_shade(const cb_light_cube *cube, cb_vec3 normal, float color[3]);

#ifdef __cplusplus
}
#endif

#endif

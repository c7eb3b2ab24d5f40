// The light that comes along a ray: baked ambient light, the sun and its shadows, emission, one
// reflection, haze and the sky.
#ifndef CB_INSPECT_CAMERA_SHADE_H
#define CB_INSPECT_CAMERA_SHADE_H

#include "citybake/light.h"
#include "inspect/camera/stage.h"

typedef struct cb_shading {
    const cb_stage *stage;
    cb_sky sky;
    bool has_grid;  // Otherwise the ambient light is the open sky's.
    bool only_grid; // Surfaces are white, and nothing else lights them or stands before them.
} cb_shading;

// Linear red, green and blue, as X, Y and Z. The ray's direction has unit length. `random` moves
// the sun within its disc. *met says whether the ray met a surface.
cb_vec3 cb_shade_ray(const cb_shading *shading, const cb_ray *ray, uint64_t *random, bool *met);

// What takes this sky's light to the range of cb_tone_map. A dark sky stays somewhat dark.
double cb_sky_gain(const cb_sky *sky);

// From light to a screen's, which is from 0 to 1 and still linear.
double cb_tone_map(double light);

#endif

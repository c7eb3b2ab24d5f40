// Which way a building stands, and the upright box around it.
#ifndef CB_BUILDERS_IMPOSTORS_FOOTPRINT_H
#define CB_BUILDERS_IMPOSTORS_FOOTPRINT_H

#include "builders/impostors/buildings.h"

typedef struct cb_building_footprint {
    cb_transform
        frame;  // From the building's own coordinates to the scene's. It only turns and moves.
    cb_box box; // In its own coordinates, in which most walls lie along X or Z.
} cb_building_footprint;

// The building has at least one face.
cb_building_footprint cb_footprint_of(const cb_building *building);

static inline cb_vec3 cb_footprint_local(const cb_building_footprint *footprint, cb_vec3 point)
{
    const cb_vec3 from = cb_sub(point, footprint->frame.origin);
    return (cb_vec3){cb_dot(from, footprint->frame.x), from.y, cb_dot(from, footprint->frame.z)};
}

static inline cb_vec3 cb_corners_normal(const cb_vec3 corners[3])
{
    return cb_triangle_normal(corners[0], corners[1], corners[2]);
}

static inline cb_vec3 cb_corners_centre(const cb_vec3 corners[3])
{
    return cb_scale(cb_add(cb_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
}

#endif

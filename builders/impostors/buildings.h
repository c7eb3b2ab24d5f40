// The buildings that a tile owns. See docs/distance.md.
#ifndef CB_BUILDERS_IMPOSTORS_BUILDINGS_H
#define CB_BUILDERS_IMPOSTORS_BUILDINGS_H

#include "builders/pipeline/builder.h"

// How far past its tile a unit must see. A piece of a city mesh that is no wider stays whole.
#define CB_BUILDING_REACH_M 64.0

typedef struct cb_building_face {
    cb_vec3 corners[3]; // As in cb_face.
    const cb_instance *instance;
    uint32_t triangle;
} cb_building_face;

typedef struct cb_building {
    const cb_building_face *faces; // In the order of their corners.
    size_t face_count;
    bool is_from_city; // It was cut from a city mesh, so its open edges may meet its neighbours'.
} cb_building;

typedef struct cb_buildings {
    CB_ARRAY(cb_building) list;
    cb_building ground;          // The terrain of city meshes: every face that touches the tile.
    cb_building_face *stores[2]; // What the two above point into.
} cb_buildings;

// Looks at the unit's parts whose lod is `impostor`. Over all tiles, each of their faces is in
// exactly one building, or is ground. The result does not depend on the order of parts or
// triangles. `buildings` starts zeroed, and is freed even after a failure. False if memory ran out.
bool cb_buildings_find(const cb_unit *unit, double tile_size_m, cb_buildings *buildings);
void cb_buildings_free(cb_buildings *buildings);

#endif

// A tile's streets, water and other flat things as one impostor. They are too thin for voxels, so
// their own triangles are simplified.
#ifndef CB_BUILDERS_IMPOSTORS_FAR_GROUND_H
#define CB_BUILDERS_IMPOSTORS_FAR_GROUND_H

#include "builders/impostors/remesh.h"

typedef struct cb_far_ground {
    CB_ARRAY(cb_building_face) faces;
    cb_remeshed mesh; // It covers what the tile's art does.
} cb_far_ground;

// Takes the unit's parts whose lod is `base`, and the terrain of its city meshes. `ground` starts
// zeroed, and the caller frees both members even after a failure. False if memory ran out.
bool cb_far_ground_make(const cb_unit *unit, const cb_building *terrain, cb_far_ground *ground);

#endif

// One tile's collision: a tree of instances, and a mesh of the triangles that no instance holds.
#ifndef CB_BUILDERS_COLLISION_BAKE_H
#define CB_BUILDERS_COLLISION_BAKE_H

#include "builders/pipeline/builder.h"

// The unit's settings are the tile's size. Its summary is the lowest and the highest height.
cb_status cb_collision_bake(const cb_unit *unit, cb_output *output, cb_error *error);

#endif

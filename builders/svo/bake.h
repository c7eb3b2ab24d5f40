// One tile's cells of the octree.
#ifndef CB_BUILDERS_SVO_BAKE_H
#define CB_BUILDERS_SVO_BAKE_H

#include "builders/pipeline/builder.h"

// A material's `surface`.
enum { CB_SVO_SURFACE_WALL, CB_SVO_SURFACE_WATER };

// A marker holds one i32: the height, in cells, of the last cell that water without a bed fills.
cb_status cb_svo_bake(const cb_unit *unit, cb_output *output, cb_error *error);

#endif

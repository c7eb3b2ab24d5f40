// What a cut-out takes from one agent's tile, and from each baked polygon in it.
#ifndef CB_RUNTIME_GROUND_FOOTPRINT_H
#define CB_RUNTIME_GROUND_FOOTPRINT_H

#include "citybake/cutouts.h"
#include "runtime/ground/convex.h"
#include "runtime/ground/grid.h"

// A footprint is this much wider all round than it need be, in cells. Rounding takes from the
// margin, and never from the agent's radius.
#define CB_CUT_MARGIN (16 * CB_PLANE_STEP)

typedef struct cb_footprint {
    cb_convex shape;      // Grown by the agent's radius, and trimmed to a little beyond the tile.
    double low_m, high_m; // On ground between these heights, the agent's body would meet it.
} cb_footprint;

typedef struct cb_hole {
    cb_convex shape;   // A footprint's, less what is at the wrong height on this polygon.
    cb_convex outline; // Within the polygon, and round all of the shape that is.
} cb_hole;

// Both are false if memory ran out. An outline or a shape without corners takes nothing.
bool cb_footprint_make(cb_arena *arena, const cb_ground *ground, const cb_ground_tile *tile,
                       const cb_cutout_def *def, cb_footprint *footprint);
bool cb_hole_make(cb_arena *arena, const cb_footprint *footprint, const cb_surface *surface,
                  uint32_t patch, const cb_convex *polygon, cb_hole *hole);

#endif

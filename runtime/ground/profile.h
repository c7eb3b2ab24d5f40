// The height of the ground along a side of a tile, and the rule by which two tiles' ground joins.
// The resident mesh and the atlas both join by it, so they cannot disagree.
#ifndef CB_RUNTIME_GROUND_PROFILE_H
#define CB_RUNTIME_GROUND_PROFILE_H

#include "runtime/ground/surface.h"

typedef struct cb_knot {
    int32_t along; // From the tile's corner, in CB_NAV_DETAIL_STEPS to a cell.
    int32_t y;     // In cell heights.
} cb_knot;

// Straight between its knots, of which there is at least one, and level beyond them.
typedef struct cb_profile {
    const cb_knot *knots; // In order, and each at its own place.
    uint32_t count;
} cb_profile;

enum { CB_MAX_KNOTS = CB_NAV_MAX_CORNERS + UINT8_MAX }; // Of one patch.

// Where a patch meets a side of its tile.
cb_profile cb_profile_of(const cb_surface *surface, uint32_t tile_cells, uint32_t patch, int side,
                         cb_knot knots[CB_MAX_KNOTS]);

// In cell heights. Places along a side count cells from the tile's corner.
double cb_profile_height(cb_profile profile, double along);

// How far apart two floors may be and still join, in cell heights.
double cb_seam_tolerance(const cb_nav_settings *settings, uint32_t agent);

// Whether they come within the tolerance anywhere between two places. A stretch therefore joins
// exactly when one of its parts does, however it is cut up.
bool cb_profiles_meet(cb_profile a, cb_profile b, double from, double to, double tolerance);

#endif

// The nearest point of a baked tile, for hanging the ends of links on it.
#ifndef CB_NAVGEN_LOCATE_H
#define CB_NAVGEN_LOCATE_H

#include "navgen/tile.h"

typedef struct cb_nav_spot {
    uint32_t patch; // The polygon that holds `at`.
    cb_vec3 at;     // In the scene's coordinates.
    double distance_m;
} cb_nav_spot;

// Nearest in 3D. False if no ground lies within `within_m`.
bool cb_nav_locate(const cb_nav_tile_data *tile, const cb_nav_grid *grid, cb_vec3 point,
                   double within_m, cb_nav_spot *spot);

#endif

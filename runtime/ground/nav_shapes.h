// The geometry of a decoded tile: what its polygons must be like before a search can trust them.
#ifndef CB_RUNTIME_GROUND_NAV_SHAPES_H
#define CB_RUNTIME_GROUND_NAV_SHAPES_H

#include "runtime/ground/nav_format.h"

// Twice the triangle's area from above: positive if it is counter-clockwise.
static inline int64_t cb_nav_turn(cb_nav_vertex a, cb_nav_vertex b, cb_nav_vertex c)
{
    return (int64_t)(b.z - a.z) * (c.x - a.x) - (int64_t)(b.x - a.x) * (c.z - a.z);
}

// The tile's counts and its polygons' indices must be in range already.
cb_status cb_nav_check_shapes(const cb_nav_tile_data *tile, uint32_t tile_cells, cb_error *error);

#endif

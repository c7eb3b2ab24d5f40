// Triangles joined into convex polygons, by Recast's rule: across the longest edge first.
//
// Recast tries every pair of polygons for each join, in cubic time. This tries only the diagonals,
// and the tests hold it to the same polygons in the same order.
#ifndef CB_NAVGEN_CONVEX_H
#define CB_NAVGEN_CONVEX_H

#include "navgen/recast_shim.h"

// The polygons are the triangles of an outline, and *count falls as they join. False if memory ran
// out.
bool cb_convex_join(const cb_recast_point *outline, cb_recast_polygon *polygons, uint32_t *count);

#endif

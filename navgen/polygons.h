// Outlines to a tile's polygons: cut into triangles by Recast, joined into convex polygons, given
// height detail, and linked to their neighbours.
#ifndef CB_NAVGEN_POLYGONS_H
#define CB_NAVGEN_POLYGONS_H

#include "navgen/outlines.h"

// A tile while it is built. Its polygons' areas are still the floors' own.
typedef struct cb_polygons {
    CB_ARRAY(cb_nav_vertex) vertices;
    CB_ARRAY(cb_nav_polygon) polygons;
    CB_ARRAY(cb_nav_vertex) detail_vertices;
    CB_ARRAY(cb_nav_detail_triangle) detail_triangles;
} cb_polygons;

// `height_step` is a cell's height over its width. The caller frees the arrays either way. If a
// region cannot be cut, returns CB_ERR_INPUT and a corner of it in *trouble.
cb_status cb_polygons_make(const cb_regions *regions, const cb_outlines *outlines,
                           double height_step, cb_polygons *polygons, cb_nav_vertex *trouble);

#endif

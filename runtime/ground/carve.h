// What is left of one baked polygon once its holes are taken out, as convex pieces.
#ifndef CB_RUNTIME_GROUND_CARVE_H
#define CB_RUNTIME_GROUND_CARVE_H

#include "runtime/ground/footprint.h"

// Marks a neighbour that is a baked polygon, of which the right piece has yet to be found.
#define CB_UNCUT_NEIGHBOUR (UINT32_C(1) << 30)

typedef struct cb_carving {
    cb_flat corners[CB_NAV_MAX_CORNERS + 1];
    cb_convex polygon;
    uint32_t neighbours[CB_NAV_MAX_CORNERS]; // Marked, or CB_NAV_WALL or CB_NAV_SEAM.
    CB_ARRAY(cb_hole) holes;
    cb_flats points; // Corners that the pieces must have, besides the polygon's own.
} cb_carving;

// A tile's polygons, as cb_graph_build reads them. Vertices count steps of the lattice.
typedef struct cb_pieces {
    cb_arena *arena;
    cb_flat origin;
    CB_ARRAY(cb_nav_vertex) vertices;
    CB_ARRAY(cb_nav_polygon) polygons;
} cb_pieces;

// Adds the points at which the outline of the holes turns. False if memory ran out.
bool cb_carving_find_points(cb_arena *arena, cb_carving *carving);

// Appends the pieces. False if memory ran out.
bool cb_carve(cb_arena *scratch, const cb_carving *carving, cb_pieces *pieces);

#endif

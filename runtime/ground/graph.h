// How one tile's polygons join. Searches read only this, and ask the surface for heights.
#ifndef CB_RUNTIME_GROUND_GRAPH_H
#define CB_RUNTIME_GROUND_GRAPH_H

#include "runtime/ground/nav_format.h"
#include "runtime/ground/plane.h"

struct cb_ground_tile;
struct cb_landing;

// The side opposite `side` is `side ^ 1`.
enum { CB_SIDE_WEST, CB_SIDE_EAST, CB_SIDE_NORTH, CB_SIDE_SOUTH, CB_SIDES }; // -X, +X, -Z, +Z

// Polygons that touch at a point, with no portal between them there, each have their own vertex.
typedef struct cb_vertex {
    cb_flat at;
    // The directions of the walls that bound the ground here clockwise and counter-clockwise, or
    // zero. A path that turns right at this vertex wraps round the first.
    float walls[2][2];
    bool on_seam;       // Part of the ground around it belongs to another tile.
    bool between_areas; // Its polygons differ in area.
} cb_vertex;

// A way out of a polygon, through a stretch of its outline.
typedef struct cb_portal {
    struct cb_portal *next;
    struct cb_polygon *to;
    const cb_vertex *right, *left; // As one leaves.
} cb_portal;

typedef struct cb_bridge {
    struct cb_bridge *next;
    struct cb_island *to;
} cb_bridge;

// Polygons of one tile and one area that are joined. Reachability is decided between these.
typedef struct cb_island {
    const struct cb_ground_tile *tile;
    cb_bridge *bridges; // One for each island that a portal leads to.
    struct cb_landing *landings;
    uint32_t area;
    uint8_t seam_sides; // A bit for each side on which it has a seam edge.
} cb_island;

// Convex, and counter-clockwise from above.
typedef struct cb_polygon {
    cb_portal *portals; // In an order that does not depend on the order of loading.
    const cb_vertex **corners;
    cb_island *island;
    struct cb_landing *landings; // The ends of links that lie on it.
    uint32_t area;               // Into the settings' areas, and then their overlays.
    uint32_t patch;              // The baked polygon that gives its heights.
    uint8_t corner_count;
    uint8_t seam_sides;
    bool dead_end; // It has no seam, and one portal at most.
} cb_polygon;

// A point that lies in its polygon exactly, on the lattice that plane.h describes.
typedef struct cb_place {
    const cb_polygon *polygon;
    cb_flat at;
} cb_place;

typedef struct cb_graph {
    uint32_t polygon_count;
    cb_polygon *polygons;
    cb_vertex *vertices;
    const cb_vertex **corners;
    cb_portal *portals; // These and the bridges stay within the tile. Seams hold the others.
    cb_bridge *bridges;
    cb_island *islands;
} cb_graph;

typedef struct cb_graph_source {
    const struct cb_ground_tile *tile;
    const cb_nav_tile_data *data;
    const uint32_t *areas; // The settings' index for each of the tile's areas.
    cb_flat origin;        // The tile's corner.
    uint32_t tile_cells;
    // For a tile that is cut: the baked polygon of which each is a piece, and whose area it has.
    // Vertices then count steps of the lattice, not cells.
    const cb_polygon *const *wholes;
} cb_graph_source;

// Whether two edges are one, seen from its two sides.
bool cb_edges_are_twins(const cb_nav_tile_data *data, const cb_nav_polygon *ours, uint32_t our_edge,
                        const cb_nav_polygon *theirs, uint32_t their_edge);

// False if memory ran out. Free the graph either way.
bool cb_graph_build(const cb_allocator *allocator, const cb_graph_source *source, cb_graph *graph);
void cb_graph_free(const cb_allocator *allocator, cb_graph *graph);

// Joins two islands both ways with the pair of bridges, and returns true, unless they are joined.
bool cb_islands_bridge(cb_island *a, cb_island *b, cb_bridge pair[2]);

// The side of the tile along which an edge runs, or CB_SIDES.
int cb_edge_side(cb_flat origin, uint32_t tile_cells, cb_flat a, cb_flat b);

// The corner after the last is the first.
static inline cb_flat cb_polygon_corner(const cb_polygon *polygon, uint32_t corner)
{
    return polygon->corners[corner < polygon->corner_count ? corner : 0]->at;
}

// The outline counts as inside.
bool cb_polygon_holds(const cb_polygon *polygon, cb_flat point);

// A point of the lattice within the polygon, for a point that is in it or on its outline.
cb_flat cb_polygon_settle(const cb_polygon *polygon, cb_flat at);

#endif

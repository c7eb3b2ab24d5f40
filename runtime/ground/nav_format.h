// A tile of the navmesh, decoded. docs/formats/nav.md gives its bytes.
#ifndef CB_RUNTIME_GROUND_NAV_FORMAT_H
#define CB_RUNTIME_GROUND_NAV_FORMAT_H

#include "runtime/ground/nav_settings.h"

#define CB_CHUNK_NAV_TILE CB_CHUNK_TYPE('N', 'A', 'V', 'T') // One for each tile, agent and variant.
#define CB_NAV_TILE_VERSION 1

enum { CB_NAV_MAX_CORNERS = 6, CB_NAV_DETAIL_STEPS = 16, CB_NAV_MAX_Y = 1 << 28 };

// What lies across an edge, if not a polygon of the same tile.
#define CB_NAV_WALL UINT32_MAX
#define CB_NAV_SEAM (UINT32_MAX - 1) // The edge is on a side of the tile, and the ground goes on.

// X and Z count cells from the tile's corner, 0 to tile_cells. Y counts cell heights from zero.
typedef struct cb_nav_vertex {
    int32_t x, y, z;
} cb_nav_vertex;

// Convex, of some area, and counter-clockwise from above (its normal is +Y). Corners may be in
// line. Within a tile, neighbours share whole edges; across a seam, edges only overlap.
typedef struct cb_nav_polygon {
    uint32_t corners[CB_NAV_MAX_CORNERS];
    uint32_t neighbours[CB_NAV_MAX_CORNERS]; // Across the edge from corner i to the next.
    uint32_t first_detail_vertex, first_detail_triangle;
    uint8_t corner_count;
    uint8_t area; // Into the tile's areas.
    uint8_t detail_vertex_count;
    uint8_t detail_triangle_count; // Zero if a fan over the corners gives the height.
} cb_nav_polygon;

// Indices count the polygon's corners first, then its detail vertices.
typedef struct cb_nav_detail_triangle {
    uint8_t corners[3];
    uint8_t outer_edges; // Bit i is set if the edge from corner i lies on the polygon's outline.
} cb_nav_detail_triangle;

// It may hold more vertices, and span more height, than one Detour tile can.
typedef struct cb_nav_tile_data {
    int32_t tile_x, tile_z;
    uint32_t area_count, vertex_count, polygon_count, detail_vertex_count, detail_triangle_count;
    uint64_t *areas; // Keys for cb_nav_area_of_key, so that a new area re-bakes no other tile.
    cb_nav_vertex *vertices;
    cb_nav_polygon *polygons;
    cb_nav_vertex *detail_vertices; // X and Z in CB_NAV_DETAIL_STEPS to a cell; Y as in vertices.
    cb_nav_detail_triangle *detail_triangles;
} cb_nav_tile_data;

void cb_nav_tile_write(const cb_nav_tile_data *tile, cb_writer *writer);

// Checks all that the comments above promise. After a failure there is nothing to free.
cb_status cb_nav_tile_read(const cb_chunk *chunk, const cb_nav_settings *settings,
                           const cb_allocator *allocator, cb_nav_tile_data *tile, cb_error *error);

// Each array is its own allocation.
void cb_nav_tile_free(const cb_allocator *allocator, cb_nav_tile_data *tile);

#endif

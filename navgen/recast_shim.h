// Recast, for C. It is given one region at a time, in the region's own coordinates, which keeps it
// far inside its limits on heights, storeys and vertices.
#ifndef CB_NAVGEN_RECAST_SHIM_H
#define CB_NAVGEN_RECAST_SHIM_H

#include "citybake/core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { CB_RECAST_CORNERS = 6, CB_RECAST_UNUSED = 0xFFFF };

// Indices of an outline's corners, then CB_RECAST_UNUSED.
typedef struct cb_recast_polygon {
    uint16_t corners[CB_RECAST_CORNERS];
} cb_recast_polygon;

typedef struct cb_recast_point {
    uint16_t x, y, z;
} cb_recast_point;

// Cuts a simple outline into convex polygons, of which there are at most count - 2. Returns
// CB_ERR_MEMORY, or CB_ERR_INPUT if Recast could not cover the outline.
cb_status cb_recast_polygons(const cb_recast_point *outline, uint32_t count,
                             cb_recast_polygon *polygons, uint32_t *polygon_count);

typedef struct cb_recast_terrain {
    const cb_recast_point *outline;
    uint32_t outline_count;
    const cb_recast_polygon *polygons;
    uint32_t polygon_count;
    const uint16_t *heights; // width by depth.
    int32_t width, depth;
    float height_step; // In cells, like the two below.
    float sample_spacing;
    float sample_error;
} cb_recast_terrain;

// One polygon's triangles. The vertices begin with its corners, and are in cells and height steps.
typedef struct cb_recast_detail {
    const float *vertices;
    const uint8_t *triangles; // Three indices in each four bytes.
    uint32_t vertex_count, triangle_count;
} cb_recast_detail;

typedef bool cb_recast_detail_fn(void *user, uint32_t polygon, const cb_recast_detail *detail);

// Calls `take` for each polygon in order. False if memory ran out, or `take` returned false.
bool cb_recast_details(const cb_recast_terrain *terrain, cb_recast_detail_fn *take, void *user);

#ifdef __cplusplus
}
#endif

#endif

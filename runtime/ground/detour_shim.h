// Detour, for C. A piece is a Detour mesh of one tile, used to find polygons and their triangles.
// Its units are cells across and cell heights up, from a corner of its own. Any number of threads
// may read one piece.
#ifndef CB_RUNTIME_GROUND_DETOUR_SHIM_H
#define CB_RUNTIME_GROUND_DETOUR_SHIM_H

#include "citybake/core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CB_DETOUR_CORNERS = 6,
    CB_DETOUR_MAX_POLYGONS = 8192, // So that their corners fit 16-bit indices.
    CB_DETOUR_MAX_EXTENT = 65000,  // So that coordinates fit 16 bits, with room to round up.
    CB_DETOUR_NO_CORNER = 0xFFFF
};

typedef struct cb_detour_piece cb_detour_piece;

// The arrays of dtNavMeshCreateParams.
typedef struct cb_detour_source {
    uint32_t polygon_count, vertex_count, detail_vertex_count, triangle_count;
    float extent[3];
    uint16_t *vertices;     // Three numbers each.
    uint16_t *polygons;     // CB_DETOUR_CORNERS corners each, and as many neighbours.
    unsigned int *details;  // For each polygon: first vertex, vertices, first triangle, triangles.
    float *detail_vertices; // Three numbers each. A polygon's begin with its corners.
    uint8_t *triangles;     // Three indices each, and a byte of edge flags.
    uint16_t *flags;        // For each polygon. Detour skips those with none.
    uint8_t *areas;         // For each polygon.
} cb_detour_source;

// NULL if memory ran out.
cb_detour_piece *cb_detour_create(const cb_allocator *allocator, const cb_detour_source *source);
void cb_detour_destroy(const cb_allocator *allocator, cb_detour_piece *piece);

// Visits every polygon whose bounds meet the box, and perhaps a few more, by rising index.
void cb_detour_visit(const cb_detour_piece *piece, const float low[3], const float high[3],
                     void (*visit)(void *user, uint32_t polygon), void *user);

// Points at the corners of one of a polygon's detail triangles. False if it has no more.
bool cb_detour_triangle(const cb_detour_piece *piece, uint32_t polygon, uint32_t triangle,
                        const float *corners[3]);

#ifdef __cplusplus
}
#endif

#endif

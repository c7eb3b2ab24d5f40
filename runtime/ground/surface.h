// The shape of one tile's ground: which baked polygons ("patches") lie where, and how high. It is
// held in as many Detour pieces as its size and its range of heights need.
#ifndef CB_RUNTIME_GROUND_SURFACE_H
#define CB_RUNTIME_GROUND_SURFACE_H

#include "runtime/ground/detour_shim.h"
#include "runtime/ground/nav_format.h"
#include "runtime/ground/plane.h"

typedef struct cb_patch {
    int32_t low, high; // In cell heights.
    uint32_t piece;
    uint32_t index; // Within the piece.
} cb_patch;

typedef struct cb_surface_piece {
    cb_detour_piece *detour;
    const uint32_t *patches; // By Detour's index.
    int32_t base;            // The height that Detour calls zero.
} cb_surface_piece;

typedef struct cb_surface {
    cb_flat origin; // The tile's corner.
    double cell_m, cell_height_m;
    cb_patch *patches;
    uint32_t *order; // Patches from the lowest up. Each piece takes a run of them.
    cb_surface_piece *pieces;
    uint32_t piece_count;
} cb_surface;

// Free the surface whether or not this succeeds.
cb_status cb_surface_build(const cb_allocator *allocator, const cb_nav_settings *settings,
                           const cb_nav_tile_data *data, cb_surface *surface, cb_error *error);
void cb_surface_free(const cb_allocator *allocator, cb_surface *surface);

// In metres. A point outside the patch gets the height of the nearest point of its outline.
double cb_surface_height(const cb_surface *surface, uint32_t patch, cb_flat at);

// Visits every patch that comes within `radius_m` of `centre`, and some that do not.
void cb_surface_visit(const cb_surface *surface, cb_vec3 centre, double radius_m,
                      void (*visit)(void *user, uint32_t patch), void *user);

// One of a patch's triangles, in the scene's coordinates. False if it has no more.
bool cb_surface_triangle(const cb_surface *surface, uint32_t patch, uint32_t triangle,
                         cb_vec3 corners[3]);

#endif

// Triangles to one tile of one agent's navmesh.
#ifndef CB_NAVGEN_TILE_H
#define CB_NAVGEN_TILE_H

#include "navgen/jumps.h"
#include "runtime/ground/nav_format.h"

// All that shapes a tile, besides its triangles.
typedef struct cb_nav_grid {
    double tile_size_m, cell_height_m;
    int32_t tile_cells;
    cb_cell_agent walker;
    double min_normal_y; // The cosine of the steepest walkable slope.
    cb_jump_rules jumps;
} cb_nav_grid;

// Cells shrink a little if `cell_size_m` does not divide the tile.
cb_nav_grid cb_nav_grid_for(double tile_size_m, double cell_size_m, double cell_height_m,
                            const cb_nav_agent *agent);

// How far outside a tile a triangle can still change it.
double cb_nav_grid_reach_m(const cb_nav_grid *grid);

// Recast has no version to ask for, so this is a hash of the library that the build found.
const char *cb_nav_recast_identity(void);

typedef struct cb_nav_baker {
    cb_nav_grid grid;
    int32_t tile_x, tile_z;
    cb_vec3 corner, scale; // From the scene's coordinates to the voxelizer's.
    cb_voxelizer voxelizer;
    bool has_floor;               // Without one, as on the open sea, the tile is never voxelized.
    struct cb_overlays *overlays; // Set it after beginning, to have regions marked on the tile.
    cb_jumps *jumps;              // Set it too if the grid asks for links. The caller frees them.
} cb_nav_baker;

void cb_nav_baker_begin(cb_nav_baker *baker, const cb_nav_grid *grid, int32_t tile_x,
                        int32_t tile_z);

// The face's corners are in the scene's coordinates, and its tag is ignored. `area` is what it
// gives where it is level enough to stand on. False if memory ran out.
bool cb_nav_baker_add(cb_nav_baker *baker, const cb_voxel_face *face, uint8_t area);

// Frees the baker. `area_names` holds the hash of each area's name. The tile is left empty if
// nothing is walkable, and is freed with cb_nav_tile_free(NULL, tile).
cb_status cb_nav_baker_finish(cb_nav_baker *baker, const uint64_t *area_names,
                              cb_nav_tile_data *tile, cb_error *error);

#endif

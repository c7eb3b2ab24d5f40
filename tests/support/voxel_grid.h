// A* on a plain grid of voxels, as a reference for paths through the air. A step goes to any of 26
// neighbours and cuts no corner, which is the rule of the Moving AI benchmarks.
#ifndef CB_TESTS_SUPPORT_VOXEL_GRID_H
#define CB_TESTS_SUPPORT_VOXEL_GRID_H

#include "citybake/air.h"

typedef struct voxel_grid voxel_grid;

// Every voxel begins free. All of these abort if memory runs out.
voxel_grid *voxel_grid_create(const int size[3]);

// The voxels from `corner` on, free where the query finds their centres free.
voxel_grid *voxel_grid_sample(cb_air_query *query, cb_vec3 corner, const int size[3]);
void voxel_grid_destroy(voxel_grid *grid);

void voxel_grid_block(voxel_grid *grid, const int at[3]);
bool voxel_grid_is_free(const voxel_grid *grid, const int at[3]);

// In voxels, or INFINITY once it has flooded all that `from` leads to.
double voxel_grid_shortest(voxel_grid *grid, const int from[3], const int to[3]);

#endif

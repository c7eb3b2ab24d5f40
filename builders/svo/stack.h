// Bakes the cells that stand on one another, skipping the heights where there is nothing.
#ifndef CB_BUILDERS_SVO_STACK_H
#define CB_BUILDERS_SVO_STACK_H

#include "builders/pipeline/builder.h"
#include "builders/svo/patch.h"
#include "runtime/air/air_format.h"

typedef struct cb_stack {
    const cb_air_settings *settings;
    const cb_voxel_patch *patch;
    const cb_columns *fills; // One for each of the planes below CB_OCTREE_BLOCKED.
    cb_plane *planes;        // Room for all of a cell's.
    int32_t x, z;            // Of its corner in the patch, in voxels.
    cb_cell_key key;         // Of its cell at the height of zero.
} cb_stack;

// Adds a chunk for each cell that is not empty. False if memory ran out.
bool cb_stack_bake(const cb_stack *stack, cb_output *output);

// How far a face can mark voxels, in voxels.
static inline double cb_stack_reach(const cb_air_settings *settings)
{
    return settings->radii_m[settings->radius_count - 1] / cb_air_voxel_m(settings) + 0x1p-10;
}

#endif

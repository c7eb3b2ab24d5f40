// The voxels of a baked world, read straight from its chunks. Call these inside a scratch_test.
#ifndef CB_TESTS_BUILDERS_SVO_VOXEL_WORLD_H
#define CB_TESTS_BUILDERS_SVO_VOXEL_WORLD_H

#include "base/memory.h"
#include "runtime/air/air_format.h"
#include "tests/support/probe.h"

typedef struct voxel_cell {
    cb_cell_key key;
    cb_octree *tree;
} voxel_cell;

typedef struct voxel_world {
    cb_air_settings settings; // Without the agents' names.
    CB_ARRAY(voxel_cell) cells;
} voxel_world;

// Builds the octree of "scene.json" into "world". The definition may leave out all but the extras.
const build_result *try_voxels(cb_build_def def);

// Reads "world", with one state set unless `state` is NULL. The result lasts until the next read.
const voxel_world *read_voxels(const char *state, const char *value);

// Writes the scene, as write_scene does, and then does both.
const voxel_world *bake_voxels(const char *text);

// Whether the voxel at a point, in metres, is marked in one of the CB_OCTREE_ planes.
bool voxel_is(const voxel_world *world, int plane, double x, double y, double z);

#endif

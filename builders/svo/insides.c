// The navmesh's own voxelizer decides what is inside, so the two products cannot disagree.
#include "builders/svo/patch.h"

static bool find_columns(const cb_voxel_patch *patch, bool with_walls, cb_columns *columns)
{
    cb_voxelizer voxelizer = {.width = patch->width, .depth = patch->depth};
    bool ok = true;
    for (size_t i = 0; ok && i < patch->walls.count; i++) {
        cb_voxel_face face = patch->walls.items[i];
        face.blocks = face.blocks && with_walls;
        ok = !(face.blocks || face.rank) || cb_voxelizer_add(&voxelizer, &face);
    }
    ok = ok && cb_voxelizer_run(&voxelizer, columns);
    cb_voxelizer_free(&voxelizer);
    return ok;
}

bool cb_patch_find_insides(const cb_voxel_patch *patch, cb_columns *insides)
{
    return find_columns(patch, false, insides);
}

bool cb_patch_find_barriers(const cb_voxel_patch *patch, cb_columns *barriers)
{
    return find_columns(patch, true, barriers);
}

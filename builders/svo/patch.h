// A square of columns of voxels, and the faces that reach it. A tile is one patch, unless it is
// more than CB_PATCH_CELLS cells across.
#ifndef CB_BUILDERS_SVO_PATCH_H
#define CB_BUILDERS_SVO_PATCH_H

#include "svo/voxelize.h"

enum { CB_PATCH_CELLS = 4 };

// Corners are in voxels, from the patch's corner and from the height of zero.
typedef CB_ARRAY(cb_voxel_face) cb_voxel_faces;

typedef struct cb_voxel_patch {
    int32_t width, depth; // In voxels.
    int32_t abyss;        // Where water that has no bed ends.
    cb_voxel_faces walls; // All that is not water. Those that do not block are lids.
    cb_voxel_faces water; // Those with a rank bound a volume, and the others are open surfaces.
} cb_voxel_patch;

static inline cb_box cb_voxel_face_bounds(const cb_voxel_face *face)
{
    return cb_triangle_box(face->corners);
}

// Whether the box comes within `reach` of the columns from (x, z) to (x + side, z + side).
static inline bool cb_bounds_reach_square(cb_box box, double reach, double x, double z, double side)
{
    return box.max.x + reach >= x && box.min.x - reach <= x + side && box.max.z + reach >= z &&
           box.min.z - reach <= z + side;
}

// All three return false if memory ran out. The caller always frees the columns, whose spans run
// from voxel `low` to just below voxel `high`.

// The voxels whose middles are inside solids.
bool cb_patch_find_insides(const cb_voxel_patch *patch, cb_columns *insides);

// The insides, and the heights that walls pass through.
bool cb_patch_find_barriers(const cb_voxel_patch *patch, cb_columns *barriers);

// The voxels that are partly under water, and those that are wholly so.
bool cb_patch_find_water(const cb_voxel_patch *patch, cb_columns *wet, cb_columns *submerged);

#endif

// What one rebuild does to one cell, and a baked cell under a stack of such patches.
#ifndef CB_RUNTIME_AIR_PATCH_H
#define CB_RUNTIME_AIR_PATCH_H

#include "citybake/air_rebuild.h"
#include "runtime/air/air.h"

typedef struct cb_air_patch {
    cb_air_rebuild_id id;
    cb_box emptied;   // In the cell's voxels. It may be empty.
    cb_octree *added; // NULL if nothing is.
    struct cb_air_patch *later;
} cb_air_patch;

// The bounds of all that a def holds, in metres.
cb_box cb_air_rebuild_bounds(const cb_air_rebuild_def *def);

// The def has been checked. *patch is NULL if it does nothing to this cell.
cb_status cb_air_patch_create(const cb_air *air, const cb_air_rebuild_def *def, cb_cell_key key,
                              cb_air_patch **patch, cb_error *error);
void cb_air_patch_destroy(const cb_air *air, cb_air_patch *patch);

// Lays all but the patch with id `skipped` over `baked`, which is NULL for open air. *cell is NULL
// if open air is the outcome.
cb_status cb_air_patch_apply(const cb_air *air, cb_cell_key key, const cb_air_cell *baked,
                             const cb_air_patch *first, cb_air_rebuild_id skipped,
                             cb_air_cell **cell, cb_error *error);

#endif

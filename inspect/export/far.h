// The resident impostors, hibernates and backdrop as a mesh file.
#ifndef CB_INSPECT_EXPORT_FAR_H
#define CB_INSPECT_EXPORT_FAR_H

#include "inspect/sources/far_source.h"

typedef struct cb_far_export {
    const cb_world *world;
    cb_box area;
    uint32_t mip; // Of the atlases. It must be resident.
    const char *path;
} cb_far_export;

// Both count the triangles as placed.

// A node for each impostor and each hibernate, and a material for each block.
cb_status cb_export_far_glb(const cb_far_export *order, uint64_t *triangles, cb_error *error);

// An MTL file and each block's colours, as a PNG file, go beside it. Hibernates and the backdrop
// are written out in full, and have no textures.
cb_status cb_export_far_obj(const cb_far_export *order, uint64_t *triangles, cb_error *error);

#endif

// The art of a world's resident zones as a GLB file.
#ifndef CB_INSPECT_EXPORT_ART_H
#define CB_INSPECT_EXPORT_ART_H

#include "inspect/art_source.h"

// A node for each instance, and each mesh and texture once. A mesh that lacks the level gives its
// last, and a texture its largest resident mip. `triangles` counts them as placed.
cb_status cb_export_art_glb(const cb_world *world, uint32_t level, const char *path,
                            uint64_t *triangles, cb_error *error);

#endif

// The art of a world's resident zones as a GLB file.
#ifndef CB_INSPECT_EXPORT_ART_H
#define CB_INSPECT_EXPORT_ART_H

#include "builders/scene/intern.h"
#include "inspect/export/glb.h"
#include "inspect/sources/art_source.h"

// Starts zeroed, but for the scene's name and the level. Add any other meshes after the last
// drawing.
typedef struct cb_art_glb {
    cb_glb glb;
    uint32_t level;
    cb_intern shapes; // By the id of an art mesh.
    CB_ARRAY(uint32_t) first_accessors;
    cb_intern meshes, materials; // By their JSON, in the document's order.
    cb_intern textures;          // By id.
    cb_writer mesh, material;    // Scratch.
    uint64_t triangle_count;
    bool failed;
} cb_art_glb;

cb_drawing_visitor cb_art_glb_add; // Its user is a cb_art_glb.

// Writes the file if `status` says that all has gone well so far, and frees the rest.
cb_status cb_art_glb_end(cb_art_glb *self, cb_status status, const char *path, uint64_t *triangles,
                         cb_error *error);

// A node for each instance, and each mesh and texture once. A mesh that lacks the level gives its
// last, and a texture its largest resident mip. `triangles` counts them as placed.
cb_status cb_export_art_glb(const cb_world *world, uint32_t level, const char *path,
                            uint64_t *triangles, cb_error *error);

#endif

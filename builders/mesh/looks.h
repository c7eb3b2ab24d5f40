// What the readers share for art: texture coordinates, normals and the images of materials.
#ifndef CB_BUILDERS_MESH_LOOKS_H
#define CB_BUILDERS_MESH_LOOKS_H

#include "builders/mesh/reading.h"

#define CB_DEFAULT_ALPHA_CUTOFF 0.5F

// Both leave zeros for values that are not finite. `v` counts up from the image's bottom edge, as
// in every format but glTF.
void cb_look_set_uv(cb_corner_look *look, double u, double v);
void cb_look_set_normal(cb_corner_look *look, cb_vec3 normal);

// Scales the coordinates of a material's faces and then moves them, with `v` counting up.
void cb_mesh_material_tile(cb_mesh_material *material, const double scale[2],
                           const double offset[2]);

// For a material whose file names an image of where it glows. If that is lost (`image` is zero) the
// material gives no light, since it would otherwise glow all over.
void cb_mesh_material_mask_light(cb_mesh_material *material, uint32_t image);

// Applies the materials' `uv_map`, and drops looks that say nothing.
void cb_mesh_finish_looks(cb_mesh *mesh);

// Looks for an image that `owner` names. *image is as in cb_mesh_material: zero if it is missing,
// which is counted for one warning at the end. With NULL it is only looked for.
cb_status cb_reading_find_image(cb_model_reading *reading, const char *owner, const char *name,
                                uint32_t *image);

// Adds an image that the model's own file holds. `label` tells it from the others there.
cb_status cb_reading_embed_image(cb_model_reading *reading, const char *label, cb_bytes content,
                                 uint32_t *image);

#endif

// A scene's materials and faces in the form that rays take.
#ifndef CB_BUILDERS_RAYS_PALETTE_H
#define CB_BUILDERS_RAYS_PALETTE_H

#include "builders/rays/rays.h"
#include "builders/scene/scene.h"

// Starts zeroed but for the scene, and must outlive the sets that have its faces. It decodes a
// texture when that is first used, so it belongs to one thread.
typedef struct cb_rays_palette {
    const cb_scene *scene;
    const cb_lighting *lighting; // For the lamps. With NULL they have their own emission.
    cb_rays_material *materials;
    cb_image *images;
} cb_rays_palette;

// The scene's material for one of an instance's triangles.
uint32_t cb_material_of_triangle(const cb_scene *scene, const cb_instance *instance,
                                 uint32_t triangle);

// One of the instance's visible triangles, measured from `origin`, with a tag of zero.
cb_status cb_rays_palette_face(cb_rays_palette *palette, const cb_instance *instance,
                               uint32_t triangle, cb_vec3 origin, cb_rays_face *face,
                               cb_error *error);

void cb_rays_palette_free(cb_rays_palette *palette);

#endif

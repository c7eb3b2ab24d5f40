// What a camera can see of a world: its resident art, impostors and hibernates, read through the
// calls that a game's renderer makes, and ready for rays.
#ifndef CB_INSPECT_CAMERA_STAGE_H
#define CB_INSPECT_CAMERA_STAGE_H

#include "base/arena.h"
#include "builders/rays/rays.h"
#include "builders/scene/intern.h"
#include "inspect/sources/art_source.h"

// The normals at the corners of a face that is not shaded flat, in its shape's space.
typedef struct cb_corner_normals {
    float corners[3][3];
} cb_corner_normals;

// Every face's material is one of these.
typedef struct cb_stage_material {
    cb_rays_material base;
    const cb_image *reflectance_texture, *lamp_texture; // An impostor's further layers, or NULL.
    float lamp_scale;
    bool is_impostor;
} cb_stage_material;

typedef struct cb_stage {
    const cb_world *world;
    cb_vec3 origin; // The rays' coordinates are measured from here.
    float lamps;    // As in cb_sky.
    cb_rays *rays;
    CB_ARRAY(cb_corner_normals) normals; // A face's tag is one more than its index here, or zero.
    uint64_t instance_count, impostor_count, hibernate_count;
    bool has_distance; // The world has impostors or hibernates, though art may stand in for all.

    cb_intern shape_keys, image_keys;
    CB_ARRAY(cb_rays *) shapes;
    CB_ARRAY(cb_image *) images;
    cb_arena arena; // For the images and the materials, which faces point to.
} cb_stage;

// Call cb_stage_free whatever the result, and cb_rays_finish once everything is added.
cb_status cb_stage_begin(cb_stage *stage, const cb_world *world, cb_vec3 origin, float lamps,
                         cb_error *error);
void cb_stage_free(cb_stage *stage);

cb_status cb_stage_add_art(cb_stage *stage, cb_error *error);
cb_status cb_stage_add_backdrop(cb_stage *stage, cb_error *error);

// With `beside_art`, these leave out what the resident art stands for, which is added first.
cb_status cb_stage_add_impostors(cb_stage *stage, bool beside_art, cb_error *error);
cb_status cb_stage_add_hibernates(cb_stage *stage, bool beside_art, cb_error *error);

// The rest are for those. This places a batch's mesh by other instances, measured from the origin.
cb_status cb_stage_add_copies(cb_stage *stage, uint32_t zone, uint32_t batch,
                              cb_art_instance *instances, uint32_t count, cb_error *error);

// Each returns NULL if memory ran out.
const cb_image *cb_stage_image(cb_stage *stage, const void *key, size_t key_size,
                               const cb_texture_mips *mips);
const cb_rays_material *cb_stage_keep_material(cb_stage *stage, cb_stage_material material);

#endif

#include "builders/impostors/impostor_builder.h"

#include "builders/impostors/atlas_layout.h"
#include "builders/impostors/block.h"
#include "builders/impostors/far_ground.h"
#include "builders/rays/rays.h"
#include "builders/texture/texture.h"

#include <meshoptimizer.h>

// Something flat that is no wider than the first and taller than the second, such as a car or a
// bench, is not part of the ground unless the scene says so.
#define PROP_WIDTH_M 8.0
#define PROP_HEIGHT_M 0.4

static uint32_t layer_count(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

static bool is_prop(const cb_scene *scene, const cb_instance *instance)
{
    const cb_box box =
        cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
    const cb_vec3 size = cb_sub(box.max, box.min);
    return instance->lod == CB_LOD_BY_SIZE && CB_MAX(size.x, size.z) <= PROP_WIDTH_M &&
           size.y > PROP_HEIGHT_M;
}

// A named zone's art is resident wherever its objects exist.
static bool sees(const cb_scene *scene, const cb_instance *instance)
{
    const cb_lod lod = cb_instance_lod(scene, instance);
    return instance->zone == 0 &&
           (lod == CB_LOD_IMPOSTOR || (lod == CB_LOD_BASE && !is_prop(scene, instance)));
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)scene;
    (void)layer;
    return CB_BUILDING_REACH_M;
}

static uint64_t surface(const cb_material *material)
{
    const cb_finish *finish = &material->finish;
    const uint64_t parts[] = {cb_hash64(material->color, sizeof material->color),
                              cb_hash64(finish->emission, sizeof finish->emission),
                              cb_hash64(&finish->reflectance, sizeof finish->reflectance),
                              finish->lamp,
                              cb_texture_describe(material->texture).id[0],
                              cb_texture_describe(material->emission_texture).id[0]};
    return cb_hash64(parts, sizeof parts);
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)scene;
    (void)layer;
    cb_writer_u32(settings, MESHOPTIMIZER_VERSION);
    cb_writer_text(settings, cb_rays_version());
    cb_writer_text(settings, cb_texture_library_version());
}

// Takes the mesh, and drops one without triangles.
static bool add_subject(const cb_unit *unit, cb_subject subject, bool is_whole,
                        cb_subjects *subjects)
{
    if (is_whole && subject.mesh.indices.count > 0) {
        cb_subject_study(&subject, unit);
        if (CB_PUSH(*subjects, subject)) {
            return true;
        }
        is_whole = false;
    }
    cb_remeshed_free(&subject.mesh);
    return is_whole;
}

static bool find_subjects(const cb_unit *unit, cb_buildings *buildings, cb_far_ground *ground,
                          cb_subjects *subjects)
{
    bool kept = cb_buildings_find(unit, unit->scene->settings.tile_size_m, buildings);
    for (size_t i = 0; kept && i < buildings->list.count; i++) {
        cb_subject subject = {.source = buildings->list.items[i]};
        kept = cb_remesh(&subject.source, &subject.mesh);
        kept = add_subject(unit, subject, kept, subjects);
    }
    kept = kept && cb_far_ground_make(unit, &buildings->ground, ground);
    const cb_subject subject = {.source = {ground->faces.items, ground->faces.count},
                                .mesh = ground->mesh,
                                .record.info.is_ground = true};
    return add_subject(unit, subject, kept, subjects);
}

static cb_status paint(const cb_unit *unit, cb_subjects *subjects, cb_output *output,
                       cb_error *error)
{
    cb_atlas_sheet sheet = {0};
    CB_TRY(cb_atlas_lay_out(subjects, &sheet, error));
    cb_capture_canvas canvas = {0};
    cb_status status = cb_capture(unit, subjects, &sheet, &canvas, error);
    if (status == CB_OK && !cb_impostor_block_write(unit, subjects, sheet, &canvas, output)) {
        status = CB_FAIL_MEMORY(error);
    }
    for (int layer = 0; layer < CB_IMPOSTOR_LAYERS; layer++) {
        free(canvas.layers[layer].texels);
    }
    return status;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_buildings buildings = {0};
    cb_far_ground ground = {0};
    cb_subjects subjects = {0};
    cb_status status =
        find_subjects(unit, &buildings, &ground, &subjects) ? CB_OK : CB_FAIL_MEMORY(error);
    if (status == CB_OK && subjects.count > 0) {
        status = paint(unit, &subjects, output, error);
    }
    for (size_t i = 0; i < subjects.count; i++) {
        cb_remeshed_free(&subjects.items[i].mesh);
    }
    free(subjects.items);
    free(ground.faces.items);
    cb_buildings_free(&buildings);
    return status;
}

const cb_builder cb_impostor_builder = {
    .name = "impostors",
    .version = 1,
    .affects = CB_AFFECTS_ART,
    .sees_looks = true,
    .zone = "atlas",
    .time_factor = 0.5,
    .needs = "backdrop,hibernates",
    .layer_count = layer_count,
    .sees = sees,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .bake = bake,
};

#include "builders/svo/svo_builder.h"

#include "builders/svo/bake.h"
#include "builders/svo/grid.h"
#include "builders/svo/stack.h"

// One tree serves every agent.
static uint32_t layer_count(const cb_scene *scene)
{
    return cb_svo_settings_of(scene).agent_count > 0;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    const cb_air_settings settings = cb_svo_settings_of(scene);
    return cb_stack_reach(&settings) * cb_air_voxel_m(&settings);
}

static uint64_t surface(const cb_material *material)
{
    return material->water ? CB_SVO_SURFACE_WATER : CB_SVO_SURFACE_WALL;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *writer)
{
    (void)layer;
    const cb_air_settings settings = cb_svo_settings_of(scene);
    cb_svo_grid_write(&settings, writer);
}

static bool has_water_surface(const cb_scene *scene, const cb_instance *instance)
{
    if (instance->is_water_volume || !(instance->affects & CB_AFFECTS_SVO)) {
        return false;
    }
    if (instance->material != CB_NO_MATERIAL) {
        return scene->materials.items[instance->material].water;
    }
    const cb_scene_mesh *mesh = &scene->meshes.items[instance->mesh];
    for (size_t i = 0; i < mesh->mesh.materials.count; i++) {
        if (scene->materials.items[mesh->materials[i]].water) {
            return true;
        }
    }
    return false;
}

// The floor of the flight bounds reaches a unit as a marker, and in whole cells. So an edit that
// lowers the world seldom changes a key, and then only where there is a surface of water.
static cb_status list_markers(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                              cb_error *error)
{
    (void)layer;
    CB_TRY(cb_svo_check_limits(scene, error)); // This is the first step that can refuse a scene.
    const cb_air_settings settings = cb_svo_settings_of(scene);
    const double floor_m = CB_CLAMP(settings.bounds.min.y, -CB_MAX_HEIGHT_M, CB_MAX_HEIGHT_M);
    const int32_t floor_cell = (int32_t)floor(floor_m / cb_air_voxel_m(&settings) / CB_CELL_VOXELS);
    for (size_t i = 0; i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if (has_water_surface(scene, instance)) {
            const cb_box bounds = cb_transform_box(&instance->transform,
                                                   scene->meshes.items[instance->mesh].mesh.bounds);
            cb_writer *content =
                cb_markers_add(markers, bounds, instance->condition, instance->source);
            if (!content) {
                return CB_FAIL_MEMORY(error);
            }
            cb_writer_i32(content, floor_cell);
        }
    }
    return CB_OK;
}

static cb_status link_settings(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                               cb_error *error)
{
    (void)warnings;
    const cb_air_settings settings = cb_svo_settings_of(input->scene);
    if (settings.agent_count == 0) {
        return CB_OK;
    }
    cb_writer *content = cb_output_add(output, CB_CHUNK_AIR_SETTINGS, CB_AIR_SETTINGS_VERSION);
    if (content) {
        cb_air_settings_write(&settings, content);
    }
    return content && !content->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_svo_builder = {
    .name = "svo",
    .version = 1,
    .affects = CB_AFFECTS_SVO,
    .time_factor = 0.3,
    .layer_count = layer_count,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .markers = list_markers,
    .bake = cb_svo_bake,
    .link = link_settings,
};

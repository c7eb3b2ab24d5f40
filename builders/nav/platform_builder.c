// A platform belongs to no zone, so a unit hands its tile to the link step as its summary, and that
// puts them all in one city-wide chunk.
#include "builders/nav/platform_builder.h"

#include "builders/nav/gather.h"
#include "builders/nav/nav_builder.h"
#include "builders/nav/why_empty.h"
#include "runtime/ground/platform_format.h"

static uint32_t layer_count(const cb_scene *scene)
{
    return (uint32_t)scene->platforms.count * cb_nav_layer_count(scene);
}

static const cb_scene *scene_of(const cb_scene *scene, uint32_t layer)
{
    return scene->platforms.items[layer / cb_nav_layer_count(scene)].scene;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    return cb_nav_builder.reach_m(scene, layer % cb_nav_layer_count(scene));
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    cb_nav_builder.gather(scene, layer % cb_nav_layer_count(scene), settings);
    cb_writer_u32(settings, cb_nav_builder.version);
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_unit as_city = *unit;
    as_city.settings.size -= sizeof(uint32_t);
    cb_output baked = {.bounds = cb_box_empty()};
    const cb_status status = cb_nav_builder.bake(&as_city, &baked, error);
    for (size_t i = 0; status == CB_OK && i < baked.chunks.count; i++) {
        const cb_built_chunk *chunk = &baked.chunks.items[i];
        if (chunk->type == CB_CHUNK_NAV_TILE) {
            cb_writer_vec3(&output->summary, baked.bounds.min);
            cb_writer_vec3(&output->summary, baked.bounds.max);
            cb_writer_put(&output->summary, chunk->content.data, chunk->content.size);
        }
    }
    cb_output_free(&baked);
    return output->summary.failed ? CB_FAIL_MEMORY(error) : status;
}

static bool is_part_of(const cb_unit_summary *unit, size_t platform, uint32_t agents)
{
    return unit->layer / agents == platform && unit->summary.size > 0;
}

static bool list_tiles(const cb_link_input *input, size_t platform, cb_platform_model *model)
{
    const uint32_t agents = cb_nav_layer_count(input->scene);
    size_t count = 0;
    for (size_t i = 0; i < input->unit_count; i++) {
        count += is_part_of(&input->units[i], platform, agents);
    }
    model->tiles = cb_allocate(NULL, count, sizeof *model->tiles);
    for (size_t i = 0; model->tiles && i < input->unit_count; i++) {
        const cb_unit_summary *unit = &input->units[i];
        if (is_part_of(unit, platform, agents)) {
            cb_reader reader = cb_reader_of(unit->summary);
            cb_box bounds;
            bounds.min = cb_reader_vec3(&reader);
            bounds.max = cb_reader_vec3(&reader);
            model->bounds = model->tile_count ? cb_box_union(model->bounds, bounds) : bounds;
            model->tiles[model->tile_count++] =
                (cb_platform_tile){unit->tile_x,
                                   unit->tile_z,
                                   unit->layer % agents,
                                   unit->when,
                                   {reader.data + reader.offset, reader.size - reader.offset}};
        }
    }
    return model->tiles;
}

static bool list_docks(const cb_scene_platform *platform, cb_platform_model *model)
{
    model->docks = cb_allocate(NULL, platform->docks.count, sizeof *model->docks);
    for (size_t i = 0; model->docks && i < platform->docks.count; i++) {
        const cb_scene_dock *dock = &platform->docks.items[i];
        model->docks[model->dock_count++] = (cb_dock_point){dock->name, dock->at, dock->reach_m};
    }
    return model->docks;
}

static bool has_ground(const cb_platform_model *model, uint32_t agent)
{
    for (uint32_t i = 0; i < model->tile_count; i++) {
        if (model->tiles[i].agent == agent) {
            return true;
        }
    }
    return false;
}

static bool warn_of_no_ground(const cb_scene_platform *platform, const cb_platform_model *model,
                              cb_strings *warnings)
{
    bool told = true;
    for (uint32_t i = 0; told && i < cb_nav_layer_count(platform->scene); i++) {
        const cb_nav_agent agent = cb_nav_agent_of(platform->scene, i);
        told =
            has_ground(model, i) ||
            cb_strings_add(warnings, "%s: nothing on it is walkable for agent \"%s\": %s",
                           platform->place, agent.name, cb_nav_why_empty(platform->scene, &agent));
    }
    return told;
}

// By the mesh's bounds, so it misses a dock that is out of reach within a hole.
static bool warn_of_stray_docks(const cb_scene_platform *platform, const cb_platform_model *model,
                                cb_strings *warnings)
{
    bool told = true;
    for (uint32_t i = 0; told && model->tile_count > 0 && i < model->dock_count; i++) {
        const cb_dock_point *dock = &model->docks[i];
        const double distance_m = cb_box_distance(model->bounds, dock->at);
        told = distance_m <= dock->reach_m ||
               cb_strings_add(warnings,
                              "%s: dock \"%s\" can never join, as it is %.2f m or more from the "
                              "platform's ground; move it nearer, or raise its \"reach\"",
                              platform->place, dock->name, distance_m);
    }
    return told;
}

static cb_status link_platforms(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                                cb_error *error)
{
    const cb_scene *scene = input->scene;
    if (layer_count(scene) == 0) {
        return CB_OK;
    }
    cb_platform_table table = {.models =
                                   cb_allocate(NULL, scene->platforms.count, sizeof *table.models)};
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_PLATFORMS, CB_NAV_PLATFORMS_VERSION);
    bool ok = table.models && content;
    for (size_t i = 0; ok && i < scene->platforms.count; i++) {
        const cb_scene_platform *platform = &scene->platforms.items[i];
        cb_platform_model *model = &table.models[table.model_count++];
        model->name = platform->name;
        ok = list_tiles(input, i, model) && list_docks(platform, model) &&
             warn_of_no_ground(platform, model, warnings) &&
             warn_of_stray_docks(platform, model, warnings);
    }
    if (ok) {
        cb_platform_table_write(&table, content);
    }
    cb_platform_table_free(NULL, &table);
    return ok && !content->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_platform_builder = {
    .name = "platforms",
    .version = 1,
    .affects = CB_AFFECTS_NAV,
    .needs = "nav",
    .layer_count = layer_count,
    .scene_of = scene_of,
    .reach_m = reach_m,
    .surface = cb_nav_surface,
    .gather = gather,
    .bake = bake,
    .link = link_platforms,
};

#include "builders/obstructions/obstruction_builder.h"

#include "base/boxes.h"
#include "builders/collision/collision_builder.h"
#include "builders/collision/shared.h"
#include "builders/obstructions/surroundings.h"
#include "runtime/ai/swarm/obstructions.h"
#include "runtime/zone_collision.h"

static uint32_t count_layers(const cb_scene *scene)
{
    return scene->swarm_areas.count > 0;
}

// A unit's own geometry only says that it has work: its casts meet the baked collision.
static double own_reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    return scene->settings.swarm.cell_m;
}

static double reach_of(const cb_swarm_settings *settings)
{
    return settings->cell_m + settings->reach_m + 2 * settings->radius_m;
}

static double cast_reach_m(const cb_scene *scene)
{
    return reach_of(&scene->settings.swarm);
}

static bool may_be_a_floor(const cb_scene *scene, const cb_instance *instance)
{
    const cb_mesh *mesh = &scene->meshes.items[instance->mesh].mesh;
    const cb_box bounds = cb_box_grow(cb_transform_box(&instance->transform, mesh->bounds),
                                      scene->settings.swarm.cell_m + CB_OBSTRUCTION_STEP_M);
    for (size_t i = 0; i < scene->swarm_areas.count; i++) {
        if (cb_boxes_meet(bounds, scene->swarm_areas.items[i].bounds)) {
            return true;
        }
    }
    return false;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)layer;
    cb_writer_f64(settings, scene->settings.tile_size_m);
    cb_writer_f64(settings, scene->settings.swarm.cell_m);
    cb_writer_f64(settings, scene->settings.swarm.reach_m);
    cb_writer_f64(settings, scene->settings.swarm.radius_m);
    cb_writer_f64(settings, scene->settings.swarm.height_m);
}

static cb_status list_markers(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                              cb_error *error)
{
    (void)layer;
    for (size_t i = 0; i < scene->swarm_areas.count; i++) {
        const cb_swarm_area *area = &scene->swarm_areas.items[i];
        cb_writer *content = cb_markers_add(markers, area->bounds, area->condition, area->source);
        if (!content) {
            return CB_FAIL_MEMORY(error);
        }
        cb_writer_vec3(content, area->bounds.min);
        cb_writer_vec3(content, area->bounds.max);
    }
    return CB_OK;
}

static cb_status cast(void *user, cb_vec3 from, cb_vec3 to, double radius_m, cb_collision_hit *hit)
{
    return cb_collision_cast_among(user, from, to, radius_m, hit);
}

static cb_status write_grid(const cb_obstruction_grid *grid, cb_box box, cb_output *output,
                            cb_error *error)
{
    if (grid->header->floor_count == 0) {
        return CB_OK;
    }
    cb_writer *content = cb_output_add(output, CB_CHUNK_OBSTRUCTIONS, CB_OBSTRUCTIONS_VERSION);
    if (content) {
        cb_writer_put(content, grid->header, cb_obstruction_size(grid->header));
    }
    for (size_t i = 0; i < grid->header->floor_count; i++) {
        box.min.y = box.max.y = grid->header->base_m + grid->heights[i];
        output->bounds = cb_box_union(output->bounds, box);
    }
    return content && !content->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

// The part of a marker's area that lies in the unit's tile.
static cb_box box_of(const cb_unit *unit, const cb_marker *marker, double tile_size_m)
{
    cb_reader content = cb_reader_of(cb_writer_bytes(&marker->content));
    const cb_vec3 min = cb_reader_vec3(&content), max = cb_reader_vec3(&content);
    const double x = unit->tile_x, z = unit->tile_z;
    return (cb_box){
        {CB_MAX(min.x, x * tile_size_m), min.y, CB_MAX(min.z, z * tile_size_m)},
        {CB_MIN(max.x, (x + 1) * tile_size_m), max.y, CB_MIN(max.z, (z + 1) * tile_size_m)}};
}

static cb_status bake_area(const cb_unit *unit, const cb_marker *marker, cb_output *output,
                           cb_error *error)
{
    cb_reader reader = cb_reader_of(unit->settings);
    const double tile_size_m = cb_reader_f64(&reader);
    cb_swarm_settings settings;
    settings.cell_m = cb_reader_f64(&reader);
    settings.reach_m = cb_reader_f64(&reader);
    settings.radius_m = cb_reader_f64(&reader);
    settings.height_m = cb_reader_f64(&reader);
    const cb_box box = box_of(unit, marker, tile_size_m);
    if (box.min.x >= box.max.x || box.min.z >= box.max.z) {
        return CB_OK;
    }
    cb_surroundings around = {0};
    cb_obstruction_grid *grid = NULL;
    cb_status status = cb_surroundings_open(unit, tile_size_m,
                                            cb_box_grow(box, reach_of(&settings)), &around, error);
    if (status == CB_OK) {
        const cb_moment moment = {.tick = {.cast = cast, .user = around.collision}};
        const cb_arm_tip tip = {settings.reach_m, settings.radius_m, settings.height_m};
        status = cb_obstruction_grid_make(NULL, &moment, box, settings.cell_m, &tip, &grid, error);
    }
    status = status == CB_OK ? write_grid(grid, box, output, error) : status;
    cb_release(NULL, grid);
    cb_surroundings_free(&around);
    return status;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    for (size_t i = 0; i < unit->marker_count; i++) {
        CB_TRY(bake_area(unit, unit->markers[i], output, error));
    }
    return CB_OK;
}

static const cb_reading collision_tiles = {&cb_collision_builder, CB_CHUNK_COLLISION_TILE,
                                           cast_reach_m};

const cb_builder cb_obstruction_builder = {
    .name = "obstructions",
    .version = 1,
    .affects = CB_AFFECTS_COLLISION,
    .time_factor = 0.3,
    .needs = "collision",
    .layer_count = count_layers,
    .reads = &collision_tiles,
    .sees = may_be_a_floor,
    .reach_m = own_reach_m,
    .surface = cb_collision_surface,
    .gather = gather,
    .markers = list_markers,
    .assets = cb_collision_list_assets,
    .bake = bake,
};

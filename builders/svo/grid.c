#include "builders/svo/grid.h"

#include <string.h>

#define SKY_M 64.0 // Above the geometry, where the scene gives no flight bounds.

static bool leaves_ground(const cb_agent *agent)
{
    return agent->media & (CB_MEDIUM_AIR | CB_MEDIUM_WATER);
}

// Where the radius is in the settings, or belongs.
static uint32_t place_of(const cb_air_settings *settings, double radius_m)
{
    uint32_t place = 0;
    while (place < settings->radius_count && settings->radii_m[place] < radius_m) {
        place++;
    }
    return place;
}

static void add_radius(cb_air_settings *settings, double radius_m)
{
    const uint32_t place = place_of(settings, radius_m);
    double *at = &settings->radii_m[place];
    if (place == settings->radius_count || *at != radius_m) {
        memmove(at + 1, at, (settings->radius_count++ - place) * sizeof *at);
        *at = radius_m;
    }
}

static cb_box bounds_of(const cb_scene *scene)
{
    if (!cb_box_is_empty(scene->settings.flight_bounds)) {
        return scene->settings.flight_bounds;
    }
    cb_box bounds = cb_box_is_empty(scene->bounds) ? (cb_box){{0, 0, 0}, {0, 0, 0}} : scene->bounds;
    bounds.max.y += SKY_M;
    return bounds;
}

cb_air_settings cb_svo_settings_of(const cb_scene *scene)
{
    // A size that divides the tile but for rounding, as 0.1 does 19.2, adds no cell.
    const double cells =
        scene->settings.tile_size_m / (scene->settings.voxel_size_m * CB_CELL_VOXELS) * (1 - 1e-9);
    cb_air_settings settings = {.tile_size_m = scene->settings.tile_size_m,
                                .tile_cells = (uint32_t)ceil(cells),
                                .bounds = bounds_of(scene)};
    for (size_t i = 0; i < scene->agents.count; i++) {
        if (leaves_ground(&scene->agents.items[i])) {
            add_radius(&settings, scene->agents.items[i].radius_m);
        }
    }
    for (size_t i = 0; i < scene->agents.count; i++) {
        const cb_agent *agent = &scene->agents.items[i];
        if (leaves_ground(agent)) {
            settings.agents[settings.agent_count++] =
                (cb_air_agent){.name = agent->name,
                               .radius = place_of(&settings, agent->radius_m),
                               .walks = agent->media & CB_MEDIUM_GROUND,
                               .flies = agent->media & CB_MEDIUM_AIR,
                               .swims = agent->media & CB_MEDIUM_WATER,
                               .is_first = i == 0};
        }
    }
    return settings;
}

static cb_status check_radii(const cb_air_settings *settings, cb_error *error)
{
    const double voxel_m = cb_air_voxel_m(settings);
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_air_agent *agent = &settings->agents[i];
        if (settings->radii_m[agent->radius] > CB_MAX_RADIUS_VOXELS * voxel_m) {
            return CB_FAIL(error, CB_ERR_INPUT,
                           "agents: the radius of \"%.60s\" is over the limit of %d voxels; lower "
                           "it to %g, or raise settings.%s",
                           agent->name, CB_MAX_RADIUS_VOXELS, CB_MAX_RADIUS_VOXELS * voxel_m,
                           settings->tile_cells > 1 ? "voxel_size"
                                                    : "tile_size and settings.voxel_size");
        }
    }
    return CB_OK;
}

static double farthest_m(cb_box box)
{
    const cb_vec3 low = box.min, high = box.max;
    return CB_MAX(CB_MAX(CB_MAX(-low.x, high.x), CB_MAX(-low.z, high.z)), CB_MAX(-low.y, high.y));
}

cb_status cb_svo_check_limits(const cb_scene *scene, cb_error *error)
{
    const cb_air_settings settings = cb_svo_settings_of(scene);
    if (settings.tile_cells > CB_MAX_SVO_TILE_CELLS) {
        const int most = CB_MAX_SVO_TILE_CELLS * CB_CELL_VOXELS;
        return CB_FAIL(error, CB_ERR_INPUT,
                       "settings: a tile would be over the limit of %d voxels across; raise "
                       "voxel_size to %g, or lower tile_size to %g",
                       most, settings.tile_size_m / most, most * scene->settings.voxel_size_m);
    }
    // Leaves room for the tile, and for the radius, beyond the last of the geometry.
    const double cell_m = settings.tile_size_m / settings.tile_cells;
    const double limit_m = (CB_AIR_CELL_LIMIT - 2 * CB_MAX_SVO_TILE_CELLS - 2) * cell_m;
    if (farthest_m(cb_box_union(scene->bounds, settings.bounds)) > limit_m) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "settings: with voxels of %g m, geometry and flight_bounds must lie within "
                       "%.0f m of zero; move them nearer, or raise voxel_size and tile_size",
                       cb_air_voxel_m(&settings), limit_m);
    }
    return check_radii(&settings, error);
}

void cb_svo_grid_write(const cb_air_settings *settings, cb_writer *writer)
{
    cb_writer_f64(writer, settings->tile_size_m);
    cb_writer_u32(writer, settings->tile_cells);
    cb_writer_u32(writer, settings->radius_count);
    for (uint32_t i = 0; i < settings->radius_count; i++) {
        cb_writer_f64(writer, settings->radii_m[i]);
    }
}

cb_air_settings cb_svo_grid_read(cb_bytes bytes)
{
    cb_reader reader = cb_reader_of(bytes);
    cb_air_settings settings = {.tile_size_m = cb_reader_f64(&reader)};
    settings.tile_cells = cb_reader_u32(&reader);
    settings.radius_count = cb_reader_u32(&reader);
    for (uint32_t i = 0; i < settings.radius_count; i++) {
        settings.radii_m[i] = cb_reader_f64(&reader);
    }
    return settings;
}

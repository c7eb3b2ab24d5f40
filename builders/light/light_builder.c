#include "builders/light/light_builder.h"

#include "builders/light/lightings.h"
#include "builders/light/proxy/proxy.h"
#include "builders/light/trace.h"
#include "builders/light/write.h"
#include "builders/rays/rays.h"

#include <meshoptimizer.h>

// Within this distance of its tile, a unit sees every face.
#define NEAR_M 32.0
#define NEAR_SPACINGS 3

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    return CB_MAX(NEAR_M, NEAR_SPACINGS * scene->settings.light_spacing_m);
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    cb_writer_f64(settings, scene->settings.tile_size_m);
    cb_writer_f64(settings, scene->settings.light_spacing_m);
    cb_writer_f64(settings, reach_m(scene, layer));
    cb_writer_u8(settings, scene->settings.light_quality == CB_LIGHT_FINAL);
    cb_writer_text(settings, cb_rays_version());
    cb_writer_u32(settings, MESHOPTIMIZER_VERSION); // It simplifies the walls.
}

static cb_light_input read_settings(const cb_unit *unit)
{
    cb_reader settings = cb_reader_of(unit->settings);
    cb_light_input input = {.tile_x = unit->tile_x, .tile_z = unit->tile_z};
    input.tile_size_m = cb_reader_f64(&settings);
    input.spacing_m = cb_reader_f64(&settings);
    input.reach_m = cb_reader_f64(&settings);
    input.is_final = cb_reader_u8(&settings);
    return input;
}

static cb_status light_tile(const cb_light_input *input, const uint32_t *places, cb_output *output,
                            cb_error *error)
{
    cb_light_walls walls = {0};
    cb_lattice lattice = {0};
    cb_status status = cb_light_walls_make(input, &walls, error);
    if (status == CB_OK) {
        status = cb_light_trace(input, &walls, &lattice, error);
    }
    if (status == CB_OK) {
        status = cb_light_grid_write(&lattice, &walls, places, output, error);
    }
    cb_lattice_free(&lattice);
    cb_light_walls_free(&walls);
    return status;
}

// Whether a face may come within a spacing of the tile. Around a city, most units have none.
static bool has_nodes(const cb_light_input *input, const cb_light_faces *near)
{
    for (size_t i = 0; i < near->count; i++) {
        cb_box box = cb_box_empty();
        for (int k = 0; k < 3; k++) {
            box = cb_box_include(box, cb_vec3_of_floats(near->items[i].corners[k]));
        }
        if (CB_MIN(box.max.x, box.max.z) >= -input->spacing_m &&
            CB_MAX(box.min.x, box.min.z) <= input->tile_size_m + input->spacing_m) {
            return true;
        }
    }
    return false;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_light_input input = read_settings(unit);
    cb_light_faces near = {0}, far = {0};
    cb_status status = cb_light_faces_gather(unit, input.tile_size_m, &near, &far, error);
    cb_light_faces_sort(&near);
    cb_light_faces_sort(&far);
    if (status == CB_OK && !cb_proxy_gather(unit, input.tile_size_m, input.reach_m, &far)) {
        status = CB_FAIL_MEMORY(error);
    }
    if (status == CB_OK && has_nodes(&input, &near)) {
        cb_unit_skies skies;
        cb_lightings_read(unit, &skies);
        input.near = near.items;
        input.near_count = near.count;
        input.far = far.items;
        input.far_count = far.count;
        input.skies = skies.skies;
        input.sky_count = skies.count;
        status = light_tile(&input, skies.places, output, error);
    }
    free(near.items);
    free(far.items);
    return status;
}

const cb_builder cb_light_builder = {
    .name = "light",
    .version = 5,
    .affects = CB_AFFECTS_LIGHT,
    .sees_looks = true,
    .zone = "art",
    .time_factor = 10,
    .needs = "probes",
    .layer_count = cb_light_layer_count,
    .pin = cb_light_pin,
    .backdrop = CB_BACKDROP_BESIDE_CITY,
    .survey = &cb_proxy_survey,
    .open_common = cb_light_open_common,
    .close_common = cb_light_close_common,
    .reach_m = reach_m,
    .surface = cb_light_surface,
    .gather = gather,
    .markers = cb_lightings_mark,
    .bake = bake,
    .link = cb_lightings_link,
};

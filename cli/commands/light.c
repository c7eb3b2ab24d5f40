#include "cli/emit.h"
#include "cli/print.h"
#include "cli/states.h"
#include "runtime/scenery/light/product.h"
#include "runtime/world.h"

#include <stdlib.h>

static const char *const face_names[6] = {"+X", "-X", "+Y", "-Y", "+Z", "-Z"};

static void emit_color(cb_emitter *out, const char *key, const float color[3])
{
    cb_emit_array(out, key);
    for (int i = 0; i < 3; i++) {
        char text[32]; // A float has no more digits than these to show.
        snprintf(text, sizeof text, "%.6g", color[i]);
        cb_emit_number(out, NULL, strtod(text, NULL));
    }
    cb_emit_end(out);
}

static void emit_light(const cb_light_cube *cube, const cb_sky *sky, const float *shade)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_array(&out, "cube");
    for (int i = 0; i < 6; i++) {
        emit_color(&out, NULL, cube->faces[i]);
    }
    cb_emit_end(&out);
    if (shade) {
        emit_color(&out, "surface", shade);
    }
    emit_color(&out, "sky", sky->color);
    cb_emit_end(&out);
}

static void print_color(const char *name, const float color[3])
{
    printf("%-8s %9.4g %9.4g %9.4g\n", name, color[0], color[1], color[2]);
}

static void print_light(const cb_light_cube *cube, const cb_sky *sky, const float *shade)
{
    printf("%-8s %9s %9s %9s\n", "Facing", "Red", "Green", "Blue");
    for (int i = 0; i < 6; i++) {
        print_color(face_names[i], cube->faces[i]);
    }
    if (shade) {
        print_color("Surface", shade);
    }
    print_color("Sky", sky->color);
}

// A node more on each side covers the step that a lookup takes along its normal.
static cb_status load_around(cb_world *world, cb_vec3 at, cb_error *error)
{
    const cb_table *table = &cb_world_store(world)->table;
    const double spacing_m = cb_world_zones(world)->skies->spacing_m;
    const cb_light_node middle = cb_light_node_at(at, spacing_m);
    for (int i = 0; i < 9; i++) {
        const double size_m = table->source.tile_size_m;
        const uint32_t zone =
            cb_light_zone_of(table, cb_light_tile_of(middle.x + i % 3 - 1, spacing_m, size_m),
                             cb_light_tile_of(middle.z + i / 3 - 1, spacing_m, size_m));
        if (zone < table->zone_count) {
            CB_TRY(cb_world_load_zone(world, zone, error));
        }
    }
    return cb_world_update(world, error);
}

static cb_status answer(const cb_arguments *arguments, cb_world *world, cb_error *error)
{
    const cb_vec3 at = cb_flag_point(arguments, "at"), normal = cb_flag_point(arguments, "normal");
    const bool on_surface = cb_flag_given(arguments, "normal");
    if (on_surface && cb_length(normal) == 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--normal: it has no direction");
    }
    cb_light_cube cube;
    cb_status status = cb_light_sample(world, at, &normal, &cube);
    if (status == CB_NOT_FOUND) {
        return CB_FAIL(error, status, "%s has no light; build it with `light` among --only",
                       cb_world_store(world)->path);
    }
    if (status == CB_NOT_LOADED) {
        CB_TRY(load_around(world, at, error));
        status = cb_light_sample(world, at, &normal, &cube);
    }
    if (status != CB_OK) {
        return CB_FAIL(error, status, "--at and --normal must be within 1e8 of zero");
    }
    cb_sky sky = {.struct_size = sizeof sky};
    cb_light_get_sky(world, &sky);
    float shade[3];
    cb_light_cube_shade(&cube, normal, shade);
    (cb_flag_given(arguments, "json") ? emit_light : print_light)(&cube, &sky,
                                                                  on_surface ? shade : NULL);
    return CB_OK;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_world *world;
    CB_TRY(cb_open_world_as(arguments, (cb_world_def){.zone_kinds = 1U << CB_ZONE_KIND_ART}, &world,
                            error));
    const cb_status status = answer(arguments, world, error);
    cb_world_close(world);
    return status;
}

const cb_command cb_command_light = {
    .name = "light",
    .operands = {"WORLD"},
    .summary = "Show the baked ambient light at a point",
    .details =
        "Each face of the cube is the irradiance, over pi, on a surface that faces that way: "
        "sky, emission and bounces, without the direct sun. Colours are linear.",
    .flags = {{.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "Where to measure.",
               .required = true},
              {.name = "normal",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "The point is on a surface that faces this way. Adds the light on it."},
              CB_STATE_FLAG},
    .examples = {"citybake light world --at 12,1.5,40",
                 "citybake light world --at 12,0,40 --normal 0,1,0 --state time=night"},
    .run = run,
};

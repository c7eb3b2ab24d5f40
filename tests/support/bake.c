#include "tests/support/bake.h"

#include "builders/pipeline/build.h"

void write_scene(const char *path, const char *text)
{
    char *json = cb_format("%s", text);
    assert_that(json, "out of memory");
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, json);
    free(json);
}

void bake_products(const char *input, const char *folder, const char *only)
{
    cb_build_report report = {0};
    cb_error error;
    const cb_status status =
        cb_build(&(cb_build_def){.input = input, .output = folder, .only = only}, &report, &error);
    cb_build_report_free(&report);
    assert_ok(status, error);
}

void bake_file(const char *input, const char *folder)
{
    bake_products(input, folder, "nav");
}

cb_world *open_world(const char *folder)
{
    const cb_world_def def = {.struct_size = sizeof def, .path = folder};
    cb_world *world = NULL;
    cb_error error;
    assert_ok(cb_world_open(&def, &world, &error), error);
    assert_ok(cb_world_load_near(world, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    return world;
}

cb_world *bake_scene(const char *text)
{
    write_scene("scene.json", text);
    bake_file("scene.json", "world");
    return open_world("world");
}

void update_world(cb_world *world)
{
    cb_error error;
    assert_ok(cb_world_update(world, &error), error);
}

void switch_state(cb_world *world, const char *state, const char *value)
{
    cb_error error;
    assert_ok(cb_world_set_state(world, state, value, &error), error);
    update_world(world);
}

bool zone_is_resident(const cb_world *world, uint32_t zone)
{
    cb_zone_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_world_get_zone_info(world, zone, &info), CB_OK);
    return info.resident;
}

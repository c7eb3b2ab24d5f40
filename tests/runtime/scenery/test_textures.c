// Textures from a scene's files to a game's hands.
#include "builders/art/art_builder.h"
#include "builders/nav/nav_builder.h"
#include "builders/nav/platform_builder.h"
#include "builders/pipeline/build.h"
#include "builders/texture/texture.h"
#include "tests/builders/texture/pictures.h"
#include "tests/support/bake.h"

static rgba red_over_blue(uint32_t x, uint32_t y)
{
    (void)x;
    return y < 16 ? (rgba){{255, 0, 0, 255}} : (rgba){{0, 0, 255, 255}};
}

static rgba green(uint32_t x, uint32_t y)
{
    (void)x;
    (void)y;
    return (rgba){{0, 255, 0, 255}};
}

// Two tiles have the same square.
static void write_city(const char *disk, uint32_t width)
{
    write_picture("a.png", width, 32, red_over_blue);
    write_textured_square("a", "map_Kd a.png");
    char *text =
        cb_format("{'version': 1, 'settings': {'disk': '%s'}, 'objects': ["
                  "{'type': 'mesh', 'file': 'a.obj', 'scale': 20, 'position': [9, 0, 9]},"
                  "{'type': 'mesh', 'file': 'a.obj', 'scale': 20, 'position': [909, 0, 9]}]}",
                  disk);
    write_scene("scene.json", text);
    free(text);
}

// Returns the units that ran.
static uint64_t build(const char *only)
{
    static const cb_builder *const builders[] = {&cb_nav_builder, &cb_platform_builder,
                                                 &cb_art_builder, NULL};
    cb_build_report report = {0};
    cb_error error;
    const cb_build_def def = {.input = "scene.json",
                              .output = "world",
                              .only = only,
                              .cache = "cache",
                              .builders = builders};
    assert_ok(cb_build(&def, &report, &error), error);
    const uint64_t units = report.units_run;
    cb_build_report_free(&report);
    return units;
}

static cb_texture texture_of_city(void)
{
    cb_scene scene = {0};
    cb_error error;
    assert_ok(cb_scene_load("scene.json", NULL, &scene, &error), error);
    const cb_texture texture = cb_texture_describe(scene.textures.items);
    cb_scene_free(&scene);
    return texture;
}

static cb_world *open_empty(void)
{
    cb_world *world;
    cb_error error;
    assert_ok(cb_world_open(&(cb_world_def){.struct_size = sizeof(cb_world_def), .path = "world"},
                            &world, &error),
              error);
    return world;
}

static uint32_t zone_named(const cb_world *world, const char *name)
{
    cb_zone_info info = {.struct_size = sizeof info};
    uint32_t zone = 0;
    while (cb_world_get_zone_info(world, zone, &info) == CB_OK && strcmp(info.name, name) != 0) {
        zone++;
    }
    assert_that(zone < cb_world_zone_count(world), "there is no zone %s", name);
    return zone;
}

static void set_loaded(cb_world *world, uint32_t zone, bool loaded)
{
    cb_error error = {{0}};
    assert_ok(loaded ? cb_world_load_zone(world, zone, &error)
                     : cb_world_unload_zone(world, zone, NULL),
              error);
    assert_ok(cb_world_update(world, &error), error);
}

static cb_texture_mips mips_of(const cb_world *world, const cb_texture *texture)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    assert_int_equal(cb_texture_get_mips(world, texture, &mips), CB_OK);
    return mips;
}

static void assert_red_over_blue(const cb_texture_mips *mips)
{
    for (uint32_t level = mips->first; mips->mips[level].height > 1; level++) {
        const cb_image image = decode_blocks(&mips->mips[level], mips->format);
        assert_memory_equal(image.texels, "\xFF\0\0\xFF", 4);
        assert_memory_equal(image.texels + 4 * ((size_t)image.width * image.height - 1),
                            "\0\0\xFF\xFF", 4);
        free(image.texels);
    }
}

static void check_tiers(const char *disk)
{
    write_city(disk, 1024);
    build("art");
    const cb_texture texture = texture_of_city();
    cb_world *world = open_empty();
    cb_texture_mips mips = {.struct_size = sizeof mips};
    assert_int_equal(cb_texture_get_mips(world, &texture, &mips), CB_NOT_LOADED);
    uint32_t top;
    assert_int_equal(cb_texture_find_zone(world, &texture, &top), CB_OK);

    set_loaded(world, zone_named(world, "art/0,0"), true);
    assert_int_equal(mips_of(world, &texture).first, 5);
    set_loaded(world, top, true);
    assert_int_equal(mips_of(world, &texture).first, 5);
    set_loaded(world, zone_named(world, "detail/0,0"), true);
    mips = mips_of(world, &texture);
    assert_int_equal(mips.first, 0);
    assert_int_equal(mips.count, 11);
    assert_red_over_blue(&mips);

    set_loaded(world, top, false);
    assert_int_equal(mips_of(world, &texture).first, 2);
    assert_null(mips_of(world, &texture).mips[1].blocks);
    set_loaded(world, zone_named(world, "art/7,0"), true);
    set_loaded(world, zone_named(world, "art/0,0"), false);
    mips = mips_of(world, &texture);
    assert_red_over_blue(&mips);
    set_loaded(world, zone_named(world, "art/7,0"), false);
    assert_int_equal(cb_texture_get_mips(world, &texture, &mips), CB_NOT_LOADED);
    cb_world_close(world);
}

TEST(test_tiers_come_and_go_with_their_zones_on_either_disk)
{
    check_tiers("hdd");
    check_tiers("ssd");
}

TEST(test_a_small_texture_is_whole_without_asking)
{
    write_city("ssd", 100);
    build("art");
    cb_texture texture = texture_of_city();
    cb_world *world = open_world("world");
    cb_texture_mips mips = mips_of(world, &texture);
    assert_int_equal(mips.first, 0);
    uint32_t zone;
    assert_int_equal(cb_texture_find_zone(world, &texture, &zone), CB_NOT_FOUND);
    assert_int_equal(cb_texture_get_mips(world, &(cb_texture){0}, &mips), CB_NOT_FOUND);
    texture.height = 1 << 30;
    assert_int_equal(cb_texture_get_mips(world, &texture, &mips), CB_ERR_CORRUPT);
    cb_world_close(world);
}

TEST(test_an_edited_image_bakes_art_again_and_no_navmesh)
{
    write_city("hdd", 32);
    build("nav,art");
    assert_int_equal(build("nav"), 0);
    assert_int_equal(build("art"), 0);
    write_picture("a.png", 32, 32, green);
    assert_int_equal(build("nav"), 0);
    assert_true(build("art") > 0);
    const cb_texture texture = texture_of_city();
    cb_world *world = open_world("world");
    const cb_texture_mips mips = mips_of(world, &texture);
    const cb_image image = decode_blocks(mips.mips, mips.format);
    assert_memory_equal(image.texels, "\0\xFF\0\xFF", 4);
    free(image.texels);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_tiers_come_and_go_with_their_zones_on_either_disk),
        scratch_test(test_a_small_texture_is_whole_without_asking),
        scratch_test(test_an_edited_image_bakes_art_again_and_no_navmesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

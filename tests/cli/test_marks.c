// Regions and links on the command line.
#include "base/file.h"
#include "builders/scene/scene.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stb_image.h>

// A yard that a closed gate cuts in two at x = 0. Two cheap tubes join its halves by way of an
// island 2 km off, and a chute leads from a roof down to it.
static void build_yard(void)
{
    write_scene(
        "scene.json",
        "{'version': 1, 'settings': {'tile_size': 32}, 'objects': ["
        "{'type': 'box', 'size': [60, 1, 30], 'position': [0, -0.5, 0]},"
        "{'type': 'box', 'size': [8, 1, 8], 'position': [0, -0.5, 2000]},"
        "{'type': 'box', 'size': [8, 6, 8], 'position': [20, 3, -9]},"
        "{'type': 'region', 'name': 'gate', 'size': [3, 2, 40], 'open': false},"
        "{'type': 'link', 'kind': 'tube', 'name': 'out', 'cost': 0.002, 'from': [-20, 0, 5],"
        "'to': [0, 0, 2000]},"
        "{'type': 'link', 'kind': 'tube', 'cost': 0.002, 'from': [0, 0, 2001], 'to': [20, 0, 5]},"
        "{'type': 'link', 'kind': 'chute', 'both_ways': false, 'from': [20, 6, -9],"
        "'to': [8, 0, -9]}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache");
}

#define cross(exit_code, ...)                                                                      \
    citybake(exit_code, "path", "world", "--from", "-20,0,4", "--to", "20,0,4", __VA_ARGS__)

TEST(a_path_goes_as_far_as_its_links_lead_and_lists_them)
{
    build_yard();
    const cJSON *json = cross(0, "--json", "--open", "gate")->json;
    assert_near(json_number(json, "cost"), 3 + 0.002 * (hypot(20, 1995) + hypot(20, 1996)), 1e-3);
    assert_string_equal(json_text(json, "links.0.name"), "out");
    assert_string_equal(json_text(json, "links.1.kind"), "tube");
    assert_near(json_number(json, "links.1.point"), 3, 0);
    assert_contains(cross(0, "--open", "gate")->out, "  -20,0,5\n    by tube \"out\", cost 3.99\n");
}

TEST(flags_open_close_and_weigh)
{
    build_yard();
    cross(1, "--link-cost", "tube=inf");
    const cJSON *json =
        cross(0, "--json", "--link-cost", "tube=100", "--open", "gate", "--region-cost", "gate=3")
            ->json;
    assert_near(json_number(json, "cost"), 36 + 4 * 3, 1e-3);
    assert_int_equal(cJSON_GetArraySize(json_at(json, "links")), 0);
    cross(1, "--link-cost", "tube=inf", "--open", "gate", "--region-cost", "gate=inf");
    citybake(1, "nearest", "world", "--at", "0,0,0", "--within", "1");
    citybake(0, "nearest", "world", "--at", "0,0,0", "--within", "1", "--open", "gate");
    citybake(1, "raycast", "world", "--from", "-9,0,0", "--to", "9,0,0", "--close", "gate");
    citybake(0, "raycast", "world", "--from", "-9,0,0", "--to", "9,0,0", "--open", "gate");
}

TEST(bad_flags_say_what_is_wrong)
{
    build_yard();
    assert_contains(cross(2, "--open", "gait")->err, "no region \"gait\"");
    assert_contains(cross(2, "--link-cost", "tubes=2")->err, "did you mean \"tube\"");
    assert_contains(cross(2, "--region-cost", "gate=0")->err, "above zero");
    assert_contains(cross(2, "--open", "gate", "--close", "gate")->err, "both name \"gate\"");
}

TEST(info_lists_regions_and_kinds)
{
    build_yard();
    const cJSON *json = citybake(0, "info", "world", "--json")->json;
    assert_string_equal(json_text(json, "nav.regions.0.name"), "gate");
    assert_true(cJSON_IsFalse(json_at(json, "nav.regions.0.open")));
    assert_near(json_number(json, "nav.regions.0.area"), 4 * 29, 3);
    assert_string_equal(json_text(json, "nav.links.1.kind"), "tube");
    assert_near(json_number(json, "nav.links.1.count"), 2, 0);
    assert_near(json_number(json, "nav.areas.0.area"), json_number(json, "nav.area"), 0);
}

TEST(exports_hold_the_links_and_still_load)
{
    build_yard();
    const char *const files[] = {"nav.glb", "nav.obj"};
    cb_writer text = {0};
    for (size_t i = 0; i < CB_COUNT_OF(files); i++) {
        const cJSON *json = citybake(0, "export", "world", "-o", files[i], "--json")->json;
        cb_scene scene = {0};
        cb_error error;
        assert_ok(cb_scene_load(files[i], NULL, &scene, &error), error);
        assert_near((double)scene.triangle_count, json_number(json, "triangles"), 0);
        cb_scene_free(&scene);
        cb_writer_free(&text);
        assert_ok(cb_file_read(files[i], 1 << 20, &text, &error), error);
        cb_writer_u8(&text, 0);
        assert_contains((const char *)text.data + 20, "links chute");
    }
    assert_contains((const char *)text.data,
                    "chute\nv 20.0000 6.0000 -9.0000\nv 8.0000 0.0000 -9.0000\nl ");
    cb_writer_free(&text);
}

// The picture shows 64 m round zero in 512 pixels.
static cb_vec3 color_at(double x, double z)
{
    int width, height;
    uint8_t *rgb = stbi_load("map.png", &width, &height, NULL, 3);
    assert_that(rgb, "map.png is not a picture");
    const uint8_t *at = rgb + 3 * ((size_t)((z + 32) * 8) * (size_t)width + (size_t)((x + 32) * 8));
    const cb_vec3 color = {at[0], at[1], at[2]};
    stbi_image_free(rgb);
    return color;
}

#define draw(...)                                                                                  \
    citybake(0, "render", "world", "-o", "map.png", "--size", "512", "--at", "0,0,0", "--radius",  \
             "32", __VA_ARGS__)

static bool is_joined(double x, double z)
{
    const cb_vec3 color = color_at(x, z);
    return color.y > color.x;
}

TEST(a_picture_shows_what_regions_and_links_join)
{
    build_yard();
    draw("--link-cost", "tube=inf");
    assert_true(color_at(0, -5).x > 1.5 * color_at(0, -5).y);
    assert_true(is_joined(-10, -5));
    assert_false(is_joined(10, -5));
    draw("--json");
    assert_true(is_joined(10, -5));
    assert_false(is_joined(22, -11));
    assert_true(color_at(12, -9).z < 0.6 * color_at(12, -9).x);
    draw("--link-cost", "tube=inf", "--open", "gate");
    assert_true(is_joined(10, -5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_path_goes_as_far_as_its_links_lead_and_lists_them),
        scratch_test(flags_open_close_and_weigh),
        scratch_test(bad_flags_say_what_is_wrong),
        scratch_test(info_lists_regions_and_kinds),
        scratch_test(exports_hold_the_links_and_still_load),
        scratch_test(a_picture_shows_what_regions_and_links_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

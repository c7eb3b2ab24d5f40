// Platforms in a scene: kept apart from the city, and refused or warned of when they are wrong.
#include "builders/pipeline/build.h"
#include "tests/support/bake.h"

#define STREET "'objects': [{'type': 'box', 'position': [200, -0.5, 200], 'size': [20, 1, 20]}]"
#define BED "{'type': 'box', 'name': 'bed', 'position': [20, 1, 20], 'size': [8, 1, 4]}"

static cb_status load(const char *text, cb_scene *scene, cb_error *error)
{
    write_scene("scene.json", text);
    *scene = (cb_scene){0};
    return cb_scene_load("scene.json", NULL, scene, error);
}

static cb_build_report build(const char *text, const cb_area *area)
{
    write_scene("scene.json", text);
    const cb_build_def def = {
        .input = "scene.json", .output = "world", .only = "nav", .cache = "cache", .area = area};
    cb_build_report report = {0};
    cb_error error;
    assert_ok(cb_build(&def, &report, &error), error);
    return report;
}

static uint64_t units_run(const char *text, const cb_area *area)
{
    cb_build_report report = build(text, area);
    const uint64_t count = report.units_run;
    cb_build_report_free(&report);
    return count;
}

TEST(a_platform_is_no_part_of_the_city_and_takes_edits)
{
    cb_scene scene;
    cb_error error;
    write_scene("more.json", "{'platforms': {'cart': {'objects': [" BED "]}}}");
    assert_ok(load("{'version': 1, 'platforms': {'truck': {'objects': [" BED "]}},"
                   "'edits': [{'target': 'truck/bed', 'move': [0, 5, 0]}],"
                   "'objects': [{'type': 'include', 'file': 'more.json'}]}",
                   &scene, &error),
              error);
    assert_int_equal(scene.instances.count, 0);
    assert_int_equal(scene.triangle_count, 0);
    assert_int_equal(scene.warnings.count, 0);
    assert_int_equal(scene.platforms.count, 2);
    assert_string_equal(scene.platforms.items[1].name, "truck");
    assert_near(scene.platforms.items[0].scene->bounds.max.y, 1.5, 0);
    assert_near(scene.platforms.items[1].scene->bounds.max.y, 6.5, 0);
    cb_scene_free(&scene);
}

TEST(a_wrong_platform_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"{'objects': [], 'docks': {'tail': {}}}", "platforms.truck.docks.tail"},
        {"{'objects': [], 'dock': {}}", "\"docks\""},
        {"{'objects': [{'type': 'prefab', 'prefab': 'truck'}]}", "unknown prefab"},
        {"{'objects': [{'type': 'box', 'size': [1, 1, 1], 'position': [1e9, 0, 0]}]}",
         "platforms.truck.objects[0]"},
        {"{'objects': [{'type': 'include', 'file': 'more.json'}]}", "also defined at"}};
    write_scene("more.json", "{'platforms': {'truck': {'objects': []}}}");
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        char *text = cb_format("{'version': 1, 'platforms': {'truck': %s}, 'prefabs': {'car': "
                               "{'objects': []}}, " STREET "}",
                               cases[i][0]);
        cb_scene scene;
        cb_error error;
        assert_int_equal(load(text, &scene, &error), CB_ERR_INPUT);
        assert_contains(error.message, cases[i][1]);
        cb_scene_free(&scene);
        free(text);
    }
}

TEST(what_cannot_work_gets_a_warning)
{
    cb_build_report report =
        build("{'version': 1, " STREET ", 'platforms': {"
              "'bike': {'objects': [{'type': 'box', 'size': [2, 1, 0.4]}]},"
              "'truck': {'docks': {'tail': {'position': [0, 0, 0]}}, 'objects': [" BED ","
              "{'type': 'region', 'name': 'cab', 'size': [1, 1, 1]}]}}}",
              NULL);
    assert_int_equal(report.warnings.count, 3);
    assert_contains(report.warnings.items[0], "1 of its objects had no effect");
    assert_contains(report.warnings.items[1], "platforms.bike: nothing on it is walkable");
    assert_contains(report.warnings.items[2], "dock \"tail\" can never join");
    cb_build_report_free(&report);
}

TEST(a_platform_is_cached_apart_from_the_city)
{
    assert_int_equal(units_run("{'version': 1, " STREET "}", NULL), 1);
    const cb_area street = {190, 190, 210, 210};
    assert_int_equal(units_run("{'version': 1, " STREET ", 'platforms': {'truck': {'objects': [" BED
                               "]}}}",
                               &street),
                     1);
    assert_int_equal(
        units_run("{'version': 1, 'objects': [], 'platforms': {'van': {'objects': [" BED
                  "], 'docks': {'tail': {'position': [16, 1, 20]}}}}}",
                  NULL),
        0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_platform_is_no_part_of_the_city_and_takes_edits),
        scratch_test(a_wrong_platform_is_refused_with_its_place),
        scratch_test(what_cannot_work_gets_a_warning),
        scratch_test(a_platform_is_cached_apart_from_the_city),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

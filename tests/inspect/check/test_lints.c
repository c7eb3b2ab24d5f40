#include "base/random.h"
#include "inspect/check/finding.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stdarg.h>
#include <stdio.h>

static cb_writer objects;
static cb_check_results results;

// Each object has a line of its own, and the first is on line 2.
CB_PRINTF(1, 2) static void add(const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cb_writer_format(&objects, "%s\n{%s}", objects.size > 0 ? "," : "", text);
}

static void add_box(cb_vec3 at, cb_vec3 size, const char *more)
{
    add("'type': 'box', 'position': [%g, %g, %g], 'size': [%g, %g, %g]%s", at.x, at.y, at.z, size.x,
        size.y, size.z, more);
}

static void begin_yard(void)
{
    objects.size = 0;
    add_box((cb_vec3){0, -0.5, 0}, (cb_vec3){30, 1, 30}, "");
}

static size_t check(const char *only, const char *products, const char *settings)
{
    char *text =
        cb_format("{'version': 1, 'settings': {'tile_size': 16%s}, 'states': {'act': ['1', "
                  "'2']}, 'materials': {'lava': {'walkable': false}}, 'objects': [%s]}",
                  settings, (const char *)objects.data);
    write_scene("scene.json", text);
    free(text);
    bake_products("scene.json", "world", products);
    cb_check_results_free(&results);
    cb_error error;
    assert_ok(cb_check_world("world", &(cb_check_options){.only = only}, &results, &error), error);
    return results.findings.count;
}

static const cb_finding *assert_found(const char *asset, const char *source, const char *state)
{
    assert_int_equal(results.findings.count, 1);
    const cb_finding *finding = results.findings.items;
    assert_string_equal(finding->asset, asset);
    assert_string_equal(finding->source, source);
    assert_string_equal(finding->states.count > 0 ? finding->states.items[0] : "", state);
    assert_true(finding->has_place);
    return finding;
}

static double number_after(const char *text, const char *words)
{
    const char *at = strstr(text, words);
    assert_that(at, "no \"%s\" in: %s", words, text);
    return strtod(at + strlen(words), NULL);
}

TEST(ground_behind_a_fence_is_an_island)
{
    begin_yard();
    add_box((cb_vec3){10, 1, 0}, (cb_vec3){0.2, 2, 30},
            ", 'name': 'fence', 'when': {'act': ['2']}");
    check("island", "nav", "");
    const cb_finding *island = assert_found("fence (box)", "scene.json:3", "act=2");
    assert_near(island->at.x, 10.7, 0.4);
    assert_near(strtod(island->message, NULL), 3.9 * 29, 25);
    assert_non_null(strstr(island->command, "path world --from"));
    assert_int_equal(check("island", "nav", ", 'island_area': 200"), 0);

    add("'type': 'link', 'from': [8, 0, 0], 'to': [12, 0, 0]");
    assert_int_equal(check("island", "nav", ""), 0);
}

TEST(a_kerb_that_is_too_high_makes_an_island_and_tops_and_gates_do_not)
{
    begin_yard();
    add_box((cb_vec3){-8, 3, -8}, (cb_vec3){9, 6, 9}, "");
    add_box((cb_vec3){-8, 0.35, 8}, (cb_vec3){6, 0.7, 6}, ", 'lod': 'hibernate'");
    add("'type': 'region', 'name': 'gate', 'size': [2, 4, 30], 'open': false");
    assert_int_equal(check("island", "nav", ""), 0);
    add_box((cb_vec3){12, 0.325, 0}, (cb_vec3){6, 0.65, 30}, ", 'name': 'pavement'");
    check("island", "nav", "");
    assert_found("pavement (box)", "scene.json:6", "");
}

// A wall right across the yard, through (x, 0, 0), with a gap there.
static void add_wall(double x, double yaw, double gap_m, double depth_m, const char *more)
{
    double sine, cosine;
    cb_sin_cos_degrees(yaw, &sine, &cosine);
    for (int side = -1; side <= 1; side += 2) {
        const double out_m = side * (15 + gap_m / 2);
        add("'type': 'box', 'name': 'wall', 'position': [%.6f, 1.5, %.6f], 'size': [%g, 3, 30], "
            "'yaw': %g%s",
            x + out_m * sine, out_m * cosine, depth_m, yaw, more);
    }
}

static bool can_cross(double x, double yaw)
{
    char from[64], to[64];
    double sine, cosine;
    cb_sin_cos_degrees(yaw, &sine, &cosine);
    snprintf(from, sizeof from, "%g,0,%g", x - 3 * cosine, 3 * sine);
    snprintf(to, sizeof to, "%g,0,%g", x + 3 * cosine, -3 * sine);
    const char *words[] = {"path", "world", "--from", from, "--to", to, NULL};
    return run_command(words, (command_files){0})->exit_code == 0;
}

TEST(every_closed_doorway_is_measured_and_the_advice_opens_it)
{
    uint64_t seed = 1;
    int closed = 0;
    for (int round = 0; round < 8; round++) {
        const double x = cb_random_below(&seed, 200) / 100.0 - 1;
        const double yaw = round % 3 == 0 ? 0 : cb_random_below(&seed, 180);
        const double gap_m = 1.21 + cb_random_below(&seed, 30) / 100.0;
        objects.size = 0;
        add_box((cb_vec3){0, -0.5, 0}, (cb_vec3){10, 1, 10}, "");
        add_wall(x, yaw, gap_m, 0.1 + cb_random_below(&seed, 130) / 100.0, "");
        const size_t count = check("doorway", "nav,collision", "");
        assert_that(count == !can_cross(x, yaw), "round %d has %zu findings", round, count);
        if (count > 0) {
            const cb_finding *door = results.findings.items;
            assert_near(number_after(door->message, "A gap of "), gap_m, 0.015);
            assert_true(cb_distance(door->at, (cb_vec3){x, 0, 0}) < 0.8);
            char finer[32];
            snprintf(finer, sizeof finer, ", 'cell_size': %g",
                     number_after(door->message, "cell_size to "));
            assert_int_equal(check("doorway", "nav,collision", finer), 0);
            assert_true(can_cross(x, yaw));
            closed++;
        }
    }
    assert_true(closed >= 4);
}

static size_t check_doorways(void)
{
    return check("doorway", "nav,collision", "");
}

TEST(a_doorway_has_its_state_and_is_no_error_if_there_is_a_long_way_round)
{
    begin_yard();
    add_wall(3, 0, 1.2, 0.3, ", 'when': {'act': ['2']}");
    check_doorways();
    assert_int_equal(results.findings.count, 1);
    assert_string_equal(results.findings.items->asset, "wall (box)");
    assert_string_equal(results.findings.items->states.items[0], "act=2");
    assert_int_equal(results.findings.items->severity, CB_SEVERITY_ERROR);

    add("'type': 'link', 'from': [1, 0, 13], 'to': [5, 0, 13], 'both_ways': true");
    assert_int_equal(check_doorways(), 1);
    assert_int_equal(results.findings.items->severity, CB_SEVERITY_WARNING);
    assert_int_equal(check("doorway", "nav,collision", ", 'doorway_detour': 40"), 0);
}

TEST(a_gap_that_something_else_closes_is_no_doorway)
{
    begin_yard();
    add_wall(3, 0, 0.95, 0.3, "");
    assert_int_equal(check_doorways(), 0);
    const struct {
        double y, height_m;
        const char *more;
    } bars[] = {{2, 0.8, ""},
                {0.3, 0.6, ""},
                {1, 2, ", 'affects': ['nav']"},
                {0, 0.1, ", 'material': 'lava'"}};
    for (size_t i = 0; i < CB_COUNT_OF(bars); i++) {
        begin_yard();
        add_wall(3, 0, 1.2, 0.3, "");
        add_box((cb_vec3){3, bars[i].y, 0}, (cb_vec3){0.3, bars[i].height_m, 1.2}, bars[i].more);
        assert_that(check_doorways() == 0, "bar %zu: %s", i, results.findings.items->message);
    }
}

// An upright square metre of 800 triangles.
static void write_relief(void)
{
    cb_writer text = {0};
    for (int row = 0; row <= 20; row++) {
        for (int column = 0; column <= 20; column++) {
            const int corner = row * 21 + column + 1;
            cb_writer_format(&text, "v %g %g %g\n", column / 20.0, row / 20.0, corner % 5 / 200.0);
            if (row > 0 && column > 0) {
                cb_writer_format(&text, "f %d %d %d %d\n", corner - 22, corner - 21, corner,
                                 corner - 1);
            }
        }
    }
    write_text("relief.obj", (const char *)text.data);
    cb_writer_free(&text);
}

TEST(a_mesh_is_too_detailed_unless_some_placing_is_large_and_near)
{
    const char *limits = ", 'triangle_allowance': 500, 'far_triangles': 500";
    write_relief();
    begin_yard();
    add("'type': 'mesh', 'file': 'relief.obj', 'scale': 0.1, 'when': {'act': ['2']}");
    assert_int_equal(check("detail", "nav", ""), 0);
    check("detail", "nav", limits);
    assert_non_null(
        strstr(assert_found("relief.obj", "scene.json:3", "act=2")->message, "800 tri"));

    begin_yard();
    add("'type': 'mesh', 'file': 'relief.obj', 'position': [0, 90, 0]");
    check("detail", "nav", limits);
    assert_near(number_after(assert_found("relief.obj", "scene.json:3", "")->message, "reached, "),
                88, 1);
    add("'type': 'mesh', 'file': 'relief.obj', 'position': [0, 9, 0]");
    assert_int_equal(check("detail", "nav", limits), 0);
}

TEST(what_is_over_budget_names_its_largest_asset)
{
    write_relief();
    objects.size = 0;
    add_box((cb_vec3){8, -0.5, 8}, (cb_vec3){10, 1, 10}, "");
    add("'type': 'mesh', 'file': 'relief.obj', 'position': [8, 0, 8], 'scale': 3");
    assert_int_equal(check("budget", "art", ""), 0);
    check("budget", "art", ", 'base_budget_mb': 0.001");
    const cb_finding *tile = assert_found("relief.obj", "scene.json:3", "");
    assert_string_equal(tile->subject, "base data of tile (0, 0)");
    assert_non_null(strstr(tile->command, "sizes world"));
    citybake(1, "sizes", "world");

    check("budget", "art", ", 'disc_budget_mb': 0.001");
    const double said_mb =
        number_after(assert_found("relief.obj", "scene.json:3", "")->message, "takes ");
    assert_near(said_mb * 1e6, json_number(citybake(1, "sizes", "world", "--json")->json, "bytes"),
                20);
    assert_int_equal(check("budget", "impostors", ", 'background_budget_mb': 0"), 1);
    citybake(1, "check", "world");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(ground_behind_a_fence_is_an_island),
        scratch_test(a_kerb_that_is_too_high_makes_an_island_and_tops_and_gates_do_not),
        scratch_test(every_closed_doorway_is_measured_and_the_advice_opens_it),
        scratch_test(a_doorway_has_its_state_and_is_no_error_if_there_is_a_long_way_round),
        scratch_test(a_gap_that_something_else_closes_is_no_doorway),
        scratch_test(a_mesh_is_too_detailed_unless_some_placing_is_large_and_near),
        scratch_test(what_is_over_budget_names_its_largest_asset),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    cb_check_results_free(&results);
    cb_writer_free(&objects);
    return failed;
}

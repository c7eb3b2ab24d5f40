#include "base/random.h"
#include "builders/pipeline/plan.h"
#include "tests/support/probe.h"

#define TILE_M 128.0

static void load(const char *path, cb_scene *scene)
{
    cb_error error;
    *scene = (cb_scene){0};
    assert_ok(cb_scene_load(path, &(cb_scene_options){0}, scene, &error), error);
}

static cb_bins fill(const cb_scene *scene, double reach_m, const cb_area *area)
{
    cb_bins bins = {0};
    cb_error error;
    assert_ok(cb_bins_fill(&(cb_bins_def){scene, CB_AFFECTS_NAV, reach_m, area, NULL, NULL,
                                          CB_BACKDROP_UNSEEN},
                           &bins, &error),
              error);
    return bins;
}

// The reference: two convex shapes meet unless the normal of some edge separates them.
static bool triangle_meets_square(const cb_vec3 corners[3], cb_vec3 centre, double half_side)
{
    cb_vec3 axes[5] = {{1, 0, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        axes[2 + i] = cb_cross(cb_sub(corners[(i + 1) % 3], corners[i]), (cb_vec3){0, 1, 0});
    }
    for (int i = 0; i < 5; i++) {
        double low = INFINITY, high = -INFINITY;
        for (int corner = 0; corner < 3; corner++) {
            const double along = cb_dot(cb_sub(corners[corner], centre), axes[i]);
            low = fmin(low, along);
            high = fmax(high, along);
        }
        const double radius = half_side * (fabs(axes[i].x) + fabs(axes[i].z));
        if (low > radius || high < -radius) {
            return false;
        }
    }
    return true;
}

static int times_listed(const cb_bins *bins, int x, int z, uint32_t triangle)
{
    int times = 0;
    for (const cb_bin *bin = bins->items; bin < bins->items + bins->count; bin++) {
        const cb_part *part = &bin->parts.items[0];
        for (uint32_t i = 0; bin->tile_x == x && bin->tile_z == z && i < part->triangle_count;
             i++) {
            times += part->triangles[i] == triangle;
        }
    }
    return times;
}

// Broad triangles, slivers and upright walls in turn.
static void write_random_mesh(uint64_t seed)
{
    cb_writer text = {0};
    for (int i = 0; i < 60; i++) {
        double at[6];
        for (int k = 0; k < 6; k++) {
            at[k] = cb_random_between(&seed, -600, 600);
        }
        if (i % 3 != 0) {
            at[4] = at[2] + (i % 3 == 1 ? 0.01 : 0);
            at[5] = at[3];
        }
        cb_writer_format(&text, "v %.6f 0 %.6f\nv %.6f 1 %.6f\nv %.6f 9 %.6f\nf -3 -2 -1\n", at[0],
                         at[1], at[2], at[3], at[4], at[5]);
    }
    write_bytes("mesh.obj", text.data, text.size);
    cb_writer_free(&text);
}

TEST(a_sliced_triangle_goes_to_exactly_the_tiles_that_it_reaches)
{
    const double reaches_m[] = {0, 1.25, 150};
    for (size_t round = 0; round < CB_COUNT_OF(reaches_m); round++) {
        cb_scene scene;
        write_random_mesh(round);
        load("mesh.obj", &scene);
        cb_bins bins = fill(&scene, reaches_m[round], NULL);
        cb_face_cursor cursor = cb_face_cursor_of(&scene, &scene.instances.items[0]);
        assert_true(cursor.mesh->mesh.triangles.count >= 60);
        for (uint32_t triangle = 0; triangle < cursor.mesh->mesh.triangles.count; triangle++) {
            cb_face face;
            const bool exists = cb_face_at(&cursor, triangle, &face);
            for (int tile = 0; tile < 16 * 16; tile++) {
                const int x = tile % 16 - 8, z = tile / 16 - 8;
                const cb_vec3 centre = {(x + 0.5) * TILE_M, 0, (z + 0.5) * TILE_M};
                assert_int_equal(times_listed(&bins, x, z, triangle),
                                 exists && triangle_meets_square(face.corners, centre,
                                                                 TILE_M / 2 + reaches_m[round]));
            }
        }
        cb_bins_free(&bins);
        cb_scene_free(&scene);
    }
}

TEST(small_objects_stay_whole_and_only_reached_tiles_exist)
{
    write_scene("scene.json",
                "{'version': 1, 'states': {'act': ['1', '2']}, 'objects': ["
                "{'type': 'box', 'position': [126, 0, 64], 'size': [2, 2, 2]},"
                "{'type': 'box', 'position': [-640064, 0, 64], 'size': [2, 2, 2]},"
                "{'type': 'box', 'position': [900, 0, 64], 'size': [2, 2, 2], 'affects': ['art']},"
                "{'type': 'box', 'position': [600, 0, 64], 'size': [2, 2, 2],"
                " 'when': {'act': ['2']}}]}");
    cb_scene scene;
    load("scene.json", &scene);
    cb_bins near = fill(&scene, 0.5, NULL), far = fill(&scene, 1.5, NULL);
    assert_int_equal(near.count, 3);
    assert_int_equal(near.items[0].tile_x, -5001);
    assert_null(near.items[1].parts.items[0].triangles);
    assert_int_equal(far.count, 4);
    assert_int_equal(far.items[2].tile_x, 1);
    cb_bins_free(&near);
    cb_bins_free(&far);
    cb_scene_free(&scene);
}

TEST(a_tile_deep_inside_a_floorless_shell_sees_its_lid)
{
    write_text("shell.obj", "v 0 0 0\nv 0 0 600\nv 600 0 600\nv 600 0 0\nv 0 50 0\nv 0 50 600\n"
                            "v 600 50 600\nv 600 50 0\nf 5 6 7 8\n"
                            "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
    cb_scene scene;
    load("shell.obj", &scene);
    cb_bins bins = fill(&scene, 1, &(cb_area){256, 256, 384, 384});
    assert_int_equal(bins.count, 1);
    const cb_part *part = &bins.items[0].parts.items[0];
    cb_face_cursor cursor = cb_face_cursor_of(&scene, part->instance);
    int lids = 0;
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        cb_face face;
        assert_true(cb_face_at(&cursor, part->triangles[i], &face));
        lids += face.is_lid;
    }
    assert_true(lids > 0);
    cb_bins_free(&bins);
    cb_scene_free(&scene);
}

// One tile holds as many triangles as the other 24 together.
static void write_lopsided_scene(void)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{'version': 1, 'objects': [");
    for (int i = 0; i < 4800; i++) {
        cb_writer_format(&text, "%s{'type': 'box', 'position': [%d, 0, 64], 'size': [1, 1, 1]}",
                         i > 0 ? "," : "", 64 + (i < 2400 ? 128 * (1 + i % 24) : 0));
    }
    cb_writer_format(&text, "]}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
}

TEST(shards_share_by_cost_and_together_leave_nothing)
{
    write_lopsided_scene();
    cb_build_def def = {.cache = "cache", .shard = 2, .shard_count = 2};
    const uint64_t second = probe_build(def)->units_run;
    def.shard = 1;
    const uint64_t first = probe_build(def)->units_run;
    assert_int_equal(first + second, 25);
    assert_true(first < second / 2);
    assert_false(path_exists("world"));

    def.shard = def.shard_count = 1000;
    assert_int_equal(probe_build(def)->units_cached, 0);
    assert_int_equal(probe_build((cb_build_def){.cache = "cache"})->units_run, 0);
    probe_build((cb_build_def){.output = "cold"});
    assert_int_equal(folder_digest("world"), folder_digest("cold"));
}

TEST(planning_alone_counts_and_writes_nothing)
{
    write_lopsided_scene();
    const cb_build_report *report =
        probe_build((cb_build_def){.cache = "cache", .plan_only = true});
    assert_int_equal(report->units_missing, 25);
    assert_false(path_exists("world") || path_exists("cache"));
}

TEST(only_adds_what_a_builder_needs)
{
    const cb_builder a = {.name = "apples"}, b = {.name = "bread", .needs = "cheese"};
    const cb_builder c = {.name = "cheese", .needs = "apples,bread"}, d = {.name = "dates"};
    const cb_builder *const table[] = {&a, &b, &c, &d, NULL};
    cb_builder_choice choice;
    cb_error error;
    assert_ok(cb_builders_choose(table, "bread", &choice, &error), error);
    assert_int_equal(choice.count, 3);
    assert_ok(cb_builders_choose(table, "dates, apples,dates", &choice, &error), error);
    assert_true(choice.count == 2 && choice.items[0] == &a && choice.items[1] == &d);

    assert_int_equal(cb_builders_choose(table, "apples,braed", &choice, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "did you mean \"bread\"");
    assert_int_equal(cb_builders_choose(table, ",", &choice, &error), CB_ERR_ARGUMENT);
}

TEST(a_reach_over_too_many_tiles_is_refused)
{
    write_scene("scene.json", "{'version': 1, 'objects': [{'type': 'box', 'name': 'seed',"
                              " 'size': [1, 1, 1]}]}");
    cb_scene scene;
    cb_bins bins = {0};
    cb_error error;
    load("scene.json", &scene);
    assert_int_equal(cb_bins_fill(&(cb_bins_def){&scene, CB_AFFECTS_NAV, 1e7, NULL, NULL, NULL,
                                                 CB_BACKDROP_UNSEEN},
                                  &bins, &error),
                     CB_ERR_INPUT);
    assert_contains(error.message, "seed");
    cb_bins_free(&bins);
    cb_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_sliced_triangle_goes_to_exactly_the_tiles_that_it_reaches),
        scratch_test(small_objects_stay_whole_and_only_reached_tiles_exist),
        scratch_test(a_tile_deep_inside_a_floorless_shell_sees_its_lid),
        scratch_test(shards_share_by_cost_and_together_leave_nothing),
        scratch_test(planning_alone_counts_and_writes_nothing),
        cmocka_unit_test(only_adds_what_a_builder_needs),
        scratch_test(a_reach_over_too_many_tiles_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

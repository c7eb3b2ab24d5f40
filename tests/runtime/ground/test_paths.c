#include "runtime/ground/search.h"
#include "tests/runtime/ground/field.h"

static void assert_path_is_clear(const field_def *def, const cb_nav_path *path)
{
    for (uint32_t i = 1; i < path->count; i++) {
        assert_true(field_is_clear(def, path->points[i - 1], path->points[i]));
    }
}

TEST(paths_are_as_short_as_a_visibility_graph_says)
{
    for (uint64_t seed = 1; seed <= 40; seed++) {
        field_def def = {4, 4, 12, .fine = seed % 2, .seed = seed, .storeys = 2, .storey_gap = 25};
        field_scatter(&def, 5 * (int)seed);
        field *f = field_make(&def);
        uint64_t random = seed;
        for (int i = 0; i < 100; i++) {
            const cb_vec3 from = field_pick(&def, &random), to = field_pick(&def, &random);
            assert_int_equal(field_path(f, from, to), CB_OK);
            assert_near(f->path.length_m, field_shortest(&def, from, to), 0.005);
            assert_near(f->path.cost, f->path.length_m, 1e-6);
            assert_near(cb_distance(f->points[0], from), 0, 1e-9);
            assert_near(cb_distance(f->points[f->path.count - 1], to), 0, 1e-9);
            assert_path_is_clear(&def, &f->path);
            for (uint32_t k = 2; k < f->path.count; k++) {
                const cb_vec3 *p = &f->points[k - 2];
                assert_true(cb_length(cb_triangle_normal(p[0], p[1], p[2])) > 0);
            }
        }
        field_free(f);
    }
}

TEST(open_ground_gives_two_points_however_far_from_zero)
{
    for (int fine = 0; fine < 2; fine++) {
        const field_def def = {5, 5, 8, .first_tile = -1000000, .fine = fine};
        const cb_vec3 corner = {-8e6, 0, -8e6};
        field *f = field_make(&def);
        uint64_t random = 1;
        for (int i = 0; i < 1000; i++) {
            const cb_vec3 from = cb_add(corner, field_pick(&def, &random));
            const cb_vec3 to = i % 100 ? cb_add(corner, field_pick(&def, &random)) : from;
            assert_int_equal(field_path(f, from, to), CB_OK);
            assert_int_equal(f->path.count, 2);
            assert_near(f->path.length_m, cb_distance(from, to), 1e-6);
        }
        field_free(f);
    }
}

// The cheapest way over a strip 8 m wide from 10 m before it to 10 m after, and `along_m` along it.
static double cheapest_crossing(double cost, double along_m)
{
    double least = INFINITY;
    for (int i = 0; i <= 10000; i++) {
        const double on_strip_m = along_m * i / 10000;
        least = fmin(least, cost * hypot(8, on_strip_m) + hypot(20, along_m - on_strip_m));
    }
    return least;
}

TEST(a_road_is_crossed_at_the_cheapest_angle)
{
    const double costs[] = {0.25, 0.9, 1.5, 2, 10, 1000};
    for (uint64_t seed = 0; seed < 8; seed++) {
        const field_def def = {
            2, 4, 20, .seed = seed, .shape_count = 1, .shapes = {{16, 0, 24, 80, .road = true}}};
        field *f = field_make(&def);
        for (size_t i = 0; i < CB_COUNT_OF(costs); i++) {
            assert_int_equal(cb_nav_set_area_cost(f->query, "road", costs[i]), CB_OK);
            assert_int_equal(field_path(f, (cb_vec3){6, 0, 10}, (cb_vec3){34, 0, 61}), CB_OK);
            assert_near(f->path.cost / cheapest_crossing(costs[i], 51), 1.0025, 0.00251);
            assert_in_range(f->path.count, 4, 5);
        }
        field_free(f);
    }
}

TEST(dear_ground_is_walked_round_and_forbidden_ground_is_a_wall)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        field_def holes = {4, 4, 12, .fine = seed % 2, .seed = seed};
        field_scatter(&holes, 60);
        field_def def = holes;
        for (int i = 0; i < def.shape_count; i++) {
            def.shapes[i].road = i % 3 != 0;
        }
        field *f = field_make(&def);
        uint64_t random = seed;
        for (int i = 0; i < 60; i++) {
            const cb_vec3 from = field_pick(&holes, &random), to = field_pick(&holes, &random);
            cb_nav_set_area_cost(f->query, "road", i % 2 ? INFINITY : 1e6);
            assert_int_equal(field_path(f, from, to), CB_OK);
            assert_path_is_clear(&holes, &f->path);
            assert_near(f->path.length_m, field_shortest(&holes, from, to), 0.005);
        }
        field_free(f);
    }
}

TEST(a_goal_that_is_cut_off_is_unreachable_on_any_budget)
{
    const field_def def = {4,
                           4,
                           16,
                           .fine = true,
                           .storeys = 2,
                           .storey_gap = 30,
                           .shape_count = 1,
                           .shapes = {{50, 0, 54, 64, .road = true}}};
    const cb_vec3 from = {1, 0, 1}, beyond = {60, 0, 60};
    field *f = field_make(&def);
    cb_nav_query_destroy(f->query);
    const cb_nav_query_def small = {sizeof small, .max_nodes = 64};
    assert_int_equal(cb_ground_query_create(f->ground, &small, &f->query, NULL), CB_OK);
    assert_int_equal(field_path(f, from, (cb_vec3){2, 0, 2}), CB_OK);
    assert_int_equal(field_path(f, from, beyond), CB_OUT_OF_BUDGET);
    assert_int_equal(field_path(f, from, (cb_vec3){60, 3, 60}), CB_UNREACHABLE);
    assert_int_equal(field_path(f, from, (cb_vec3){60, 30, 60}), CB_OFF_MESH);
    assert_int_equal(cb_nav_set_area_cost(f->query, "road", INFINITY), CB_OK);
    assert_int_equal(field_path(f, from, beyond), CB_UNREACHABLE);
    assert_int_equal(f->path.count, 0);
    field_free(f);
}

static int ridge(int x, int z)
{
    (void)z;
    return 8 * CB_MAX(0, 10 - abs(x - 20));
}

static int kerb(int x, int z)
{
    (void)z;
    return x > 20 ? 2 : 0;
}

static void follow_ground(field *f)
{
    const cb_nav_query_def def = {.struct_size = sizeof def, .flags = CB_NAV_FOLLOW_GROUND};
    cb_nav_query_destroy(f->query);
    assert_int_equal(cb_ground_query_create(f->ground, &def, &f->query, NULL), CB_OK);
}

TEST(a_path_follows_a_hill_if_asked_but_has_no_corner_at_a_kerb)
{
    field *f = field_make(&(field_def){5, 1, 8, .fine = true, .height = ridge});
    assert_int_equal(field_path(f, (cb_vec3){0, 0, 3.5}, (cb_vec3){40, 0, 3.5}), CB_OK);
    assert_int_equal(f->path.count, 2);
    follow_ground(f);
    assert_int_equal(field_path(f, (cb_vec3){0, 0, 3.5}, (cb_vec3){40, 0, 3.5}), CB_OK);
    assert_int_equal(f->path.count, 5);
    assert_near(f->points[2].y, 8, 1e-4);
    assert_near(f->path.length_m, 20 + 2 * hypot(10, 8), 1e-3);
    field_free(f);
    f = field_make(&(field_def){5, 1, 8, .fine = true, .height = kerb});
    follow_ground(f);
    assert_int_equal(field_path(f, (cb_vec3){0, 0, 3.5}, (cb_vec3){40, 0, 3.5}), CB_OK);
    assert_int_equal(f->path.count, 2);
    field_free(f);
}

TEST(a_short_buffer_learns_the_size_that_is_enough)
{
    field *f = field_make(&(field_def){1, 1, 16, .shape_count = 1, .shapes = {{6, 2, 10, 14}}});
    const cb_vec3 from = {1, 0, 7}, to = {15, 0, 7};
    cb_nav_path path = {.struct_size = sizeof path};
    assert_int_equal(cb_nav_find_path(f->query, from, to, &path), CB_ERR_NO_ROOM);
    assert_int_equal(path.count, 4);
    cb_vec3 points[4];
    path.points = points;
    path.capacity = 4;
    assert_int_equal(cb_nav_find_path(f->query, from, to, &path), CB_OK);
    assert_near(path.length_m, 4 + 2 * hypot(5, 5), 1e-9);
    field_free(f);
}

TEST(one_search_reaches_many_targets_without_leaving_its_tile)
{
    field_def def = {1, 1, 40, .seed = 3};
    field_scatter(&def, 50);
    def.tiles_x = 2;
    field *f = field_make(&def);
    def.tiles_x = 1;
    enum { COUNT = 30 };
    cb_vec3 points[COUNT];
    cb_search_target targets[COUNT];
    uint64_t random = 1;
    for (int i = 0; i < COUNT; i++) {
        const cb_vec3 at = i == COUNT - 1 ? (cb_vec3){50, 0, 5} : field_pick(&def, &random);
        assert_int_equal(cb_query_snap(f->query, at, &points[i], &targets[i].place), CB_OK);
    }
    const cb_search_task task = {targets[0].place, targets, COUNT, .within = f->tiles[0]};
    assert_int_equal(cb_search_run(f->query, &task), CB_OK);
    for (int i = 0; i < COUNT - 1; i++) {
        assert_near(targets[i].cost, field_shortest(&def, points[0], points[i]), 0.005);
    }
    assert_null(targets[COUNT - 1].last);
    field_free(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_as_short_as_a_visibility_graph_says),
        cmocka_unit_test(open_ground_gives_two_points_however_far_from_zero),
        cmocka_unit_test(a_road_is_crossed_at_the_cheapest_angle),
        cmocka_unit_test(dear_ground_is_walked_round_and_forbidden_ground_is_a_wall),
        cmocka_unit_test(a_goal_that_is_cut_off_is_unreachable_on_any_budget),
        cmocka_unit_test(a_path_follows_a_hill_if_asked_but_has_no_corner_at_a_kerb),
        cmocka_unit_test(a_short_buffer_learns_the_size_that_is_enough),
        cmocka_unit_test(one_search_reaches_many_targets_without_leaving_its_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

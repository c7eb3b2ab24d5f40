// Nearest points, rays and random points.
#include "tests/runtime/ground/field.h"

static int slope(int x, int z)
{
    (void)z;
    return 10 * x;
}

TEST(the_nearest_point_on_a_slope_is_not_the_one_below)
{
    field *f = field_make(&(field_def){3, 3, 8, .height = slope});
    uint64_t random = 1;
    for (int i = 0; i < 500; i++) {
        cb_vec3 at, found;
        at.x = cb_random_between(&random, -40, 60);
        at.y = cb_random_between(&random, -40, 60);
        at.z = cb_random_between(&random, -40, 60);
        const double up = CB_CLAMP((at.x + at.y) / 2, 0, 24);
        const cb_vec3 wanted = {up, up, CB_CLAMP(at.z, 0, 24)};
        const double distance_m = cb_distance(at, wanted);
        const double within_m = i % 2 ? INFINITY : distance_m + 1e-6;
        assert_int_equal(cb_nav_find_nearest(f->query, at, within_m, &found), CB_OK);
        assert_near(cb_distance(found, wanted), 0, 1e-5);
        assert_int_equal(cb_nav_find_nearest(f->query, at, 0.999 * distance_m, &found),
                         CB_OFF_MESH);
    }
    field_free(f);
}

TEST(every_storey_is_found_at_its_own_height)
{
    // The first has more polygons than one Detour piece holds, and the second more height.
    const field_def defs[] = {{2, 1, 12, .fine = true, .storeys = 100, .storey_gap = 30},
                              {2, 1, 12, .storeys = 3, .storey_gap = 1000000}};
    for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
        field *f = field_make(&defs[i]);
        for (int storey = 0; storey < defs[i].storeys; storey++) {
            const double y = storey * defs[i].storey_gap * 0.1;
            const cb_vec3 at = {3.3337, y + 1.4, 7.1234};
            cb_vec3 found;
            assert_int_equal(cb_nav_find_nearest(f->query, at, 2, &found), CB_OK);
            assert_true(found.x == at.x && found.z == at.z);
            assert_near(found.y, y, 1e-9);
            assert_int_equal(field_path(f, at, (cb_vec3){20, y, 1}), CB_OK);
            assert_int_equal(field_path(f, at, (cb_vec3){20, 0, 1}),
                             storey ? CB_UNREACHABLE : CB_OK);
        }
        field_free(f);
    }
}

TEST(a_ray_stops_at_the_first_wall_and_nowhere_else)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        field_def def = {4, 4, 8, .fine = seed % 2, .seed = seed};
        field_scatter(&def, 12);
        field *f = field_make(&def);
        uint64_t random = seed;
        for (int i = 0; i < 300; i++) {
            const cb_vec3 from = field_pick(&def, &random);
            cb_vec3 to = field_pick(&def, &random);
            to.x = i % 4 ? to.x : from.x;
            cb_nav_hit hit = {.struct_size = sizeof hit};
            assert_int_equal(cb_nav_cast_ray(f->query, from, to, &hit), CB_OK);
            assert_near(cb_distance(hit.point, cb_lerp(from, to, hit.fraction)), 0, 0.005);
            assert_true(field_is_clear(&def, from, hit.point));
            if (hit.blocked) {
                assert_false(field_shortest(&def, from, to) == cb_distance(from, to));
                assert_near(cb_length(hit.normal), 1, 1e-9);
                assert_true(cb_dot(hit.normal, cb_sub(to, from)) < 0);
            } else {
                assert_true(hit.fraction == 1);
            }
        }
        field_free(f);
    }
}

TEST(a_ray_climbs_with_the_mesh_and_stops_at_forbidden_ground)
{
    field *f = field_make(&(field_def){3, 1, 8, .height = slope, .shape_count = 1,
                                       .shapes = {{18, 0, 20, 8, .road = true}}});
    const cb_vec3 from = {2, 2, 3}, to = {1e9, NAN, 3};
    cb_nav_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_nav_cast_ray(f->query, from, to, &hit), CB_OK);
    assert_near(cb_distance(hit.point, ((cb_vec3){24, 24, 3})), 0, 1e-4);
    cb_nav_set_area_cost(f->query, "road", INFINITY);
    assert_int_equal(cb_nav_cast_ray(f->query, from, to, &hit), CB_OK);
    assert_near(cb_distance(hit.point, ((cb_vec3){18, 18, 3})), 0, 1e-4);
    assert_true(hit.blocked && hit.normal.x == -1);
    field_free(f);
}

TEST(random_points_are_uniform_and_stay_on_their_side_of_a_wall)
{
    // The wall leaves the half of the circle that lies west of its centre.
    enum { RINGS = 5, SECTORS = 10, EACH = 400 };
    field *f = field_make(&(field_def){4, 4, 10, .shape_count = 1, .shapes = {{21, 2, 22, 38}}});
    const cb_vec3 centre = {21, 0, 19};
    int counts[RINGS * SECTORS] = {0};
    uint64_t seed = 1;
    for (int i = 0; i < RINGS * SECTORS * EACH; i++) {
        cb_vec3 p;
        assert_int_equal(cb_nav_find_random_point(f->query, centre, 12, &seed, &p), CB_OK);
        p = cb_sub(p, centre);
        assert_that(cb_length(p) < 12 && p.x < 0, "(%g, %g) is out of reach", p.x, p.z);
        counts[(int)(cb_dot(p, p) / 144 * RINGS) * SECTORS +
               (int)(atan2(-p.x, p.z) / CB_PI * SECTORS)]++;
    }
    double chi_square = 0;
    for (int i = 0; i < RINGS * SECTORS; i++) {
        chi_square += (double)(counts[i] - EACH) * (counts[i] - EACH) / EACH;
    }
    assert_that(chi_square < 85.4, "chi-square is %g, past p = 0.001 at 49 degrees", chi_square);
    field_free(f);
}

TEST(a_random_point_takes_any_radius)
{
    field *f = field_make(&(field_def){2, 2, 8, .height = slope});
    const double radii[] = {0, 1e-9, 0.1, 1e300, INFINITY};
    const cb_vec3 centre = {5.3, 6, 8};
    uint64_t seed = 1;
    cb_vec3 p;
    for (size_t i = 0; i < CB_COUNT_OF(radii); i++) {
        assert_int_equal(cb_nav_find_random_point(f->query, centre, radii[i], &seed, &p), CB_OK);
        assert_true(hypot(p.x - centre.x, p.z - centre.z) <= radii[i]);
        assert_near(p.y, p.x, 1e-4);
    }
    const cb_vec3 outside = {-1, 0, 4};
    assert_int_equal(cb_nav_find_random_point(f->query, outside, 0.5, &seed, &p), CB_OFF_MESH);
    field_free(f);
}

TEST(absurd_arguments_are_refused)
{
    field *f = field_make(&(field_def){1, 1, 8, .seed = 1});
    const cb_vec3 good = {1, 0, 1}, bad[] = {{NAN, 0, 0}, {0, 0, -INFINITY}, {1e300, 0, 0}};
    cb_nav_hit hit = {.struct_size = sizeof hit};
    uint64_t seed = 0;
    cb_vec3 p;
    for (size_t i = 0; i < CB_COUNT_OF(bad); i++) {
        assert_int_equal(cb_nav_find_nearest(f->query, bad[i], 1, &p), CB_ERR_ARGUMENT);
        assert_int_equal(field_path(f, good, bad[i]), CB_ERR_ARGUMENT);
        assert_int_equal(field_path(f, bad[i], good), CB_ERR_ARGUMENT);
        assert_int_equal(cb_nav_cast_ray(f->query, good, bad[i], &hit), CB_ERR_ARGUMENT);
        assert_int_equal(cb_nav_find_random_point(f->query, bad[i], 1, &seed, &p), CB_ERR_ARGUMENT);
    }
    const cb_vec3 far_off = {1e12, -1e12, 1e12};
    assert_int_equal(field_path(f, good, far_off), CB_OFF_MESH);
    assert_int_equal(cb_nav_find_nearest(f->query, far_off, INFINITY, &p), CB_OK);
    assert_int_equal(cb_nav_find_nearest(f->query, good, NAN, &p), CB_ERR_ARGUMENT);
    assert_int_equal(cb_nav_find_random_point(f->query, good, -1, &seed, &p), CB_ERR_ARGUMENT);
    assert_int_equal(cb_nav_find_path(f->query, good, good, &(cb_nav_path){0}), CB_ERR_ARGUMENT);
    assert_int_equal(cb_nav_set_area_cost(f->query, NULL, 0), CB_ERR_ARGUMENT);
    assert_int_equal(cb_nav_set_area_cost(f->query, "lava", 2), CB_NOT_FOUND);
    assert_int_equal(cb_nav_set_area_cost(f->query, NULL, INFINITY), CB_OK);
    assert_int_equal(cb_nav_find_nearest(f->query, good, INFINITY, &p), CB_OFF_MESH);
    const cb_nav_query_def def = {sizeof def, .agent = "giant"};
    cb_nav_query *query;
    cb_error error;
    assert_int_equal(cb_ground_query_create(f->ground, &def, &query, &error), CB_NOT_FOUND);
    assert_contains(error.message, "giant");
    field_free(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_point_on_a_slope_is_not_the_one_below),
        cmocka_unit_test(every_storey_is_found_at_its_own_height),
        cmocka_unit_test(a_ray_stops_at_the_first_wall_and_nowhere_else),
        cmocka_unit_test(a_ray_climbs_with_the_mesh_and_stops_at_forbidden_ground),
        cmocka_unit_test(random_points_are_uniform_and_stay_on_their_side_of_a_wall),
        cmocka_unit_test(a_random_point_takes_any_radius),
        cmocka_unit_test(absurd_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

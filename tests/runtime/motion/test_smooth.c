#include "runtime/motion/clearance.h"
#include "runtime/motion/curve.h"
#include "runtime/motion/turn.h"
#include "tests/runtime/motion/sky.h"
#include "tests/support/poses.h"

#define PEBBLE "{'type': 'box', 'size': [1, 1, 1], 'position': [-400, 1, -400]}"

static cb_vec3 leaving(const cb_curve *curve)
{
    return cb_sub(curve->points[1], curve->points[0]);
}

// The sharpest change of direction from one curve to the next, which must join exactly.
static double worst_joint(const sky_path *path)
{
    double worst = 0;
    for (uint32_t i = 1; i < path->result.curve_count; i++) {
        const cb_vec3 *last = path->curves[i - 1].points;
        assert_near(cb_distance(last[3], path->curves[i].points[0]), 0, 0);
        worst = fmax(worst, degrees_between(cb_sub(last[3], last[2]), leaving(&path->curves[i])));
    }
    return worst;
}

TEST(angles_match_libm)
{
    for (int i = -1799; i < 1800; i += 7) {
        const double radians = i * CB_PI / 1800;
        assert_near(cb_atan2_degrees(3 * sin(radians), 3 * cos(radians)), i / 10.0, 1e-12);
    }
}

TEST(a_path_leaves_along_any_heading)
{
    cb_world *world = sky_bake(PEBBLE);
    cb_air_query *query = sky_query(world, "bird");
    const cb_vec3 ends[] = {{0, 60, 0}, {0, 60, 200}};
    for (int yaw = -180; yaw <= 180; yaw += 15) {
        for (int pitch = -90; pitch <= 90; pitch += 45) {
            const cb_vec3 heading = cb_angles_direction((cb_angles){yaw, pitch});
            const sky_path path =
                sky_smooth(query, (cb_air_smooth_def){.heading = heading}, ends, 2);
            const cb_curve *last = &path.curves[path.result.curve_count - 1];
            assert_int_equal(path.result.start, CB_FIT_WIDE);
            assert_near(degrees_between(leaving(&path.curves[0]), heading), 0, 1e-6);
            assert_near(worst_joint(&path), 0, 1e-6);
            assert_near(cb_distance(path.curves[0].points[0], ends[0]), 0, 0);
            assert_near(cb_distance(cb_curve_point(last, 1), ends[1]), 0, 0);
            for (uint32_t i = 0; i < path.result.curve_count; i++) {
                assert_true(cb_curve_curvature(&path.curves[i]) < 1.05 / 16);
            }
            if (abs(yaw) == 180 && pitch == 0) {
                // A circle of 16 m, and then its tangent to the goal.
                const double turn = CB_PI + 2 * atan(16.0 / 200);
                assert_near(path.result.length_m, 16 * turn + 200, 0.1);
            }
        }
    }
    cb_air_query_destroy(query);
    cb_world_close(world);
}

static double control_distance(cb_air_query *query, double yaw, double length_m)
{
    const cb_vec3 ends[] = {{0, 60, 0}, {0, 60, length_m}};
    const cb_air_smooth_def def = {.heading = cb_angles_direction((cb_angles){yaw, 0})};
    const sky_path path = sky_smooth(query, def, ends, 2);
    return cb_length(leaving(&path.curves[0]));
}

TEST(control_distance_grows_with_angle_and_length)
{
    cb_world *world = sky_bake(PEBBLE);
    cb_air_query *query = sky_query(world, "bird");
    assert_true(control_distance(query, 60, 40) > 1.9 * control_distance(query, 30, 40));
    assert_near(control_distance(query, 60, 40), 2 * control_distance(query, 60, 20), 1e-9);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

TEST(a_blocked_curve_gives_way_to_a_tighter_one_and_then_to_the_line)
{
    // With the bird's radius, the wall closes the voxels from x = 19.
    cb_world *world = sky_bake("{'type': 'box', 'size': [2, 40, 100], 'position': [21, 30, 0]}");
    cb_air_query *query = sky_query(world, "bird");
    const double gaps_m[] = {17, 9, 0.1};
    for (int fit = CB_FIT_WIDE; fit <= CB_FIT_STRAIGHT; fit++) {
        const cb_vec3 ends[] = {{19 - gaps_m[fit], 30, 0}, {19 - gaps_m[fit], 30, 200}};
        const sky_path path = sky_smooth(query, (cb_air_smooth_def){.heading = {1, 0, 0}}, ends, 2);
        assert_int_equal(path.result.start, fit);
        assert_int_equal(path.result.curve_count, fit == CB_FIT_STRAIGHT ? 1 : 2);
    }
    cb_air_query_destroy(query);
    cb_world_close(world);
}

TEST(taut_corners_are_rounded_on_the_outside)
{
    cb_world *world = sky_bake("{'type': 'box', 'size': [60, 60, 60], 'position': [0, 30, 0]}");
    cb_air_query *query = sky_query(world, "bird");
    const cb_vec3 corners[] = {{-31.01, 30, -10},  {-31.01, 30, 0},    {-31.01, 30, 31.01},
                               {31.01, 30, 31.01}, {31.01, 30, 31.01}, {31.01, 30, -10}};
    const sky_path path = sky_smooth(query, (cb_air_smooth_def){0}, corners, 6);
    assert_int_equal(path.result.wide_corners, 2);
    assert_int_equal(path.result.curve_count, 5);
    assert_near(worst_joint(&path), 0, 1e-6);
    const sky_path kept = sky_smooth(query, (cb_air_smooth_def){.keep_corners = true}, corners, 6);
    assert_int_equal(kept.result.wide_corners + kept.result.tight_corners, 3);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

TEST(a_curve_that_clips_a_corner_by_a_millimetre_is_blocked)
{
    // The voxels are closed up to x = 31. The curve comes nearest at t = 1 - 1 / sqrt(3).
    cb_world *world = sky_bake("{'type': 'box', 'size': [60, 60, 2], 'position': [0, 30, 0]}");
    cb_air_query *query = sky_query(world, "bird");
    const double t = 1 / sqrt(3), dip = 9 * t * (1 - t) * (1 + t);
    for (int clips = 0; clips <= 1; clips++) {
        const double x = 31 + dip + (clips ? -1e-3 : 1e-3), z = 60 * (1 - t);
        const cb_curve curve = {
            {{x, 30, -z}, {x - 6, 30, 20 - z}, {x - 3, 30, 40 - z}, {x, 30, 60 - z}}};
        assert_int_equal(cb_space_holds((cb_space){query, false}, &curve), !clips);
    }
    cb_air_query_destroy(query);
    cb_world_close(world);
}

TEST(what_cannot_be_smoothed_is_refused)
{
    cb_world *world = sky_bake("{'type': 'box', 'size': [8, 8, 8], 'position': [0, 30, 0]},"
                               "{'type': 'water', 'size': [40, 20, 40], 'position': [0, 10, 0]}");
    cb_air_query *query = sky_query(world, "diver");
    const struct {
        cb_vec3 ends[2];
        size_t capacity;
        cb_status status;
    } cases[] = {
        {{{-9, 30, 0}, {9, 30, 0}}, 10, CB_UNREACHABLE},
        {{{9, 30, 0}, {9, 9, 0}}, 10, CB_UNREACHABLE},
        {{{0, 30, 0}, {9, 30, 0}}, 10, CB_OFF_MESH},
        {{{9, 30, 0}, {9, 40, 0}}, 9, CB_ERR_NO_ROOM},
        {{{9, 30, 0}, {NAN, 0, 0}}, 10, CB_ERR_ARGUMENT},
        {{{9, 30, 0}, {9, 30, 0}}, 10, CB_OK},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cb_curve curves[10];
        cb_air_smooth_result result = {.struct_size = sizeof result, .curve_count = 7};
        assert_int_equal(
            cb_air_smooth_path(query, NULL, cases[i].ends, 2, curves, cases[i].capacity, &result),
            cases[i].status);
        assert_int_equal(result.curve_count, cases[i].status == CB_OK);
    }
    cb_air_query_destroy(query);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_match_libm),
        scratch_test(a_path_leaves_along_any_heading),
        scratch_test(control_distance_grows_with_angle_and_length),
        scratch_test(a_blocked_curve_gives_way_to_a_tighter_one_and_then_to_the_line),
        scratch_test(taut_corners_are_rounded_on_the_outside),
        scratch_test(a_curve_that_clips_a_corner_by_a_millimetre_is_blocked),
        scratch_test(what_cannot_be_smoothed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

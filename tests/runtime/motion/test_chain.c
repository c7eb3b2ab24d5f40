#include "runtime/motion/chain/chain.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

enum { JOINTS = 21, TIP = JOINTS - 1 };

// Along +X, in an arc that rises, with each joint's +Y on its bone. Returns its length.
static double animate(cb_pose *joints, double turn_degrees, uint64_t *seed)
{
    cb_vec3 at = {0, 0, 0};
    double length_m = 0;
    for (int i = 0; i < JOINTS; i++) {
        const double angle = turn_degrees * CB_PI / 180 * i / TIP, half = angle / 2 - CB_PI / 4;
        const double bone_m = seed ? cb_random_between(seed, 0.1, 0.3) : 0.2;
        joints[i] = (cb_pose){at, {0, 0, sin(half), cos(half)}};
        at = cb_add(at, (cb_vec3){bone_m * cos(angle), bone_m * sin(angle), 0});
        length_m += i < TIP ? bone_m : 0;
    }
    return length_m;
}

static void align(cb_chain_alignment alignment, const cb_pose *animated, cb_pose *joints)
{
    cb_error error;
    alignment.struct_size = sizeof alignment;
    memcpy(joints, animated, JOINTS * sizeof *joints);
    assert_ok(cb_chain_align(&alignment, joints, JOINTS, &error), error);
}

TEST(restoring_meets_every_length_and_limit_from_any_heap_of_points)
{
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        cb_vec3 points[JOINTS], before = {0, 0, 1};
        cb_bone bones[TIP];
        double limits[TIP];
        for (int i = 0; i < JOINTS; i++) {
            points[i] =
                round % 3 ? draw_vector(&seed, round % 3 * 2) : (cb_vec3){0, 0, -(round % 2)};
        }
        for (int i = 0; i < TIP; i++) {
            limits[i] = cb_random_below(&seed, 13) * 15.0;
            bones[i] = cb_bone_make(cb_random_between(&seed, 0.01, 1), limits[i]);
        }
        cb_chain_restore((cb_chain){points, bones, TIP}, before);
        cb_pose poses[JOINTS];
        cb_chain_poses(points, JOINTS, cb_quat_identity(), poses);
        for (size_t i = 0; i < TIP; i++) {
            const cb_vec3 bone = bone_of(poses, i);
            assert_near(cb_length(bone), bones[i].length_m, 1e-6);
            assert_true(degrees_between(before, bone) <= limits[i] + 1e-4);
            assert_near(degrees_between(matrix_of(poses[i]).z, bone), 0, 1e-3);
            before = bone;
        }
    }
}

TEST(a_web_takes_a_share_of_the_error_that_grows_down_its_length)
{
    uint64_t seed = 2;
    cb_pose animated[JOINTS], joints[JOINTS];
    const double length_m = animate(animated, 50, &seed);
    const cb_pose target = yawed((cb_vec3){1, 2, 3}, 20);
    align((cb_chain_alignment){.target = target, .max_stretch = INFINITY}, animated, joints);
    double down_m = 0;
    for (size_t i = 0; i < JOINTS; i++) {
        const cb_vec3 at = animated[i].position;
        const cb_vec3 wanted = cb_lerp(at, placed(target, at), down_m / length_m);
        assert_near(cb_distance(joints[i].position, wanted), 0, 1e-9);
        down_m += i < TIP ? cb_length(bone_of(animated, i)) : 0;
    }
}

TEST(a_whip_reaches_whatever_its_length_allows_and_points_at_the_rest)
{
    uint64_t seed = 3;
    for (int round = 0; round < 2000; round++) {
        cb_pose animated[JOINTS], joints[JOINTS];
        const double stretch = round % 5 ? 0 : 0.1;
        const double most_m = animate(animated, round % 4 * 70, &seed) * (1 + stretch);
        const cb_vec3 way = round % 3 ? draw_vector(&seed, 1) : animated[TIP].position;
        const double share = cb_random_between(&seed, round % 2 ? 0.97 : 0, round % 2 ? 1 : 1.3);
        const cb_pose target = {.position = cb_scale(way, share * most_m / cb_length(way))};
        align((cb_chain_alignment){.animated.position = animated[TIP].position,
                                   .target = target,
                                   .max_stretch = stretch},
              animated, joints);
        assert_near(cb_length(joints[0].position), 0, 0);
        assert_near(cb_distance(joints[TIP].position, target.position), fmax(share - 1, 0) * most_m,
                    1e-3);
        for (size_t i = 0; i < TIP; i++) {
            const cb_vec3 bone = bone_of(joints, i);
            assert_near(cb_length(bone) / cb_length(bone_of(animated, i)), 1, stretch + 1e-9);
            assert_near(degrees_between(matrix_of(joints[i]).y, bone), 0, 1e-4);
        }
    }
}

TEST(slack_sags_unless_the_chain_is_already_bowed)
{
    cb_pose animated[JOINTS], joints[JOINTS];
    animate(animated, 0, NULL);
    align((cb_chain_alignment){.target.position = {-0.2, 0, 0}}, animated, joints);
    assert_near(joints[TIP / 2].position.y, -sqrt(3 * 3.8 * 0.2 / 8), 0.03); // As a parabola's.

    animate(animated, -90, NULL);
    const cb_vec3 nearer = cb_scale(animated[TIP].position, -0.3);
    align((cb_chain_alignment){.target.position = nearer}, animated, joints);
    for (size_t i = 1; i < TIP; i++) {
        assert_true(cb_cross(bone_of(joints, i - 1), bone_of(joints, i)).z < 0);
    }
}

TEST(four_events_blend_alignment_on_and_off)
{
    static const double times[] = {0.5, 1, 1.25, 2, 2.5, 3, 4.5, 5, 6};
    static const double weights[] = {0, 0, 0.25, 1, 1, 1, 0.25, 0, 0};
    cb_pose animated[JOINTS], joints[JOINTS];
    animate(animated, 120, NULL);
    for (size_t i = 0; i < 9; i++) {
        align((cb_chain_alignment){.target.position = {0, 0, 1},
                                   .time_s = times[i],
                                   .begin_on_s = 1,
                                   .full_on_s = 2,
                                   .begin_off_s = 3,
                                   .full_off_s = 5},
              animated, joints);
        assert_near(joints[TIP].position.z, weights[i], 1e-5);
    }
}

TEST(a_wrong_alignment_is_refused)
{
    cb_pose joints[JOINTS];
    cb_error error;
    animate(joints, 0, NULL);
    cb_chain_alignment a = {.struct_size = sizeof a, .begin_on_s = 1};
    assert_int_equal(cb_chain_align(&a, joints, JOINTS, &error), CB_ERR_ARGUMENT);
    a.begin_on_s = 0;
    assert_int_equal(cb_chain_align(&a, joints, 1, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_chain_align(&a, joints, CB_CHAIN_MAX_JOINTS + 1, &error), CB_ERR_ARGUMENT);
    joints[7].position.y = NAN;
    assert_int_equal(cb_chain_align(&a, joints, JOINTS, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "joint 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_meets_every_length_and_limit_from_any_heap_of_points),
        cmocka_unit_test(a_web_takes_a_share_of_the_error_that_grows_down_its_length),
        cmocka_unit_test(a_whip_reaches_whatever_its_length_allows_and_points_at_the_rest),
        cmocka_unit_test(slack_sags_unless_the_chain_is_already_bowed),
        cmocka_unit_test(four_events_blend_alignment_on_and_off),
        cmocka_unit_test(a_wrong_alignment_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"
#include "runtime/ai/swarm/arm_path.h"
#include "runtime/ai/swarm/fronts.h"
#include "runtime/ai/swarm/influence.h"
#include "runtime/ai/swarm/placing.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

#define LENGTH_M 9.0

static const cb_vec3 zero = {0, 0, 0};

static cb_vec3 any_point(uint64_t *seed, double most_m)
{
    const double x = cb_random_between(seed, -most_m, most_m);
    const double y = cb_random_between(seed, -most_m, most_m);
    return (cb_vec3){x, y, cb_random_between(seed, -most_m, most_m)};
}

static cb_vec3 arm_bone(const cb_arm_body *body, int bone)
{
    return cb_sub(body->joints[bone + 1], body->joints[bone]);
}

// Joint 1 is next to the base, and joint 29 to the tip.
static double limit_at(int joint)
{
    return 20 * pow(2.0 / 20, (joint - 1) / 28.0);
}

TEST(test_the_compass_turns_as_yaw_does)
{
    for (int i = -64; i < 128; i++) {
        const cb_vec3 wanted = {sin(i * CB_PI / 32), 0, cos(i * CB_PI / 32)};
        assert_near(cb_distance(cb_compass_vector(i), wanted), 0, 1e-14);
        assert_int_equal(cb_compass_of(cb_add(wanted, (cb_vec3){0.03, 5, 0})), (i + 64) % 64);
    }
}

TEST(test_an_arm_keeps_its_length_and_limits_at_any_frame_rate)
{
    const cb_arm_rig rig = cb_arm_rig_make(LENGTH_M, 20, 2, 0.15);
    const double steps_s[] = {1e-3, 1.0 / 240, 1.0 / 60, 0.2, 1};
    uint64_t seed = 1;
    cb_arm_body body;
    cb_arm_body_reset(&body, &rig, &(cb_arm_place){zero, zero, zero});
    for (size_t i = 0; i < 500; i++) {
        cb_arm_place place;
        place.base = any_point(&seed, 30);
        place.tip = any_point(&seed, 5);
        place.look = any_point(&seed, 5);
        cb_arm_body_step(&body, &rig, &place, steps_s[i % CB_COUNT_OF(steps_s)]);
        assert_near(cb_distance(cb_arm_body_tip(&body), place.tip), 0, 1e-12);
        assert_near(degrees_between(arm_bone(&body, 29), cb_sub(place.look, place.tip)), 0, 1e-3);
        for (int k = 0; k < CB_ARM_BONES; k++) {
            assert_near(cb_length(arm_bone(&body, k)), LENGTH_M / 30, 1e-6);
            assert_true(k == 0 || degrees_between(arm_bone(&body, k - 1), arm_bone(&body, k)) <=
                                      limit_at(k) + 1e-4);
        }
    }
}

TEST(test_an_arm_bends_towards_its_base_and_least_at_the_tip)
{
    const cb_arm_rig rig = cb_arm_rig_make(LENGTH_M, 20, 2, 0.15);
    const cb_arm_place place = {.base = {LENGTH_M, 0, 0}, .look = {0, 0, 1}};
    cb_arm_body body;
    cb_arm_body_reset(&body, &rig, &place);
    for (int k = 12; k < CB_ARM_BONES; k++) {
        assert_near(degrees_between(arm_bone(&body, k - 1), arm_bone(&body, k)), limit_at(k), 1e-4);
    }
    assert_near(degrees_between(arm_bone(&body, 0), cb_sub(body.joints[0], place.base)), 0, 1e-3);
}

static void squirm(cb_pose *poses)
{
    for (int i = 0; i < CB_ARM_JOINTS; i++) { // An arc of 30 chords, each 0.3 m long.
        const double radius_m = 0.15 / sin(0.02);
        poses[i] =
            (cb_pose){.position = {0, radius_m * (1 - cos(0.04 * i)), radius_m * sin(0.04 * i)}};
    }
}

TEST(test_animation_is_blended_in_without_stretching)
{
    const cb_arm_rig rig = cb_arm_rig_make(LENGTH_M, 20, 2, 0.15);
    cb_arm_body body;
    cb_arm_body_reset(&body, &rig, &(cb_arm_place){.base = {5, 0, -7}, .look = {0, 0, 1}});
    double rise_m = -1;
    for (int tenths = 0; tenths <= 10; tenths++) {
        cb_pose poses[CB_ARM_JOINTS];
        squirm(poses);
        cb_arm_body_pose(&body, &rig, poses, tenths / 10.0, poses);
        for (int i = 0; i < CB_ARM_BONES; i++) {
            const cb_vec3 bone = cb_quat_turn(cb_pose_rotation(&poses[i]), (cb_vec3){0, 0, 0.3});
            assert_near(cb_distance(cb_add(poses[i].position, bone), poses[i + 1].position), 0,
                        1e-9);
            assert_true(tenths > 0 || cb_distance(poses[i].position, body.joints[i]) < 1e-9);
        }
        assert_true(poses[CB_ARM_BONES].position.y > rise_m + 0.1);
        rise_m = poses[CB_ARM_BONES].position.y;
    }
}

TEST(test_a_locked_arm_ignores_its_targets_and_plays_its_animation_whole)
{
    const cb_arm_rig rig = cb_arm_rig_make(LENGTH_M, 20, 2, 0.2);
    const cb_arm_place bent = {.base = {9, 0, 0}, .look = {0, 0, 1}};
    const cb_arm_place away = {{20, 0, 0}, {11, 0, 0}, {10, 0, 0}};
    cb_arm_body body;
    cb_arm_body_reset(&body, &rig, &bent);
    cb_arm_body_lock(&body, true);
    cb_arm_body_step(&body, &rig, &away, 0.25);
    cb_pose played[CB_ARM_JOINTS], poses[CB_ARM_JOINTS];
    squirm(played);
    cb_arm_body_pose(&body, &rig, played, 0, poses);
    for (int i = 0; i < CB_ARM_JOINTS; i++) {
        const cb_vec3 wanted = cb_sub(played[i].position, (cb_vec3){0, 0, LENGTH_M});
        assert_near(cb_distance(poses[i].position, wanted), 0, 1e-6);
    }
    cb_arm_body_thrust(&body, 3);
    cb_arm_body_thrust(&body, 2);
    assert_near(cb_distance(cb_arm_body_tip(&body), (cb_vec3){0, 0, 2}), 0, 1e-9);
    cb_arm_body_lock(&body, false);
    cb_arm_body_step(&body, &rig, &away, 0.1);
    assert_near(cb_distance(cb_arm_body_tip(&body), (cb_vec3){5.5, 0, 1}), 0, 1e-9);
    cb_arm_body_step(&body, &rig, &away, 0.1);
    assert_near(cb_distance(cb_arm_body_tip(&body), away.tip), 0, 1e-9);
}

static int choose_by(cb_arm_placing placing, cb_arm_scorer scorer)
{
    placing.weights[scorer] = 1;
    return cb_arm_choose_direction(&placing);
}

TEST(test_each_scorer_has_its_way_alone_and_weights_settle_the_rest)
{
    cb_arm_placing placing = {
        .player = {0, 0, 3}, .tip = {2, 0, 0}, .length_m = 9, .standoff_m = 2, .ideal = 40};
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_TRAVEL), 16);
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_OPPOSITE), 32);
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), 40);
    const cb_arm_place hidden =
        cb_arm_place_at(zero, choose_by(placing, CB_ARM_SCORE_HIDE_BASE), 2, 9);
    assert_true(cb_distance(hidden.base, placing.player) >= 11);
    // The tip is 3 m from the player once the cosine of its turn falls to a third, at 70.5 degrees.
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_AVOID), 13);
    placing.taken = 1;
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_SPACING), 8);
    placing.weights[CB_ARM_SCORE_TRAVEL] = 0.9;
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), 40);
    placing.weights[CB_ARM_SCORE_TRAVEL] = 1.1;
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), 16);

    placing.weights[CB_ARM_SCORE_TRAVEL] = 0;
    placing.blocked = ~((uint64_t)0x7F << 20);
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_SIGHT), 23);
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), 26);
    placing.taken = (uint64_t)1 << 26;
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), 25);
    placing.taken = UINT64_MAX;
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), 26);
    placing.blocked = UINT64_MAX;
    assert_int_equal(choose_by(placing, CB_ARM_SCORE_FORMATION), CB_NO_DIRECTION);
}

typedef struct journey {
    cb_arm_path_kind kind;
    int teleports;
    double nearest_m, farthest_m, longest_step_m;
} journey;

// The goal wobbles by a direction, so that one across the circle keeps changing its nearer side.
static journey travel(int direction, double teleport_m, int wobble)
{
    cb_arm_place at = cb_arm_place_at(zero, 0, 3, 9), to = cb_arm_place_at(zero, direction, 3, 9);
    cb_arm_path path = cb_arm_path_plan(&(cb_arm_pathing){12, 2, teleport_m, 4}, &at, &to);
    journey seen = {path.kind, .nearest_m = INFINITY};
    int steps = 0;
    for (; !cb_arm_path_has_ended(&path); steps++) {
        const cb_vec3 before = at.tip;
        to = cb_arm_place_at(zero, direction + (steps % 2 ? wobble : -wobble), 3, 9);
        if (cb_arm_path_step(&path, &to, 0.01, &at)) {
            seen.teleports++;
            assert_near(cb_length(at.tip), 7, 0.05);
        } else {
            seen.longest_step_m = CB_MAX(seen.longest_step_m, cb_distance(before, at.tip));
        }
        seen.nearest_m = CB_MIN(seen.nearest_m, cb_length(at.tip));
        seen.farthest_m = CB_MAX(seen.farthest_m, cb_length(at.tip));
    }
    assert_near(steps * 0.01, path.duration_s, 0.01);
    assert_near(cb_distance(at.tip, to.tip), 0, 0);
    return seen;
}

TEST(test_the_path_depends_on_how_far_across_an_arm_goes)
{
    const journey direct = travel(2, 10, 0), oval = travel(-12, 10, 0), far = travel(30, 10, 0);
    assert_true(direct.kind == CB_ARM_PATH_DIRECT && direct.farthest_m < 3.001);
    assert_true(oval.kind == CB_ARM_PATH_OVAL && oval.teleports == 0 && oval.longest_step_m < 0.3);
    assert_near(oval.farthest_m, 7, 0.01);
    assert_true(far.kind == CB_ARM_PATH_TELEPORT && far.teleports == 1 && far.longest_step_m < 0.3);
    const journey round = travel(32, 100, 1);
    assert_true(round.nearest_m > 2.999 && round.longest_step_m < 1.5);
}

TEST(test_formations_have_their_shapes_in_the_open)
{
    const int wanted[4][4] = {{50, 2, 18, 34}, {62, 6, 14, 22}, {8, 40, 12, 44}, {9, 31, 53, 11}};
    for (int pattern = 0; pattern < 4; pattern++) {
        const cb_formation formation = cb_formation_fit((cb_front_pattern)pattern, 0, 10);
        int directions[4];
        cb_formation_spread(&formation, 4, directions);
        assert_memory_equal(directions, wanted[pattern], sizeof directions);
    }
}

TEST(test_formations_turn_to_the_open_fronts)
{
    const uint64_t corridor = ~((uint64_t)0x1F << 14 | (uint64_t)0x1F << 46);
    const cb_formation flank = cb_formation_fit(CB_FRONTS_FLANK, corridor, 0);
    assert_true(flank.is_whole && cb_count_bits(flank.open[0]) >= 4);
    assert_false(cb_formation_fit(CB_FRONTS_THREE_PRONG, corridor, 0).is_whole);
    uint64_t seed = 3;
    for (int i = 0; i < 400; i++) {
        const uint64_t blocked = i < 4 ? UINT64_MAX : cb_random_next(&seed) | UINT64_MAX << i % 61;
        const cb_front_pattern pattern = (cb_front_pattern)(i % 4);
        const cb_formation formation = cb_formation_fit(pattern, blocked, i);
        assert_int_equal(cb_formation_fit(pattern, blocked, formation.heading).heading,
                         formation.heading);
        int directions[100];
        cb_formation_spread(&formation, i % 101, directions);
        for (int k = 0; k < i % 101; k++) {
            assert_true(blocked == UINT64_MAX
                            ? directions[k] == CB_NO_DIRECTION
                            : directions[k] >= 0 && !(blocked >> directions[k] & 1));
        }
    }
}

TEST(test_each_emitter_finds_the_thickest_arms_of_its_side)
{
    cb_vec3 tips[14];
    for (int i = 0; i < 14; i++) {
        tips[i] = i < 10   ? (cb_vec3){106.6 + 0.08 * i, 1, -45}
                  : i < 13 ? (cb_vec3){103, 1, -59}
                           : (cb_vec3){90.1, 1, -50.1};
    }
    cb_influence map = {0};
    cb_influence_peak peaks[2];
    cb_vec3 player = {96, 0, -50};
    for (int i = 0; i < 200; i++) {
        player.x += 0.02;
        cb_influence_update(&map, 2, 0.25, player, tips, 14, 0.02);
    }
    cb_influence_peaks(&map, player, (cb_vec3){1, 0, 0}, peaks);
    assert_near(peaks[0].arms, 1, 0.01);
    assert_near(peaks[1].arms, 10, 0.01);
    assert_true(cb_distance(peaks[0].at, tips[13]) < 2 && cb_distance(peaks[1].at, tips[5]) < 2);
    cb_influence_peaks(&map, player, (cb_vec3){0, 0, -1}, peaks);
    assert_near(peaks[1].arms, 3, 0.01);
    player.z += 3; // The window moves, and what it holds stays where it is.
    for (int i = 0; i < 25; i++) {
        cb_influence_update(&map, 2, 0.25, player, tips, 0, 0.01);
    }
    cb_influence_peaks(&map, player, (cb_vec3){1, 0, 0}, peaks);
    assert_near(peaks[1].arms, 5, 0.1);
    assert_true(cb_distance(peaks[1].at, tips[5]) < 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_compass_turns_as_yaw_does),
        cmocka_unit_test(test_an_arm_keeps_its_length_and_limits_at_any_frame_rate),
        cmocka_unit_test(test_an_arm_bends_towards_its_base_and_least_at_the_tip),
        cmocka_unit_test(test_animation_is_blended_in_without_stretching),
        cmocka_unit_test(test_a_locked_arm_ignores_its_targets_and_plays_its_animation_whole),
        cmocka_unit_test(test_each_scorer_has_its_way_alone_and_weights_settle_the_rest),
        cmocka_unit_test(test_the_path_depends_on_how_far_across_an_arm_goes),
        cmocka_unit_test(test_formations_have_their_shapes_in_the_open),
        cmocka_unit_test(test_formations_turn_to_the_open_fronts),
        cmocka_unit_test(test_each_emitter_finds_the_thickest_arms_of_its_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "citybake/chains.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

enum { JOINTS = 21, TIP = JOINTS - 1 };

// A character who holds a whip straight out along its +X, as an animation that ignores it would.
typedef struct holder {
    cb_whip *whip;
    cb_whip_input input;
    cb_pose hand; // In the host's space.
    uint32_t count;
    double bone_m;
    cb_pose animated[CB_CHAIN_MAX_JOINTS], joints[CB_CHAIN_MAX_JOINTS];
} holder;

static holder hold(cb_whip_def def)
{
    cb_error error;
    def.struct_size = sizeof def;
    def.joint_count = def.joint_count ? def.joint_count : JOINTS;
    holder h = {.input.struct_size = sizeof h.input,
                .hand.position = {0.6, 1, 0},
                .count = def.joint_count,
                .bone_m = 2.0 / (def.joint_count - 1)};
    assert_ok(cb_whip_create(&def, &h.whip, &error), error);
    return h;
}

static void update(holder *h, double dt_s)
{
    cb_error error;
    for (uint32_t i = 0; i < h->count; i++) {
        h->animated[i] = h->input.host;
        h->animated[i].position =
            placed(h->input.host, placed(h->hand, (cb_vec3){i * h->bone_m, 0, 0}));
        h->joints[i] = h->animated[i];
    }
    h->input.dt_s = dt_s;
    assert_ok(cb_whip_update(h->whip, &h->input, h->joints, &error), error);
}

static double sharpest_bend(const holder *h)
{
    double most = degrees_between(bone_of(h->animated, 0), bone_of(h->joints, 0));
    for (size_t i = 1; i + 1 < h->count; i++) {
        most = fmax(most, degrees_between(bone_of(h->joints, i - 1), bone_of(h->joints, i)));
    }
    return most;
}

static double from_capsule_axis(const holder *h, cb_vec3 at)
{
    const cb_vec3 feet = h->input.host.position;
    const double radius_m = h->input.capsule_radius_m;
    const double y =
        CB_CLAMP(at.y, feet.y + radius_m, feet.y + h->input.capsule_height_m - radius_m);
    return cb_distance(at, (cb_vec3){feet.x, y, feet.z});
}

static void check_joints(const holder *h, double radius_m)
{
    const cb_vec3 normal = cb_scale(h->input.ground_normal, 1 / cb_length(h->input.ground_normal));
    assert_memory_equal(&h->joints[0].position, &h->animated[0].position, sizeof(cb_vec3));
    for (size_t i = 1; i < h->count; i++) {
        const cb_vec3 at = h->joints[i].position;
        assert_near(cb_length(bone_of(h->joints, i - 1)) / h->bone_m, 1, 1e-6);
        assert_true(cb_dot(cb_sub(at, h->input.ground_point), normal) > radius_m - 1e-6);
        const double clear_m = from_capsule_axis(h, at) - h->input.capsule_radius_m - radius_m;
        assert_that(clear_m > -1e-3, "joint %zu is %g m into the capsule", i, -clear_m);
    }
}

TEST(length_ground_and_capsule_hold_at_any_frame_rate_under_violent_motion)
{
    static const double rates_hz[] = {1, 7, 30, 60, 144, 1000, 0}; // Zero is uneven.
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 28; round++) {
        const double rate_hz = rates_hz[round % 7];
        holder h = hold((cb_whip_def){.joint_count = 2 + cb_random_below(&seed, 40),
                                      .trail = round % 3 / 2.0,
                                      .stiffness = round % 2 ? 1 : 0.2,
                                      .radius_m = 0.02});
        h.input.capsule_radius_m = 0.4;
        h.input.capsule_height_m = 1.8;
        h.input.camera_distance_m = round % 4 * 15;
        h.input.host.position.x = 1e6;
        for (double time_s = 0; time_s < (rate_hz == 1000 ? 0.5 : 3);) {
            const double dt_s =
                rate_hz > 0 ? 1 / rate_hz : pow(10, cb_random_between(&seed, -5, 0));
            const cb_vec3 dash = draw_vector(&seed, cb_random_below(&seed, 50) ? 40 * dt_s : 100);
            h.input.host =
                yawed(cb_add(h.input.host.position, dash), cb_random_between(&seed, 0, 360));
            h.input.ground_point = h.input.host.position;
            h.input.ground_normal = cb_add((cb_vec3){0, 2, 0}, draw_vector(&seed, 0.6));
            h.hand = draw_pose(&seed, 0.1);
            h.hand.position = cb_add(h.hand.position, (cb_vec3){0.6, 1, 0});
            update(&h, dt_s);
            check_joints(&h, 0.02);
            time_s += dt_s;
        }
        cb_whip_destroy(h.whip);
    }
}

TEST(a_whip_that_is_laid_over_its_host_hangs_down_the_far_side)
{
    holder h = hold((cb_whip_def){0});
    h.input.capsule_radius_m = 0.4;
    h.input.capsule_height_m = 1.8;
    h.hand.position = (cb_vec3){-0.4, 1.8, 0};
    update(&h, 1);
    update(&h, 1);

    // Along the crown, round a quarter circle, and down with the rest.
    const cb_vec3 wanted = {0.4, 1.4 - (2 - 0.4 - 0.4 * CB_PI / 2), 0};
    assert_near(cb_distance(h.joints[TIP].position, wanted), 0, 0.1);
    cb_whip_destroy(h.whip);
}

TEST(what_lies_on_the_ground_stays_there_when_the_host_jumps)
{
    holder h = hold((cb_whip_def){.trail = 1});
    h.input.ground_normal.y = 1;
    h.hand.position.y = 0.2;
    update(&h, 1);
    for (int frame = 0; frame < 8; frame++) {
        h.input.host.position.y += frame < 4 ? 0.05 : -0.05;
        update(&h, 0.05);
        assert_near(h.joints[TIP].position.y, 0, 0.005);
    }
    cb_whip_destroy(h.whip);
}

TEST(a_free_end_falls_as_a_stone_does)
{
    holder h = hold((cb_whip_def){.drag_per_s = 1e-9, .gravity_m_s2 = 5});
    update(&h, 0.25);
    assert_near(1 - h.joints[TIP].position.y, 5 * 0.25 * 0.25 / 2, 0.01);
    cb_whip_destroy(h.whip);
}

TEST(it_moves_in_frames_that_are_shorter_than_its_steps)
{
    holder h = hold((cb_whip_def){.drag_per_s = 1e-9});
    update(&h, 0.2);
    for (int frame = 0; frame < 20; frame++) {
        const double before_y = h.joints[TIP].position.y;
        update(&h, 0.001);
        assert_near((before_y - h.joints[TIP].position.y) / 0.001, 9.81 * 0.21, 1);
    }
    cb_whip_destroy(h.whip);
}

TEST(stiffness_changes_how_it_lands)
{
    double tip_x[2];
    for (int is_stiff = 0; is_stiff < 2; is_stiff++) {
        holder h = hold((cb_whip_def){.stiffness = is_stiff ? 1 : 1e-9});
        h.input.ground_normal.y = 1;
        for (int second = 0; second < 6; second++) {
            update(&h, 1);
        }
        tip_x[is_stiff] = h.joints[TIP].position.x;
        cb_whip_destroy(h.whip);
    }
    assert_true(fabs(tip_x[1] - tip_x[0]) > 0.01);
}

TEST(it_comes_to_rest_hanging_straight_down)
{
    static const uint32_t counts[] = {5, 13, 21, 40};
    for (uint32_t round = 0; round < 8; round++) {
        holder h = hold((cb_whip_def){.joint_count = counts[round / 2], .curvature = 1});
        h.input.camera_distance_m = round % 2 * 100;
        for (int second = 0; second < 9; second++) {
            update(&h, 1);
        }
        const cb_vec3 tip = h.joints[h.count - 1].position;
        update(&h, 0.3);
        assert_near(cb_distance(tip, h.joints[h.count - 1].position), 0, 0.005);
        assert_near(degrees_between(bone_of(h.joints, h.count - 2), (cb_vec3){0, -1, 0}), 0, 5);
        cb_whip_destroy(h.whip);
    }
}

TEST(curvature_leads_it_out_of_the_hand_and_onto_the_ground_without_a_kink)
{
    holder stiff = hold((cb_whip_def){0}), limp = hold((cb_whip_def){.curvature = 1e-9});
    stiff.input.ground_normal = limp.input.ground_normal = (cb_vec3){0, 1, 0};
    for (int second = 0; second < 4; second++) {
        update(&stiff, 1);
        update(&limp, 1);
    }
    assert_near(sharpest_bend(&stiff), 0, 40);
    assert_true(sharpest_bend(&limp) > 75);
    assert_near(stiff.joints[TIP].position.y, 0, 1e-3);
    for (size_t i = 0; i < TIP; i++) {
        assert_near(degrees_between(matrix_of(stiff.joints[i]).x, bone_of(stiff.joints, i)), 0,
                    1e-4);
    }
    cb_whip_destroy(stiff.whip);
    cb_whip_destroy(limp.whip);
}

static cb_vec3 tip_after_a_run(double rate_hz, double trail, double speed_m_s, double camera_m)
{
    holder h = hold((cb_whip_def){.trail = trail});
    h.input.camera_distance_m = camera_m;
    update(&h, 0);
    for (int frame = 1; frame <= rate_hz; frame++) {
        h.input.host.position.z = speed_m_s * frame / rate_hz;
        update(&h, 1 / rate_hz);
    }
    cb_whip_destroy(h.whip);
    return cb_sub(h.joints[TIP].position, h.input.host.position);
}

TEST(it_swings_alike_at_any_frame_rate)
{
    const cb_vec3 tip = tip_after_a_run(1, 1, 5, 0);
    assert_near(cb_distance(tip, tip_after_a_run(24, 1, 5, 0)), 0, 1e-6);
    assert_near(cb_distance(tip, tip_after_a_run(1000, 1, 5, 0)), 0, 1e-6);
}

TEST(it_moves_with_its_host_unless_it_trails)
{
    assert_near(cb_distance(tip_after_a_run(60, 0, 50, 0), tip_after_a_run(60, 0, 0, 0)), 0, 1e-6);
    assert_true(tip_after_a_run(60, 1, 10, 0).z < -1);
}

TEST(iterations_fall_from_eight_to_one_with_distance)
{
    int changes = 0;
    cb_vec3 last = tip_after_a_run(1, 1, 5, 0);
    for (int distance_m = 3; distance_m < 60; distance_m += 3) {
        const cb_vec3 tip = tip_after_a_run(1, 1, 5, distance_m);
        const bool changed = cb_distance(tip, last) > 0;
        assert_true(!changed || (distance_m > 5 && distance_m < 43));
        changes += changed;
        last = tip;
    }
    assert_int_equal(changes, 7);
}

TEST(a_blend_hands_over_whole_joints_from_the_root_to_the_tip)
{
    holder h = hold((cb_whip_def){0});
    update(&h, 1);
    for (int way = 0; way < 2; way++) {
        assert_int_equal(cb_whip_blend(h.whip, way, 2), CB_OK);
        for (size_t frame = 1; frame <= TIP; frame++) {
            update(&h, 0.5 / TIP);
            const size_t held = way ? TIP - frame : frame;
            for (size_t i = 0; i < JOINTS; i++) {
                const double off_m = cb_distance(h.joints[i].position, h.animated[i].position);
                assert_int_equal(off_m == 0, i <= held);
            }
        }
    }
    assert_int_equal(cb_whip_blend(h.whip, 0, INFINITY), CB_OK);
    update(&h, 0);
    assert_memory_equal(h.joints, h.animated, JOINTS * sizeof *h.joints);
    cb_whip_destroy(h.whip);
}

TEST(joints_that_are_let_go_fly_on)
{
    holder h = hold((cb_whip_def){0});
    cb_whip_blend(h.whip, 0, INFINITY);
    update(&h, 0);
    h.hand.position.z += 0.5;
    update(&h, 0.1);
    cb_whip_blend(h.whip, 1, INFINITY);
    update(&h, 0.05);
    assert_near(h.joints[TIP].position.z, 0.5 + 5 * 0.05, 0.03);
    cb_whip_reset(h.whip);
    update(&h, 0);
    assert_near(cb_distance(h.joints[TIP].position, h.animated[TIP].position), 0, 1e-9);
    cb_whip_destroy(h.whip);
}

TEST(wrong_input_is_refused_and_changes_nothing)
{
    cb_error error;
    cb_whip *none;
    assert_int_equal(cb_whip_create(NULL, &none, &error), CB_ERR_ARGUMENT);
    const cb_whip_def def = {.struct_size = sizeof def, .joint_count = 2, .stiffness = NAN};
    assert_int_equal(cb_whip_create(&def, &none, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "stiffness");
    holder h = hold((cb_whip_def){0});
    update(&h, 0.31);
    const cb_vec3 tip = h.joints[TIP].position;
    h.input.dt_s = 1.5;
    assert_int_equal(cb_whip_update(h.whip, &h.input, h.joints, &error), CB_ERR_ARGUMENT);
    h.input.dt_s = 0.1;
    h.joints[3].rotation[1] = NAN;
    assert_int_equal(cb_whip_update(h.whip, &h.input, h.joints, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_whip_blend(h.whip, 2, 1), CB_ERR_ARGUMENT);
    update(&h, 0);
    assert_near(cb_distance(tip, h.joints[TIP].position), 0, 1e-12);
    h.bone_m = 0;
    update(&h, 0.1);
    assert_near(cb_distance(h.joints[0].position, h.joints[TIP].position), 0, 0);
    cb_whip_destroy(h.whip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(length_ground_and_capsule_hold_at_any_frame_rate_under_violent_motion),
        cmocka_unit_test(a_whip_that_is_laid_over_its_host_hangs_down_the_far_side),
        cmocka_unit_test(what_lies_on_the_ground_stays_there_when_the_host_jumps),
        cmocka_unit_test(a_free_end_falls_as_a_stone_does),
        cmocka_unit_test(it_moves_in_frames_that_are_shorter_than_its_steps),
        cmocka_unit_test(stiffness_changes_how_it_lands),
        cmocka_unit_test(it_comes_to_rest_hanging_straight_down),
        cmocka_unit_test(curvature_leads_it_out_of_the_hand_and_onto_the_ground_without_a_kink),
        cmocka_unit_test(it_swings_alike_at_any_frame_rate),
        cmocka_unit_test(it_moves_with_its_host_unless_it_trails),
        cmocka_unit_test(iterations_fall_from_eight_to_one_with_distance),
        cmocka_unit_test(a_blend_hands_over_whole_joints_from_the_root_to_the_tip),
        cmocka_unit_test(joints_that_are_let_go_fly_on),
        cmocka_unit_test(wrong_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

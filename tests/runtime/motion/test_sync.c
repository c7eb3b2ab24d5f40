#include "citybake/sync.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

// Each member is kept between two walls across Z, and perhaps at its height.
typedef struct fight {
    cb_sync_step step;
    cb_pose host;
    cb_sync_guest guests[4];
    size_t count;
    double least_z[5], most_z[5];
    bool is_grounded;
} fight;

static cb_vec3 move(void *user, uint32_t member, cb_vec3 from, cb_vec3 to)
{
    const fight *f = user;
    return (cb_vec3){to.x, f->is_grounded ? from.y : to.y,
                     CB_CLAMP(to.z, f->least_z[member], f->most_z[member])};
}

// The guest stands 5 m along +Z, and is animated a metre in front of the host, facing it.
static fight duel(cb_rotation_anchor rotation, cb_translation_anchor translation)
{
    fight f = {.step = {.struct_size = sizeof f.step,
                        .rotation = rotation,
                        .translation = translation,
                        .move = move},
               .host = yawed((cb_vec3){0, 0, 0}, 90),
               .count = 1};
    f.guests[0] = (cb_sync_guest){.pose = yawed((cb_vec3){0, 0, 5}, 30),
                                  .joint = yawed((cb_vec3){0, 0, 1}, 180),
                                  .begin_s = 0.25,
                                  .sync_s = 0.75,
                                  .release_s = 1.5};
    for (int i = 0; i < 5; i++) {
        f.least_z[i] = -1e3;
        f.most_z[i] = 1e3;
    }
    return f;
}

static void advance(fight *f, double to_s)
{
    cb_error error;
    f->step.user = f;
    f->step.from_s = f->step.to_s;
    f->step.to_s = to_s;
    assert_ok(cb_sync_advance(&f->step, &f->host, f->guests, f->count, &error), error);
}

static void play(fight *f, double until_s, double dt_s)
{
    while (f->step.to_s < until_s) {
        advance(f, fmin(f->step.to_s + dt_s, until_s));
    }
}

static double error_of(const fight *f, size_t guest)
{
    const cb_transform host = matrix_of(f->host), joint = matrix_of(f->guests[guest].joint);
    const cb_transform in_world = cb_transform_compose(&host, &joint);
    assert_near(matrix_gap(in_world, matrix_of(f->guests[guest].joint_in_world)), 0, 1e-9);
    return matrix_gap(in_world, matrix_of(f->guests[guest].pose));
}

static void assert_stands(cb_pose pose, cb_vec3 at, double degrees)
{
    assert_near(matrix_gap(matrix_of(pose), matrix_of(yawed(at, degrees))), 0, 1e-3);
}

TEST(each_pair_of_anchors_ends_where_it_says)
{
    static const double host_degrees[] = {0, 90, 210, -60};
    for (int anchors = 0; anchors < 12; anchors++) {
        fight f = duel((cb_rotation_anchor)(anchors % 4), (cb_translation_anchor)(anchors / 4));
        f.step.external = yawed((cb_vec3){0, 0, -2}, -60);
        play(&f, 0.75, 1.0 / 60);
        const double degrees = host_degrees[anchors % 4];
        const cb_vec3 ahead = placed(yawed((cb_vec3){0, 0, 0}, degrees), (cb_vec3){0, 0, 1});
        const cb_vec3 hosts[] = {cb_sub((cb_vec3){0, 0, 5}, ahead), {0, 0, 0}, {0, 0, -2}};
        assert_stands(f.host, hosts[anchors / 4], degrees);
        assert_stands(f.guests[0].pose, cb_add(hosts[anchors / 4], ahead), degrees + 180);
    }
}

TEST(the_blend_eases_from_its_beginning_alike_at_any_frame_rate)
{
    static const double steps_s[] = {1, 0.03, 0.001};
    for (int i = 0; i < 3; i++) {
        fight f = duel(CB_ROTATION_CENTRE_LINE, CB_TRANSLATION_GUEST);
        play(&f, 0.25, steps_s[i]);
        assert_stands(f.host, (cb_vec3){0, 0, 0}, 90);
        play(&f, 0.375, steps_s[i]);
        assert_near(f.host.position.z, 4 * 5.0 / 32, 1e-4);
        play(&f, 0.5, steps_s[i]);
        assert_near(degrees_between(matrix_of(f.host).z, (cb_vec3){0, 0, 1}), 45, 0.2);
    }
}

TEST(every_guest_is_on_its_joint_from_its_sync_point_to_its_release)
{
    uint64_t seed = 1;
    for (int round = 0; round < 240; round++) {
        fight f = duel((cb_rotation_anchor)(round % 4), (cb_translation_anchor)(round % 3));
        f.count = 1 + cb_random_below(&seed, 4);
        f.host = draw_pose(&seed, 5);
        f.step.external = draw_pose(&seed, 5);
        for (size_t i = 0; i < f.count; i++) {
            const double sync_s = cb_random_between(&seed, 0, 1);
            f.guests[i] = (cb_sync_guest){.pose = draw_pose(&seed, 5),
                                          .begin_s = sync_s * (round % 5) / 4,
                                          .sync_s = sync_s,
                                          .release_s = sync_s + round % 7 * 0.1};
        }
        while (f.step.to_s < 1.7) {
            for (size_t i = 0; i < f.count; i++) {
                f.guests[i].joint = draw_pose(&seed, 2);
                f.guests[i].pose.position =
                    cb_add(f.guests[i].pose.position, draw_vector(&seed, 0.3));
            }
            const fight before = f;
            advance(&f, f.step.to_s + pow(10, cb_random_between(&seed, -3, 0)));
            for (size_t i = 0; i < f.count; i++) {
                const cb_sync_guest *g = &f.guests[i];
                if (f.step.from_s > g->release_s || f.step.to_s < g->begin_s) {
                    assert_memory_equal(&g->pose, &before.guests[i].pose, sizeof g->pose);
                } else if (f.step.to_s >= g->sync_s) {
                    assert_near(error_of(&f, i), 0, 1e-5);
                }
            }
        }
    }
}

TEST(what_one_cannot_move_the_other_does)
{
    fight f = duel(CB_ROTATION_CENTRE_LINE, CB_TRANSLATION_GUEST);
    f.most_z[0] = 2.5;
    play(&f, 0.75, 0.02);
    assert_stands(f.host, (cb_vec3){0, 0, 2.5}, 0);
    assert_stands(f.guests[0].pose, (cb_vec3){0, 0, 3.5}, 180);

    f = duel(CB_ROTATION_CENTRE_LINE, CB_TRANSLATION_HOST);
    f.least_z[1] = 3;
    play(&f, 0.75, 1);
    assert_stands(f.host, (cb_vec3){0, 0, 2}, 0);
    assert_stands(f.guests[0].pose, (cb_vec3){0, 0, 3}, 180);
}

TEST(one_blocked_guest_shifts_the_whole_party)
{
    fight f = duel(CB_ROTATION_CENTRE_LINE, CB_TRANSLATION_GUEST);
    f.count = 2;
    f.guests[1] = f.guests[0];
    f.guests[1].pose.position.z = -3;
    f.guests[1].joint.position.z = -1;
    f.most_z[2] = 0;
    play(&f, 0.75, 0.02);
    assert_stands(f.host, (cb_vec3){0, 0, 1}, 0);
    assert_near(error_of(&f, 0) + error_of(&f, 1), 0, 1e-5);
}

TEST(what_neither_can_move_is_left_and_reported)
{
    fight f = duel(CB_ROTATION_CENTRE_LINE, CB_TRANSLATION_GUEST);
    f.is_grounded = true;
    f.guests[0].pose.position.y = 0.4;
    play(&f, 1, 0.02);
    assert_stands(f.host, (cb_vec3){0, 0, 4}, 0);
    assert_near(error_of(&f, 0), 0.4, 1e-5);
}

TEST(a_passive_guest_is_left_alone_and_the_host_does_it_all)
{
    for (int translation = 0; translation < 3; translation++) {
        fight f = duel(CB_ROTATION_CENTRE_LINE, (cb_translation_anchor)translation);
        f.guests[0].passive = true;
        play(&f, 0.75, 0.02);
        assert_stands(f.guests[0].pose, (cb_vec3){0, 0, 5}, 30);
        assert_stands(f.host, (cb_vec3){0, 0, 4}, 0);
    }
}

TEST(the_host_goes_from_one_guest_to_the_next)
{
    fight f = duel(CB_ROTATION_CENTRE_LINE, CB_TRANSLATION_GUEST);
    f.count = 2;
    f.guests[1] = f.guests[0];
    f.guests[0] = (cb_sync_guest){.pose.position = {6, 0, 4},
                                  .joint = f.guests[1].joint,
                                  .begin_s = 0.3,
                                  .sync_s = 2,
                                  .release_s = 2,
                                  .passive = true};
    play(&f, 1.5, 0.02);
    assert_stands(f.host, (cb_vec3){0, 0, 4}, 0);
    play(&f, 2, 0.02);
    assert_stands(f.host, (cb_vec3){5, 0, 4}, 90);
}

TEST(an_external_anchor_gives_way_to_root_motion_after_the_sync_point)
{
    fight f = duel(CB_ROTATION_EXTERNAL, CB_TRANSLATION_EXTERNAL);
    play(&f, 0.8, 0.02);
    f.host = yawed((cb_vec3){2, 0, 0}, 90);
    advance(&f, 0.9);
    assert_stands(f.guests[0].pose, (cb_vec3){3, 0, 0}, 270);
}

TEST(wrong_input_is_refused)
{
    cb_error error;
    fight f = duel(CB_ROTATION_HOST, CB_TRANSLATION_HOST);
    assert_int_equal(cb_sync_advance(&f.step, &f.host, f.guests, 0, &error), CB_ERR_ARGUMENT);
    f.step.to_s = -1;
    assert_int_equal(cb_sync_advance(&f.step, &f.host, f.guests, 1, &error), CB_ERR_ARGUMENT);
    f.step.to_s = 1;
    f.guests[0].sync_s = NAN;
    assert_int_equal(cb_sync_advance(&f.step, &f.host, f.guests, 1, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "guest 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pair_of_anchors_ends_where_it_says),
        cmocka_unit_test(the_blend_eases_from_its_beginning_alike_at_any_frame_rate),
        cmocka_unit_test(every_guest_is_on_its_joint_from_its_sync_point_to_its_release),
        cmocka_unit_test(what_one_cannot_move_the_other_does),
        cmocka_unit_test(one_blocked_guest_shifts_the_whole_party),
        cmocka_unit_test(what_neither_can_move_is_left_and_reported),
        cmocka_unit_test(a_passive_guest_is_left_alone_and_the_host_does_it_all),
        cmocka_unit_test(the_host_goes_from_one_guest_to_the_next),
        cmocka_unit_test(an_external_anchor_gives_way_to_root_motion_after_the_sync_point),
        cmocka_unit_test(wrong_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/rotation.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

static const cb_vec3 zero = {0, 0, 0}, up = {0, 1, 0}, ahead = {0, 0, 1};

TEST(poses_compose_and_invert_as_matrices_do)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const cb_pose a = draw_pose(&seed, 9), b = draw_pose(&seed, 9), back = cb_pose_inverse(&a);
        const cb_transform ma = matrix_of(a), mb = matrix_of(b), mback = matrix_of(back);
        assert_near(matrix_gap(matrix_of(cb_pose_compose(&a, &b)), cb_transform_compose(&ma, &mb)),
                    0, 1e-12);
        assert_near(matrix_gap(cb_transform_compose(&ma, &mback), cb_transform_identity()), 0,
                    1e-12);
    }
}

TEST(a_turn_between_vectors_lands_even_if_they_are_opposite)
{
    uint64_t seed = 2;
    for (int i = 0; i < 400; i++) {
        const cb_vec3 from = cb_unit_or(draw_vector(&seed, 1), up);
        const cb_vec3 to = cb_unit_or(cb_sub(draw_vector(&seed, pow(10, 1 - i % 20)), from), up);
        assert_near(cb_distance(placed(cb_pose_at(zero, cb_quat_between(from, to)), from), to), 0,
                    1e-7);
    }
    const cb_quat about = cb_quat_between(ahead, (cb_vec3){0, 0, -1});
    assert_near(cb_quat_turn(about, up).y, 1, 1e-12);
}

TEST(looking_gives_back_the_axes)
{
    uint64_t seed = 3;
    for (int i = 0; i < 200; i++) {
        const cb_transform m = matrix_of(draw_pose(&seed, 0));
        const cb_quat q = cb_quat_looking(cb_scale(m.z, 3), cb_add(m.y, m.z));
        assert_near(matrix_gap(matrix_of(cb_pose_at(zero, q)), m), 0, 1e-12);
    }
    assert_near(cb_quat_turn(cb_quat_looking(up, up), ahead).y, 1, 1e-12);
}

TEST(a_blend_turns_evenly_and_the_short_way)
{
    for (int degrees = 7; degrees < 360; degrees += 7) {
        for (int step = 0; step <= 50; step++) {
            const cb_quat q =
                cb_quat_blend(cb_quat_identity(), cb_quat_about(up, degrees), step / 50.0);
            const cb_vec3 wanted = placed(yawed(zero, remainder(degrees, 360) * step / 50), ahead);
            assert_near(degrees_between(cb_quat_turn(q, ahead), wanted), 0, 0.01);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_compose_and_invert_as_matrices_do),
        cmocka_unit_test(a_turn_between_vectors_lands_even_if_they_are_opposite),
        cmocka_unit_test(looking_gives_back_the_axes),
        cmocka_unit_test(a_blend_turns_evenly_and_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

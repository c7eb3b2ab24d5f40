// The order of a whip's constraints. Each test sets two neighbours in that order against each
// other, over one bone and one iteration, and the later must have the last word.
#include "runtime/motion/chain/rope.h"
#include "tests/support/check.h"

// The bone is 0.1 m long, and leaves zero along +X.
static cb_vec3 step_from(cb_vec3 end, cb_whip_def def, cb_rope_bounds bounds)
{
    cb_vec3 points[2] = {{0, 0, 0}, end}, velocities[2] = {{0, 0, 0}, {0, 0, 0}};
    const double length_m = 0.1;
    cb_rope_step(&(cb_rope){points, velocities, &length_m, 2, {1, 0, 0}}, &def, &bounds, 1);
    return points[1];
}

static cb_rope_bounds ball_at(double x)
{
    return (cb_rope_bounds){.feet = {x, 0, 0}, .up = {0, 1, 0}, .radius_m = 0.04};
}

TEST(curvature_takes_back_some_of_gravitys_fall)
{
    const double fall_m = 10 * CB_ROPE_STEP_S * CB_ROPE_STEP_S;
    const cb_whip_def def = {.gravity_m_s2 = 10, .curvature = 1};
    const cb_vec3 end = step_from((cb_vec3){0.1, 0, 0}, def, (cb_rope_bounds){0});
    assert_true(end.y < 0 && end.y > -0.9 * fall_m);
}

TEST(the_capsule_expels_what_curvature_draws_into_it)
{
    const cb_vec3 end =
        step_from((cb_vec3){0.05, 0, 0}, (cb_whip_def){.curvature = 1}, ball_at(0.1));
    assert_near(end.x, 0.06, 1e-9);
}

TEST(distance_restores_a_bone_that_the_capsule_shortens)
{
    const cb_vec3 end =
        step_from((cb_vec3){0.1, 0, 0}, (cb_whip_def){.stiffness = 1}, ball_at(0.11));
    assert_near(end.x, 0.1, 1e-9);
}

TEST(the_ground_lifts_what_distance_pushes_under_it)
{
    const cb_rope_bounds ground = {.ground = {0, -0.05, 0}, .normal = {0, 1, 0}};
    const cb_vec3 end = step_from((cb_vec3){0.03, -0.04, 0}, (cb_whip_def){.stiffness = 1}, ground);
    assert_near(end.x, 0.06, 1e-9);
    assert_near(end.y, -0.05, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curvature_takes_back_some_of_gravitys_fall),
        cmocka_unit_test(the_capsule_expels_what_curvature_draws_into_it),
        cmocka_unit_test(distance_restores_a_bone_that_the_capsule_shortens),
        cmocka_unit_test(the_ground_lifts_what_distance_pushes_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

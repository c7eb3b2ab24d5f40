#include "base/random.h"
#include "tests/support/check.h"

static cb_vec3 random_vector(uint64_t *seed)
{
    const double x = cb_random_between(seed, -5, 5), y = cb_random_between(seed, -5, 5);
    return (cb_vec3){x, y, cb_random_between(seed, -5, 5)};
}

TEST(test_sine_and_cosine_match_libm_and_are_exact_on_the_axes)
{
    for (int tenths = -8000; tenths <= 8000; tenths++) {
        double sine, cosine;
        cb_sin_cos_degrees(tenths / 10.0, &sine, &cosine);
        const double radians = tenths * CB_PI / 1800;
        assert_near(sine, sin(radians), 1e-14);
        assert_near(cosine, cos(radians), 1e-14);
        assert_true(tenths % 900 != 0 || (sine == round(sine) && cosine == round(cosine)));
    }
}

TEST(test_parts_apply_as_scale_then_turn_then_move)
{
    const double quarter_about_y[4] = {0, 3, 0, 3};
    const cb_transform t =
        cb_transform_from_parts((cb_vec3){2, 3, -4}, quarter_about_y, (cb_vec3){10, 20, 30});
    assert_near(cb_distance(cb_transform_point(&t, (cb_vec3){1, 1, 1}), (cb_vec3){6, 23, 28}), 0,
                1e-12);
    assert_near(cb_transform_determinant(&t), -24, 1e-12);
}

TEST(test_composed_transforms_bound_a_box_by_its_corners)
{
    for (uint64_t round = 0, seed = 1; round < 100; round++) {
        cb_transform parts[2];
        for (int i = 0; i < 2; i++) {
            const cb_vec3 axis = random_vector(&seed), scale = random_vector(&seed);
            const double rotation[4] = {axis.x, axis.y, axis.z, 1};
            parts[i] = cb_transform_from_parts(scale, rotation, random_vector(&seed));
        }
        cb_box wanted = cb_box_empty();
        for (int bits = 0; bits < 8; bits++) {
            const cb_vec3 corner = {bits & 1, bits & 2, bits & 4};
            wanted = cb_box_include(
                wanted, cb_transform_point(&parts[0], cb_transform_point(&parts[1], corner)));
        }
        const cb_transform both = cb_transform_compose(&parts[0], &parts[1]);
        const cb_box box = cb_transform_box(&both, (cb_box){{0, 0, 0}, {1, 2, 4}});
        assert_near(cb_distance(box.min, wanted.min) + cb_distance(box.max, wanted.max), 0, 1e-10);
        assert_true(cb_box_is_empty(cb_transform_box(&both, cb_box_empty())));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sine_and_cosine_match_libm_and_are_exact_on_the_axes),
        cmocka_unit_test(test_parts_apply_as_scale_then_turn_then_move),
        cmocka_unit_test(test_composed_transforms_bound_a_box_by_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

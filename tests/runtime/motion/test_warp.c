// Warped attacks, over a motion of ten frames of a tenth of a second.
#include "base/random.h"
#include "citybake/warp.h"
#include "tests/support/check.h"

// It crouches, leaps 1 m and then 3 m, strikes at 0.9 s, and slides on.
static const cb_root_key keys[] = {{0, {0, 0, 0}},     {0.4, {0, 0, 0.5}}, {0.6, {0, 0, 1.5}},
                                   {0.8, {0, 0, 4.5}}, {0.9, {0, 0, 5}},   {1, {0, 0, 5.5}}};
static const cb_root_motion motion = {.struct_size = sizeof motion, .key_count = 6, .keys = keys};
static const cb_warp_def leap = {.struct_size = sizeof leap,
                                 .motion = &motion,
                                 .impact_s = 0.9,
                                 .update_end_s = 0.4,
                                 .displace_begin_s = 0.4,
                                 .displace_end_s = 0.8,
                                 .max_warp_m = 3};

typedef struct played {
    cb_warp warp;
    cb_vec3 at, struck_at;
    int impacts;
} played;

static cb_status step(played *p, const cb_warp_def *def, cb_vec3 goal, double seconds)
{
    p->warp.struct_size = sizeof p->warp;
    const cb_status status = cb_warp_advance(def, &p->warp, goal, seconds, NULL);
    assert_true(status == CB_OK || status == CB_PENDING);
    p->at = cb_add(p->at, p->warp.offset);
    p->impacts += p->warp.is_impact;
    p->struck_at = p->warp.is_impact ? p->at : p->struck_at;
    return status;
}

static cb_vec3 any_vector(uint64_t *seed, double most)
{
    cb_vec3 v;
    v.x = cb_random_between(seed, -most, most);
    v.y = cb_random_between(seed, -most, most);
    v.z = cb_random_between(seed, -most, most);
    return v;
}

TEST(within_the_limit_it_lands_on_the_goal_at_any_frame_rate)
{
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        cb_warp_def def = leap;
        def.start = any_vector(&seed, 5000);
        def.facing = any_vector(&seed, 2);
        const cb_vec3 ahead = cb_scale(def.facing, 1 / cb_length(def.facing));
        const cb_vec3 goal = cb_add(cb_add(def.start, cb_scale(ahead, 5)), any_vector(&seed, 1.7));
        const double longest_s = i % 3 == 0 ? 2 : i % 3 == 1 ? 0.2 : 0.005;
        played p = {.at = def.start};
        while (step(&p, &def, goal, cb_random_between(&seed, 0, longest_s)) == CB_PENDING) {
        }
        assert_int_equal(p.impacts, 1);
        assert_near(cb_distance(p.struck_at, goal), 0, 1e-6);
        assert_near(cb_distance(p.at, cb_add(goal, cb_scale(ahead, 0.5))), 0, 1e-6);
    }
}

TEST(only_the_displacement_frames_stretch_and_each_as_it_travels)
{
    static const double wanted_m[] = {0.125, 0.125, 0.125, 0.125, 0.75, 0.75, 2.25, 2.25, 0.5, 0.5};
    played p = {0};
    for (int i = 0; i < 10; i++) {
        assert_int_equal(step(&p, &leap, (cb_vec3){0, 0, 7}, 0.1), i < 9 ? CB_PENDING : CB_OK);
        assert_near(p.warp.offset.z, wanted_m[i], 1e-9);
    }
}

TEST(it_follows_the_goal_in_the_update_frames_and_no_longer)
{
    played p = {0};
    for (int i = 0; i < 10; i++) {
        step(&p, &leap, (cb_vec3){0.5 * i, 0, 5}, 0.1);
    }
    assert_near(cb_distance(p.struck_at, (cb_vec3){1.5, 0, 5}), 0, 1e-9);
}

TEST(beyond_the_limit_it_falls_short)
{
    played p = {0};
    step(&p, &leap, (cb_vec3){0, 0, 20}, 0.95);
    assert_true(p.warp.is_limited);
    assert_near(p.struck_at.z, 8, 1e-9);
    step(&p, &leap, (cb_vec3){0, 0, 20}, 0.01); // The step that met the impact lost no time.
    assert_near(p.warp.time_s, 0.96, 1e-9);
}

TEST(bad_input_changes_nothing)
{
    cb_warp_def defs[] = {leap, leap, leap, leap, leap, leap};
    defs[0].motion = NULL;
    defs[1].impact_s = 1.5;
    defs[2].displace_end_s = 0.95;
    defs[3].update_end_s = 0.85;
    defs[4].max_warp_m = NAN;
    defs[5].start.x = INFINITY;
    cb_warp warp = {.struct_size = sizeof warp};
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++) {
        assert_int_equal(cb_warp_advance(&defs[i], &warp, leap.start, 1, NULL), CB_ERR_ARGUMENT);
    }
    assert_int_equal(cb_warp_advance(&leap, &warp, (cb_vec3){NAN, 0, 0}, 1, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_warp_advance(&leap, &warp, leap.start, -1, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_warp_advance(NULL, &warp, leap.start, 1, NULL), CB_ERR_ARGUMENT);
    assert_true(warp.time_s == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(within_the_limit_it_lands_on_the_goal_at_any_frame_rate),
        cmocka_unit_test(only_the_displacement_frames_stretch_and_each_as_it_travels),
        cmocka_unit_test(it_follows_the_goal_in_the_update_frames_and_no_longer),
        cmocka_unit_test(beyond_the_limit_it_falls_short),
        cmocka_unit_test(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The hill climber, the choice among its starts, the thresholds and the rings, on a plain floor.
#include "base/random.h"
#include "runtime/ai/position/choice.h"
#include "runtime/ai/position/rings.h"
#include "tests/support/check.h"

enum { MOST = 256 };

// The floor ends at x = edge_m, and the target stands at zero.
typedef struct field {
    cb_terrain terrain;
    double edge_m;
    cb_reservations reservations;
    cb_ai_position rules;
    cb_climber climber;
    cb_wish wish;
} field;

static bool settle(const cb_terrain *self, cb_vec3 *point)
{
    point->x = CB_MIN(point->x, ((const field *)self)->edge_m);
    return true;
}

static bool accepts(const cb_terrain *self, cb_vec3 point)
{
    return point.x <= ((const field *)self)->edge_m;
}

static int open_field(void **state)
{
    static field f;
    f = (field){.terrain = {.settle = settle, .accepts = accepts},
                .edge_m = 100,
                .rules = cb_ai_default_position(),
                .climber = {.terrain = &f.terrain,
                            .reservations = &f.reservations,
                            .self = MOST,
                            .target = MOST + 1,
                            .radius_m = 1,
                            .target_radius_m = 1,
                            .bias = {0.6, 0, 0.8},
                            .max_steps = cb_ai_default_rings().climb_steps},
                .wish = {.rules = &f.rules, .here = {0, 0, -10}, .ideal_m = 4}};
    assert_true(cb_reservations_init(&f.reservations, NULL, MOST));
    cb_reservations_reset(&f.reservations, MOST);
    *state = &f;
    return 0;
}

static int close_field(void **state)
{
    cb_reservations_free(&((field *)*state)->reservations, NULL);
    return 0;
}

static void reserve(field *f, cb_vec3 at, float radius_m)
{
    cb_reservations_add(&f->reservations, (cb_reservation){at, radius_m, f->reservations.count});
}

static void test_a_point_is_pushed_radially_out_of_reservations(void **state)
{
    field *f = *state;
    reserve(f, (cb_vec3){10, 0, 0}, 1.5F);
    assert_int_equal(cb_climber_climb(&f->climber, (cb_vec3){5, 0, 5}).steps, 0);
    assert_int_equal(cb_climber_climb(&f->climber, (cb_vec3){10, 3, 0}).steps, 0); // A floor up.
    const cb_climb out = cb_climber_climb(&f->climber, (cb_vec3){10, 0, 1});
    assert_near(cb_distance(out.end, (cb_vec3){10, 0, 2.6}), 0, 0.05);
    const cb_climb away = cb_climber_climb(&f->climber, (cb_vec3){-1, 0, 0});
    assert_near(cb_distance(away.end, (cb_vec3){-2.1, 0, 0}), 0, 0.05);
}

static void test_a_point_squeezed_between_two_gets_out_sideways(void **state)
{
    field *f = *state;
    reserve(f, (cb_vec3){8.5, 0, 0}, 1);
    reserve(f, (cb_vec3){11.5, 0, 0}, 1);
    const cb_climb climb = cb_climber_climb(&f->climber, (cb_vec3){10, 0, 0});
    assert_true(climb.overlap_m == 0 && climb.steps > 1);
    assert_true(fabs(climb.end.z) >= sqrt(2 * 2 - 1.5 * 1.5));
}

static void test_a_hopeless_climb_stops_after_thirty_steps(void **state)
{
    field *f = *state;
    for (int i = 0; i < 15 * 15; i++) {
        reserve(f, (cb_vec3){20 + 2 * (i % 15), 0, 2 * (int)(i / 15)}, 0.6F);
    }
    const cb_climb climb = cb_climber_climb(&f->climber, (cb_vec3){34.5, 0, 14.5});
    assert_int_equal(climb.steps, 30);
    assert_true(climb.overlap_m > 0);
}

static void test_the_five_starts_are_here_and_around_the_target(void **state)
{
    field *f = *state;
    f->edge_m = 3;
    cb_choice choice;
    cb_choose_place(&f->wish, &f->climber, &choice);
    const cb_vec3 ends[CB_STARTS] = {{0, 0, -10}, {0, 0, -4}, {3, 0, 0}, {-4, 0, 0}, {0, 0, 4}};
    for (int i = 0; i < CB_STARTS; i++) {
        assert_near(cb_distance(choice.climbs[i].end, ends[i]), 0, 1e-9);
    }
    assert_int_equal(choice.best, CB_START_FRONT);
}

static void test_each_term_of_the_score_counts(void **state)
{
    field *f = *state;
    const cb_ai_position *r = &f->rules;
    const struct {
        cb_vec3 place;
        double penalty;
    } cases[] = {{{0, 0, -4}, 0},
                 {{0, 0, -2.6}, 0},
                 {{0, 0, -2.4}, r->too_close_penalty},
                 {{0, 0, -6.9}, 0},
                 {{0, 0, -7.1}, r->too_far_penalty},
                 {{4, 0, 2}, 0},
                 {{2, 0, 4}, r->crossing_penalty}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const cb_vec3 place = cases[i].place;
        assert_near(cb_place_score(&f->wish, place),
                    r->travel_weight * cb_distance(f->wish.here, place) +
                        r->target_weight * fabs(cb_length(place) - 4) + cases[i].penalty,
                    1e-9);
    }
    f->wish.here = (cb_vec3){0, 0, -1}; // Backing away is no crossing.
    assert_near(cb_place_score(&f->wish, (cb_vec3){0, 0, -4}), 3 * r->travel_weight, 1e-9);
}

static void test_setting_off_needs_less_the_longer_it_has_stood(void **state)
{
    field *f = *state;
    const cb_vec3 forward = {0, 0, -8}, backward = {0, 0, -12}, near = {0, 0, -9.5};
    assert_false(cb_is_worth_setting_off(&f->wish, forward, 2, 0));
    assert_true(cb_is_worth_setting_off(&f->wish, backward, 2, 0));
    assert_false(cb_is_worth_setting_off(&f->wish, backward, 1, 0));
    assert_true(cb_is_worth_setting_off(&f->wish, forward, 2, 2));
    assert_true(cb_is_worth_setting_off(&f->wish, forward, 0.6, 4));
    assert_false(cb_is_worth_setting_off(&f->wish, forward, 0.4, 400));
    assert_false(cb_is_worth_setting_off(&f->wish, near, 100, 400));
}

static void test_redirecting_needs_all_three_distances(void **state)
{
    field *f = *state;
    const cb_vec3 ideal = {0, 0, -4};
    assert_true(cb_is_worth_redirecting(&f->wish, (cb_vec3){6, 0, -4}, ideal, 0));
    assert_false(cb_is_worth_redirecting(&f->wish, ideal, (cb_vec3){6, 0, -4}, 0)); // It is worse.
    assert_false(cb_is_worth_redirecting(&f->wish, (cb_vec3){2, 0, -10}, ideal, 0));
    assert_false(cb_is_worth_redirecting(&f->wish, (cb_vec3){2, 0, -4}, ideal, 0));
    assert_true(cb_is_worth_redirecting(&f->wish, (cb_vec3){2, 0, -4}, ideal, 4));
    f->wish.here.z = -6;
    assert_false(cb_is_worth_redirecting(&f->wish, (cb_vec3){6, 0, -4}, ideal, 0));
}

static void test_seeded_choices_are_clear_of_every_reservation(void **state)
{
    field *f = *state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        uint64_t random = seed;
        cb_reservation all[40];
        cb_reservations_reset(&f->reservations, 40);
        for (uint32_t i = 0; i < 40; i++) {
            all[i] = (cb_reservation){
                {cb_random_between(&random, -9, 9), 0, cb_random_between(&random, -9, 9)},
                (float)cb_random_between(&random, 0.3, i ? 1 : 5),
                i};
            cb_reservations_add(&f->reservations, all[i]);
        }
        f->edge_m = cb_random_between(&random, 0, 8);
        f->wish.here = (cb_vec3){-15, 0, cb_random_between(&random, -9, 9)};
        cb_choice choice;
        cb_choose_place(&f->wish, &f->climber, &choice);
        const cb_vec3 end = choice.climbs[choice.best].end;
        assert_true(end.x <= f->edge_m && cb_length(end) >= 2);
        for (uint32_t i = 0; i < 40; i++) {
            assert_true(cb_distance(end, all[i].at) >= 1 + all[i].radius_m);
        }
    }
}

TEST(test_an_equal_takes_an_inner_place_only_when_much_nearer)
{
    const cb_ai_rings rings = cb_ai_default_rings();
    const cb_ai_position rules = cb_ai_default_position();
    cb_ring_member members[8] = {0};
    for (int i = 1; i < 8; i++) {
        members[i] = (cb_ring_member){.rules = &rules, .distance_m = 4 + 0.1 * i};
    }
    cb_rings_assign(&rings, members, 8);
    assert_true(members[6].ideal_m == rules.inner_m && members[7].ideal_m == rules.outer_m);
    members[7].distance_m = 2;
    cb_rings_assign(&rings, members, 8);
    assert_false(members[7].is_inner);
    members[7].distance_m = 1;
    cb_rings_assign(&rings, members, 8);
    assert_true(members[7].is_inner && !members[6].is_inner);
}

static bool is_eligible(const cb_ring_member *member)
{
    return member->rules->ring_priority > 0 && !member->flies;
}

TEST(test_seeded_inner_rings_hold_the_six_strongest_claims_on_each_target)
{
    const cb_ai_rings rings = cb_ai_default_rings();
    cb_ai_position rules[4];
    for (int i = 0; i < 4; i++) {
        rules[i] = cb_ai_default_position();
        rules[i].ring_priority = (float)i;
    }
    for (uint64_t seed = 0; seed < 100; seed++) {
        uint64_t random = seed;
        cb_ring_member members[48];
        for (int i = 0; i < 48; i++) {
            members[i] = (cb_ring_member){.rules = &rules[cb_random_below(&random, 4)],
                                          .target = cb_random_below(&random, 3)};
            members[i].flies = cb_random_below(&random, 8) == 0;
            members[i].distance_m = cb_random_between(&random, 0, 30);
        }
        cb_rings_assign(&rings, members, 48);
        for (const cb_ring_member *a = members; a < members + 48; a++) {
            int stronger = 0;
            for (const cb_ring_member *b = members; b < members + 48; b++) {
                stronger +=
                    b->target == a->target && is_eligible(b) &&
                    (b->rules != a->rules ? b->rules > a->rules : b->distance_m < a->distance_m);
            }
            assert_int_equal(a->is_inner, is_eligible(a) && stronger < 6);
        }
    }
}

TEST(test_a_full_outer_ring_grows_thicker)
{
    const cb_ai_rings rings = cb_ai_default_rings();
    const cb_ai_position rules = cb_ai_default_position();
    static cb_ring_member members[MOST];
    for (int i = 1; i < MOST; i++) {
        members[i] = (cb_ring_member){.rules = &rules, .distance_m = i};
    }
    cb_rings_assign(&rings, members, MOST);
    assert_near(members[7].ideal_m, rules.outer_m, 0);
    assert_near(members[12].ideal_m, 12, 0);
    assert_near(members[200].ideal_m, 20, 2);
}

#define field_test(test) cmocka_unit_test_setup_teardown(test, open_field, close_field)

int main(void)
{
    const struct CMUnitTest tests[] = {
        field_test(test_a_point_is_pushed_radially_out_of_reservations),
        field_test(test_a_point_squeezed_between_two_gets_out_sideways),
        field_test(test_a_hopeless_climb_stops_after_thirty_steps),
        field_test(test_the_five_starts_are_here_and_around_the_target),
        field_test(test_each_term_of_the_score_counts),
        field_test(test_setting_off_needs_less_the_longer_it_has_stood),
        field_test(test_redirecting_needs_all_three_distances),
        field_test(test_seeded_choices_are_clear_of_every_reservation),
        cmocka_unit_test(test_an_equal_takes_an_inner_place_only_when_much_nearer),
        cmocka_unit_test(test_seeded_inner_rings_hold_the_six_strongest_claims_on_each_target),
        cmocka_unit_test(test_a_full_outer_ring_grows_thicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

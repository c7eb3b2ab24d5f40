#include "tests/runtime/ai/managers/sparring.h"
#include "tests/support/check.h"

static sparring s;

static uint32_t next_job(void)
{
    return sparring_next_job(&s, CB_JOB_RANGED);
}

static void open_with(uint32_t count, uint64_t seed)
{
    sparring_open(&s, seed);
    for (uint32_t i = 0; i < count; i++) {
        sparring_add(&s, CB_JOB_RANGED, 15);
    }
}

// The fight begins in the first step.
static void expect_quick_attacks_at(const double *times_s, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t shooter = next_job();
        assert_near(s.managers.now_s - SPARRING_STEP_S, times_s[i], 0);
        sparring_attack(&s, shooter);
    }
}

TEST(test_jobs_come_spaced_out_in_windows_between_cooldowns)
{
    open_with(4, 1);
    expect_quick_attacks_at((const double[]){2, 2.5, 3, 3.5, 4, 4.5, 7, 7.5}, 8);
}

TEST(test_no_more_shooters_attack_at_once_than_the_cap)
{
    open_with(4, 1);
    sparring_wait(&s, 4.5);
    assert_int_equal(sparring_held(&s, CB_JOB_RANGED), 2);
}

static void open_with_melee(void)
{
    open_with(4, 1);
    s.bots[sparring_add(&s, CB_JOB_MELEE, 5)].stage = CB_JOB_UNWANTED;
    s.timings.ranged.cooldown_with_melee_s = 4;
    s.timings.ranged.window_with_melee_s = 2;
    s.timings.ranged.gap_with_melee_s = 0.75F;
    s.timings.ranged.jobs_with_melee = 1;
}

TEST(test_other_timings_hold_while_melee_enemies_are_present)
{
    open_with_melee();
    expect_quick_attacks_at((const double[]){4, 4.75, 5.5, 10}, 4);

    open_with_melee();
    sparring_wait(&s, 5.5);
    assert_int_equal(sparring_held(&s, CB_JOB_RANGED), 1);
    s.bots[5].kind = CB_JOB_NONE;
    sparring_wait(&s, 0.25);
    assert_int_equal(sparring_held(&s, CB_JOB_RANGED), 2);
}

TEST(test_shooters_on_screen_go_first_yet_one_off_screen_does_not_starve)
{
    open_with(3, 1);
    s.timings.ranged.on_screen_bonus_s = 60;
    s.bots[2].is_on_screen = s.bots[3].is_on_screen = true;
    for (uint32_t shooter = next_job(); shooter != 1; shooter = next_job()) {
        assert_true(s.managers.now_s < 70);
        sparring_attack(&s, shooter);
    }
    assert_true(s.managers.now_s > 60);
}

TEST(test_a_shooter_that_can_fire_at_once_goes_first)
{
    open_with(3, 1);
    s.bots[2].is_ready = true;
    assert_int_equal(next_job(), 2);
}

static void open_in_a_long_cooldown(uint64_t seed, float chance)
{
    open_with(1, seed);
    s.timings.ranged.cooldown_s = 100;
    s.timings.ranged.air_actions = 3;
    s.timings.ranged.air_chance = chance;
    s.reports.player.is_airborne = true;
}

static bool attacks_draw_fire(int count)
{
    for (int i = 0; i < count; i++) {
        sparring_act(&s, CB_PLAYER_ATTACK, 0);
    }
    assert_int_equal(s.totals[CB_EVENT_AIR_AGGRESSION], s.totals[CB_EVENT_RANGED_JOB]);
    return sparring_holds(&s, 1);
}

TEST(test_after_enough_actions_in_the_air_each_more_may_end_the_cooldown)
{
    int fourth = 0, fifth = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        open_in_a_long_cooldown(seed, cb_ai_default_timings().ranged.air_chance);
        assert_false(attacks_draw_fire(3));
        fourth += attacks_draw_fire(1);
        fifth += attacks_draw_fire(1);
    }
    assert_near(fourth, 500, 60);
    assert_near(fifth, 750, 60);
}

TEST(test_the_ground_ends_air_aggression)
{
    open_in_a_long_cooldown(1, 1);
    assert_false(attacks_draw_fire(3));
    s.reports.player.is_airborne = false;
    assert_false(attacks_draw_fire(9));
    s.reports.player.is_airborne = true;
    assert_false(attacks_draw_fire(3));
    sparring_act(&s, CB_PLAYER_LAND, 0); // And leaps again within the tick.
    assert_false(attacks_draw_fire(3));
    sparring_act(&s, CB_PLAYER_BE_HIT, 0);
    assert_false(attacks_draw_fire(0));
    assert_true(attacks_draw_fire(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_jobs_come_spaced_out_in_windows_between_cooldowns),
        cmocka_unit_test(test_no_more_shooters_attack_at_once_than_the_cap),
        cmocka_unit_test(test_other_timings_hold_while_melee_enemies_are_present),
        cmocka_unit_test(test_shooters_on_screen_go_first_yet_one_off_screen_does_not_starve),
        cmocka_unit_test(test_a_shooter_that_can_fire_at_once_goes_first),
        cmocka_unit_test(test_after_enough_actions_in_the_air_each_more_may_end_the_cooldown),
        cmocka_unit_test(test_the_ground_ends_air_aggression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

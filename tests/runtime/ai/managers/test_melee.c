#include "tests/runtime/ai/managers/sparring.h"
#include "tests/support/check.h"

static sparring s;

static uint32_t next_job(void)
{
    return sparring_next_job(&s, CB_JOB_MELEE);
}

static double seconds_to_next_job(void)
{
    const double from_s = s.managers.now_s;
    next_job();
    return s.managers.now_s - from_s;
}

static void open_with(uint32_t count, double distance_m)
{
    sparring_open(&s, 1);
    for (uint32_t i = 0; i < count; i++) {
        sparring_add(&s, CB_JOB_MELEE, distance_m);
    }
}

TEST(test_no_more_bots_attack_at_once_than_there_are_jobs)
{
    for (uint32_t jobs = 1; jobs <= 3; jobs++) {
        open_with(5, 2);
        s.timings.melee.jobs = jobs;
        sparring_wait(&s, 4);
        assert_int_equal(sparring_held(&s, CB_JOB_MELEE), jobs);
    }
}

TEST(test_equal_bots_take_turns_with_a_gap_between)
{
    open_with(3, 2);
    assert_int_equal(next_job(), 1);
    sparring_wait(&s, 1);
    for (uint32_t turn = 0; turn < 7; turn++) {
        sparring_attack(&s, 1 + turn % 3);
        assert_near(seconds_to_next_job(), 0.5, 0);
        assert_true(sparring_holds(&s, 1 + (turn + 1) % 3));
    }
}

TEST(test_the_bot_nearest_its_own_ideal_range_goes_first)
{
    open_with(1, 4);
    sparring_add(&s, CB_JOB_MELEE, 0.5);
    const uint32_t whip = sparring_add(&s, CB_JOB_MELEE, 6);
    s.bots[whip].ideal_m = 6;
    assert_int_equal(next_job(), whip);
}

TEST(test_a_boss_or_a_class_with_a_bonus_goes_first_but_not_always)
{
    for (int is_boss = 0; is_boss < 2; is_boss++) {
        open_with(2, 2);
        s.timings.melee.boss_bonus_s = 8;
        s.bots[2].is_boss = is_boss;
        s.bots[2].bonus_s = is_boss ? 0 : 8;
        while (next_job() == 2) {
            assert_true(s.managers.now_s < 10);
            sparring_attack(&s, 2);
        }
        assert_true(s.managers.now_s > 8);
    }
}

TEST(test_a_dodge_buys_a_pause_even_from_proximity_jobs)
{
    for (int action = CB_PLAYER_DODGE; action <= CB_PLAYER_PERFECT_DODGE; action++) {
        open_with(2, 1);
        s.timings.melee.proximity_m = 1.5F;
        sparring_attack(&s, next_job());
        sparring_act(&s, (cb_player_action)action, 0);
        assert_near(seconds_to_next_job(), 2, 0);
    }
}

TEST(test_a_ready_bot_steals_the_job_of_one_that_has_chased_too_long)
{
    open_with(3, 9);
    assert_int_equal(next_job(), 1);
    s.bots[3].is_ready = true;
    assert_near(seconds_to_next_job(), 1, 0);
    const cb_event *theft = sparring_event(&s, CB_EVENT_JOB_STOLEN);
    assert_true(theft && theft->who == 103 && theft->other == 101);
    assert_true(sparring_holds(&s, 3));
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 1);
}

TEST(test_a_job_is_not_stolen_from_a_bot_that_is_ready_or_has_started)
{
    for (int has_started = 0; has_started < 2; has_started++) {
        open_with(2, 2);
        assert_int_equal(next_job(), 1);
        s.bots[1].stage = has_started ? CB_JOB_STARTED : CB_JOB_WANTED;
        s.bots[1].is_ready = !has_started;
        s.bots[2].is_ready = true;
        sparring_wait(&s, 4);
        assert_int_equal(s.totals[CB_EVENT_JOB_STOLEN], 0);
    }
}

TEST(test_a_bot_that_starts_from_afar_gets_to_finish_a_chase)
{
    open_with(2, 9);
    s.bots[2].is_ready = true;
    for (int theft = 0; theft < 2; theft++) {
        assert_int_equal(next_job(), 1);
        assert_int_equal(next_job(), 2);
        sparring_attack(&s, 2);
    }
    assert_int_equal(next_job(), 1);
    sparring_wait(&s, 4);
    assert_true(sparring_holds(&s, 1));

    sparring_attack(&s, 1); // From here on it may be robbed again.
    sparring_attack(&s, next_job());
    assert_int_equal(next_job(), 1);
    assert_near(seconds_to_next_job(), 1, 0);
}

static void open_with_a_long_attack(void)
{
    open_with(3, 3);
    s.timings.melee.proximity_m = 1.5F;
    s.timings.melee.proximity_s = 0.25F;
    s.timings.melee.proximity_cooldown_s = 4;
    s.bots[next_job()].stage = CB_JOB_STARTED;
}

TEST(test_standing_too_close_draws_an_extra_job_now_and_then)
{
    open_with_a_long_attack();
    for (int pass = 0; pass < 4; pass++) { // Brushing past does not.
        s.bots[3].at.x = pass % 2 ? 3 : 1;
        sparring_wait(&s, 0.25);
    }
    assert_int_equal(s.totals[CB_EVENT_MELEE_JOB], 1);
    s.bots[3].at.x = 1;
    assert_near(seconds_to_next_job(), 0.25 + SPARRING_STEP_S, 0);
    assert_string_equal(sparring_event(&s, CB_EVENT_MELEE_JOB)->name, "proximity");
    assert_true(sparring_holds(&s, 1) && sparring_holds(&s, 3));
    sparring_attack(&s, 3);
    assert_near(seconds_to_next_job(), 4 - 2 * SPARRING_STEP_S, 0);
}

TEST(test_a_proximity_job_is_not_for_a_chase)
{
    open_with_a_long_attack();
    s.bots[3].at.x = 1;
    assert_int_equal(next_job(), 3);
    s.bots[3].at.x = 9;
    s.bots[2].is_ready = true;
    sparring_wait(&s, 1);
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 1);
}

// Four attacks fill the meter, and the special attack begins in the last step.
static void reach_special(uint32_t bots, float simultaneous_chance)
{
    open_with(bots, 2);
    s.timings.melee.intensity_per_attack = 1;
    s.timings.melee.special_cost = (cb_ai_range){4, 4};
    s.timings.melee.special_jobs = 3;
    s.timings.melee.sequence_gap_s = 0.25F;
    s.timings.melee.simultaneous_chance = simultaneous_chance;
    for (int attack = 0; attack < 4; attack++) {
        sparring_attack(&s, next_job());
    }
    assert_int_equal(s.totals[CB_EVENT_SPECIAL_ATTACK], 0);
    next_job();
}

TEST(test_intensity_is_spent_on_a_simultaneous_attack)
{
    reach_special(5, 1);
    assert_string_equal(sparring_event(&s, CB_EVENT_SPECIAL_ATTACK)->name, "simultaneous");
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 3);
}

TEST(test_a_special_attack_empties_the_meter_and_does_not_fill_it)
{
    for (int is_simultaneous = 0; is_simultaneous < 2; is_simultaneous++) {
        reach_special(5, (float)is_simultaneous);
        sparring_wait(&s, 1);
        for (uint32_t bot = 1; bot <= 5; bot++) {
            if (sparring_holds(&s, bot)) {
                sparring_attack(&s, bot);
            }
        }
        for (int attack = 0; attack < 4; attack++) {
            sparring_attack(&s, next_job());
            assert_int_equal(s.totals[CB_EVENT_SPECIAL_ATTACK], 1);
        }
        next_job();
        assert_int_equal(s.totals[CB_EVENT_SPECIAL_ATTACK], 2);
    }
}

TEST(test_intensity_is_spent_on_a_rapid_sequence)
{
    reach_special(5, 0);
    assert_string_equal(sparring_event(&s, CB_EVENT_SPECIAL_ATTACK)->name, "sequence");
    for (uint32_t held = 1; held < 3; held++) {
        assert_int_equal(sparring_held(&s, CB_JOB_MELEE), held);
        assert_near(seconds_to_next_job(), 0.25, 0);
    }
    sparring_wait(&s, 2);
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 3);
}

TEST(test_a_cancel_ends_a_sequence)
{
    reach_special(5, 0);
    sparring_act(&s, CB_PLAYER_JUMP, 0);
    sparring_wait(&s, 3);
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 1);
}

TEST(test_a_lone_bot_makes_no_special_attack)
{
    reach_special(1, 1);
    assert_int_equal(s.totals[CB_EVENT_SPECIAL_ATTACK], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_more_bots_attack_at_once_than_there_are_jobs),
        cmocka_unit_test(test_equal_bots_take_turns_with_a_gap_between),
        cmocka_unit_test(test_the_bot_nearest_its_own_ideal_range_goes_first),
        cmocka_unit_test(test_a_boss_or_a_class_with_a_bonus_goes_first_but_not_always),
        cmocka_unit_test(test_a_dodge_buys_a_pause_even_from_proximity_jobs),
        cmocka_unit_test(test_a_ready_bot_steals_the_job_of_one_that_has_chased_too_long),
        cmocka_unit_test(test_a_job_is_not_stolen_from_a_bot_that_is_ready_or_has_started),
        cmocka_unit_test(test_a_bot_that_starts_from_afar_gets_to_finish_a_chase),
        cmocka_unit_test(test_standing_too_close_draws_an_extra_job_now_and_then),
        cmocka_unit_test(test_a_proximity_job_is_not_for_a_chase),
        cmocka_unit_test(test_intensity_is_spent_on_a_simultaneous_attack),
        cmocka_unit_test(test_a_special_attack_empties_the_meter_and_does_not_fill_it),
        cmocka_unit_test(test_intensity_is_spent_on_a_rapid_sequence),
        cmocka_unit_test(test_a_cancel_ends_a_sequence),
        cmocka_unit_test(test_a_lone_bot_makes_no_special_attack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

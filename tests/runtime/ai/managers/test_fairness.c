#include "base/memory.h"
#include "tests/runtime/ai/managers/sparring.h"
#include "tests/support/check.h"

static sparring s;

static const cb_player_action listed[] = {
    CB_PLAYER_THROW_OBJECT,  CB_PLAYER_ZIP_STRIKE, CB_PLAYER_AIR_LAUNCH,     CB_PLAYER_DODGE,
    CB_PLAYER_PERFECT_DODGE, CB_PLAYER_FINISHER,   CB_PLAYER_JUMP_OFF_ENEMY, CB_PLAYER_JUMP,
    CB_PLAYER_LAND,          CB_PLAYER_BE_HIT};

static bool is_dodge(cb_player_action action)
{
    return action == CB_PLAYER_DODGE || action == CB_PLAYER_PERFECT_DODGE;
}

// A brawler and a shooter, who get their jobs back within a second and never run out of time.
static void open_pair(bool has_boss)
{
    sparring_open(&s, 1);
    s.timings.melee.dodge_pause_s = 0.75F;
    s.timings.ranged.cooldown_with_melee_s = 0;
    s.timings.ranged.gap_with_melee_s = 0.5F;
    s.timings.fairness.start_timeout_s = 600;
    sparring_add(&s, CB_JOB_MELEE, 5);
    s.bots[sparring_add(&s, CB_JOB_RANGED, 15)].is_boss = has_boss;
}

static bool cancels(cb_player_action action, cb_bot_id target)
{
    sparring_wait(&s, 1);
    assert_true(sparring_holds(&s, 1) && sparring_holds(&s, 2));
    sparring_act(&s, action, target);
    const bool has_event = sparring_event(&s, CB_EVENT_JOB_CANCELLED) != NULL;
    assert_true(has_event != sparring_holds(&s, 1) && has_event != sparring_holds(&s, 2));
    return has_event;
}

TEST(test_each_listed_action_cancels_until_it_is_abused_but_a_dodge_only_fails_against_a_boss)
{
    for (int has_boss = 0; has_boss < 2; has_boss++) {
        for (size_t i = 0; i < CB_COUNT_OF(listed); i++) {
            open_pair(has_boss);
            for (cb_bot_id time = 1; time <= 6; time++) {
                assert_int_equal(cancels(listed[i], 100 + time),
                                 time <= 3 || (is_dodge(listed[i]) && !has_boss));
            }
            sparring_wait(&s, 2); // A rest is forgiven.
            assert_true(cancels(listed[i], 0));
        }
    }
}

TEST(test_a_plain_attack_cancels_nothing)
{
    open_pair(false);
    assert_false(cancels(CB_PLAYER_ATTACK, 101));
}

TEST(test_a_zip_strike_cancels_only_on_a_new_target)
{
    open_pair(false);
    s.timings.fairness.abuse_count = 9;
    assert_true(cancels(CB_PLAYER_ZIP_STRIKE, 101));
    assert_false(cancels(CB_PLAYER_ZIP_STRIKE, 101));
    assert_false(cancels(CB_PLAYER_ATTACK, 102));
    assert_false(cancels(CB_PLAYER_ZIP_STRIKE, 102));
    assert_true(cancels(CB_PLAYER_DODGE, 101));
    assert_true(cancels(CB_PLAYER_ZIP_STRIKE, 101));
}

TEST(test_abusing_one_action_spoils_no_other_but_the_two_dodges_are_one)
{
    open_pair(true);
    for (int time = 0; time < 5; time++) {
        assert_int_equal(cancels(time % 2 ? CB_PLAYER_DODGE : CB_PLAYER_PERFECT_DODGE, 0),
                         time < 3);
    }
    assert_true(cancels(CB_PLAYER_JUMP, 0));
}

TEST(test_endless_dodging_does_not_hold_a_boss_off)
{
    open_pair(false);
    s.bots[1].is_boss = true;
    for (int time = 0; time < 32; time++) {
        sparring_act(&s, CB_PLAYER_DODGE, 0);
    }
    assert_true(sparring_holds(&s, 1));
}

TEST(test_an_attack_that_has_started_is_never_cancelled)
{
    open_pair(false);
    sparring_wait(&s, 1);
    s.bots[1].stage = s.bots[2].stage = CB_JOB_STARTED;
    for (size_t i = 0; i < CB_COUNT_OF(listed); i++) {
        sparring_act(&s, listed[i], 0);
        assert_true(sparring_holds(&s, 1) && sparring_holds(&s, 2));
    }
}

TEST(test_a_bots_own_hit_cancels_once_without_a_report)
{
    open_pair(false);
    sparring_wait(&s, 1);
    s.managers.was_player_hit = true;
    sparring_wait(&s, 1);
    assert_int_equal(s.totals[CB_EVENT_JOB_CANCELLED], 2);
    assert_true(cancels(CB_PLAYER_BE_HIT, 0)); // So it was not counted over and over.
}

TEST(test_the_player_cancels_nothing_in_a_fight_between_bots)
{
    open_pair(false);
    s.bots[1].target = 2;
    sparring_wait(&s, 1);
    sparring_act(&s, CB_PLAYER_DODGE, 0);
    assert_true(sparring_holds(&s, 1) && !sparring_holds(&s, 2));
}

TEST(test_the_player_beats_only_a_bot_that_would_reel_and_only_near_the_impact)
{
    cb_ai_timings timings = cb_ai_default_timings();
    timings.fairness.beat_to_the_punch_s = 0.25F;
    cb_bot_reports reports = {.attack.victim = 101, .impact_in_s = 0.25};
    assert_true(cb_player_beats_to_the_punch(&reports, &timings, 101, true));
    assert_false(cb_player_beats_to_the_punch(&reports, &timings, 101, false));
    assert_false(cb_player_beats_to_the_punch(&reports, &timings, 102, true));
    reports.impact_in_s = 0.26;
    assert_false(cb_player_beats_to_the_punch(&reports, &timings, 101, true));
    reports.impact_in_s = -0.01; // Both land in this tick.
    assert_true(cb_player_beats_to_the_punch(&reports, &timings, 101, true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            test_each_listed_action_cancels_until_it_is_abused_but_a_dodge_only_fails_against_a_boss),
        cmocka_unit_test(test_a_plain_attack_cancels_nothing),
        cmocka_unit_test(test_a_zip_strike_cancels_only_on_a_new_target),
        cmocka_unit_test(test_abusing_one_action_spoils_no_other_but_the_two_dodges_are_one),
        cmocka_unit_test(test_endless_dodging_does_not_hold_a_boss_off),
        cmocka_unit_test(test_an_attack_that_has_started_is_never_cancelled),
        cmocka_unit_test(test_a_bots_own_hit_cancels_once_without_a_report),
        cmocka_unit_test(test_the_player_cancels_nothing_in_a_fight_between_bots),
        cmocka_unit_test(test_the_player_beats_only_a_bot_that_would_reel_and_only_near_the_impact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

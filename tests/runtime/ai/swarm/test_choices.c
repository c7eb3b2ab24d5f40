// What holds the brain back, and what it draws: cooldowns, limits, formations and stances.
#include "tests/runtime/ai/swarm/lair.h"

static const char swarms[] =
    "'eater': {'choice_s': 1, 'tasks_at_once': 2, 'tasks': {'bite': {'targets': {"
    " 'owl': {}, 'rat': {'cooldown_s': 60}}}}},"
    "'touchy': {'provoked_s': 3, 'choice_s': 0.1, 'tasks': {'bite': {'targets': {"
    " 'rat': {'provoked': 0}}}}},"
    "'boxer': {'arms': 9, 'stances': {'relaxed_s': 1, 'set_up_s': 1, 'pounce_s': 1,"
    " 'again_chance': 1}, 'tasks': {"
    " 'two': {'arms': 2, 'formations': 'flank', 'targets': {'player': {}}},"
    " 'three': {'arms': 3, 'formations': 'three_prong', 'targets': {'player': {'weight': 4}}}}},"
    "'stubborn': {'extends': 'boxer', 'scorers': {'formation': 0}, 'tasks': {'two': null}},"
    "'busy': {'extends': 'boxer', 'choice_s': 0.1, 'tasks': {"
    " 'watch': {'type': 'watch', 'approach_s': 3, 'targets': {'rat': {}}}}}";

// Half of the directions are open there, which leaves room for a flank but not for three prongs.
static const cb_vec3 by_the_wall = {11.5, 0, 0};

static void start_fight(lair *l, const char *name, uint64_t seed)
{
    lair_open(l, name, seed);
    l->tick.dt_s = 0.1;
    cb_swarm_set_fighting(l->swarm, true);
}

static void await_stance(lair *l, const char *stance)
{
    assert_string_equal(lair_await(l, CB_EVENT_STANCE_CHANGED, 6).name, stance);
}

TEST(a_cooldown_is_of_one_pair_and_only_a_task_that_is_done_starts_it)
{
    lair l;
    lair_open(&l, "eater", 1);
    l.tick.dt_s = 0.1;
    lair_offer(&l, "rat", 2, (cb_vec3){3, 0, 0});
    cb_swarm_cancel(l.swarm, lair_await(&l, CB_EVENT_TASK_STARTED, 1).who);
    lair_await(&l, CB_EVENT_TASK_DONE, 5);
    lair_run(&l, 5);
    assert_int_equal(l.totals[CB_EVENT_TASK_STARTED], 2);
    lair_offer(&l, "owl", 3, (cb_vec3){-3, 0, 0});
    assert_int_equal(lair_await(&l, CB_EVENT_TASK_STARTED, 1.1).other, 3);
    cb_swarm_withdraw(l.swarm, 3);
    cb_swarm_set_difficulty(l.swarm, "hard", NULL);
    assert_int_equal(lair_await(&l, CB_EVENT_TASK_STARTED, 1.1).other, 2);
    lair_close(&l);
}

TEST(tasks_start_at_the_pace_of_the_choices_and_only_so_many_run)
{
    lair l;
    lair_open(&l, "busy", 2);
    l.tick.dt_s = 0.025;
    for (int i = 0; i < 5; i++) {
        lair_offer(&l, "rat", 2 + (uint64_t)i, (cb_vec3){-6, 0, 2 * i});
    }
    for (int i = 0; i < 3; i++) {
        lair_await(&l, CB_EVENT_TASK_STARTED, 1);
        assert_near(l.time_s, 0.025 + 0.1 * i, 1e-6);
    }
    lair_run(&l, 0.5);
    assert_int_equal(l.totals[CB_EVENT_TASK_STARTED], 3);

    // There is always a rat to watch, and yet the stance ends.
    cb_swarm_set_fighting(l.swarm, true);
    await_stance(&l, "set_up");
    assert_int_equal(l.totals[CB_EVENT_TASK_CANCELLED], 0);
    lair_close(&l);
}

TEST(a_provocation_wears_off_and_a_target_that_is_walled_in_is_left_alone)
{
    lair l;
    lair_open(&l, "touchy", 3);
    l.tick.dt_s = 0.1;
    l.tick.player.position.z = 14;
    lair_set_door(&l, "shut");
    lair_offer(&l, "rat", 2, (cb_vec3){0, 0, 20});
    lair_run(&l, 1);
    assert_int_equal(l.totals[CB_EVENT_TASK_STARTED], 0);
    lair_set_door(&l, "open");
    assert_int_equal(cb_swarm_report_hit(l.swarm, 1, 1), CB_OK);
    lair_await(&l, CB_EVENT_TASK_STARTED, 4);
    assert_near(l.time_s, 1.1 + 3, 0.11);
    lair_close(&l);
}

TEST(formations_are_drawn_by_the_weights_of_their_attacks)
{
    enum { ROUNDS = 100 };
    lair l;
    start_fight(&l, "boxer", 4);
    l.tick.dt_s = 1;
    int flanks = 0;
    for (int round = 0; round < ROUNDS; round++) {
        await_stance(&l, "set_up");
        flanks += strcmp(lair_info(&l).formation, "flank") == 0;
        await_stance(&l, "pounce");
    }
    assert_near(flanks, ROUNDS * 0.2, 3 * sqrt(ROUNDS * 0.2 * 0.8));
    cb_swarm_set_fighting(l.swarm, false);
    await_stance(&l, "relaxed");
    assert_string_equal(lair_info(&l).formation, "semicircle");
    lair_close(&l);
}

TEST(a_formation_that_a_wall_squeezes_out_gives_way_to_one_that_fits)
{
    lair l;
    start_fight(&l, "boxer", 5);
    while (strcmp(lair_await(&l, CB_EVENT_FORMATION_CHANGED, 60).name, "three_prong") != 0) {
    }
    l.tick.player.position = by_the_wall;
    assert_string_equal(lair_await(&l, CB_EVENT_FORMATION_CHANGED, 0.05).name, "flank");
    l.totals[CB_EVENT_FORMATION_CHANGED] = 0;
    lair_run(&l, 15);
    assert_int_equal(l.totals[CB_EVENT_FORMATION_CHANGED], 0);
    lair_close(&l);
}

TEST(an_attack_keeps_to_its_prongs_whatever_the_scorers_say_or_is_not_made)
{
    lair l;
    start_fight(&l, "stubborn", 6);
    cb_vec3 tips[3];
    for (int i = 0; i < 3; i++) {
        tips[i] = lair_await(&l, CB_EVENT_ATTACK_WARNING, 5).at;
    }
    for (int i = 0; i < 3; i++) { // The prongs are 120 degrees apart, give or take 25, at 2 m.
        const double chord_m = cb_distance(tips[i], tips[(i + 1) % 3]);
        assert_near(2 * asin(fmin(chord_m / 4, 1)) * 180 / CB_PI, 120, 27);
    }
    await_stance(&l, "set_up");
    l.tick.player.position = by_the_wall;
    lair_run(&l, 6);
    assert_int_equal(l.totals[CB_EVENT_TASK_STARTED], 1);
    lair_close(&l);
}

TEST(only_the_hits_of_one_pounce_make_the_swarm_recover)
{
    lair l;
    start_fight(&l, "boxer", 7);
    await_stance(&l, "set_up");
    for (uint32_t arm = 1; arm <= 3; arm++) {
        assert_int_equal(cb_swarm_report_hit(l.swarm, arm, 1), CB_OK);
    }
    await_stance(&l, "pounce");
    await_stance(&l, "set_up");
    lair_close(&l);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    lair_bake(swarms);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cooldown_is_of_one_pair_and_only_a_task_that_is_done_starts_it),
        cmocka_unit_test(tasks_start_at_the_pace_of_the_choices_and_only_so_many_run),
        cmocka_unit_test(a_provocation_wears_off_and_a_target_that_is_walled_in_is_left_alone),
        cmocka_unit_test(formations_are_drawn_by_the_weights_of_their_attacks),
        cmocka_unit_test(a_formation_that_a_wall_squeezes_out_gives_way_to_one_that_fits),
        cmocka_unit_test(an_attack_keeps_to_its_prongs_whatever_the_scorers_say_or_is_not_made),
        cmocka_unit_test(only_the_hits_of_one_pounce_make_the_swarm_recover),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}

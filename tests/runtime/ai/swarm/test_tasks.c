// Tasks, their timing and their trades, and the arms' own reactions.
#include "base/memory.h"
#include "tests/runtime/ai/swarm/lair.h"

static const char swarms[] =
    "'drill': {'arms': 6, 'stances': {'relaxed_arms': 6, 'relaxed_m': 4, 'resting_formation': "
    "'surround'},"
    " 'tasks': {'combo': {'arms': 3, 'stances': 'relaxed', 'approach_s': 2, 'gap_s': 0.45,"
    "  'windup_s': 0.35, 'damage': 7, 'targets': {'player': {'cooldown_s': 1}}}}},"
    "'proud': {'extends': 'drill', 'tasks': {'combo': {'trades': 0}}},"
    "'crowded': {'extends': 'drill', 'arms': 31, 'trade_m': 0, 'scorers': {'formation': 100},"
    " 'stances': {'relaxed_arms': 30, 'resting_formation': 'three_prong'}},"
    "'tardy': {'extends': 'thief', 'arm': {'speed_m_s': 0.1}},"
    "'slow': {'extends': 'drill', 'arm': {'speed_m_s': 1}},"
    "'long': {'extends': 'drill', 'tasks': {'combo': {'hit_m': 5}}},"
    "'thief': {'arms': 5, 'arm': {'regrow_s': 3}, 'tasks': {'steal': {'type': 'seize', 'arms': 2,"
    " 'approach_s': 4, 'targets': {'gem': {}}}}},"
    "'picky': {'arms': 1, 'choice_s': 0.01, 'provoked_s': 3600, 'arm': {'hurt_s': 0.01}, 'tasks': {"
    " 'a': {'targets': {'rat': {'weight': 1, 'provoked': 9}, 'gem': {'weight': 3}, 'owl': "
    "{'weight': 50}}},"
    " 'b': {'targets': {'rat': {'weight': 6, 'provoked': 0}, 'gem': {'weight': 0}}}}}";

static const cb_vec3 cell = {0, 0, 20};

static void assert_first_tick_from(const lair *l, double due_s)
{
    assert_that(l->time_s > due_s - 1e-4 && l->time_s - l->tick.dt_s < due_s - 1e-6,
                "what was due at %g s came at %g s", due_s, l->time_s);
}

// Follows a combo that began at `began_s` to its end.
static void assert_rhythm(lair *l, double began_s)
{
    int warnings = 0, hits = 0;
    while (!lair_find(l, CB_EVENT_TASK_DONE)) {
        lair_step(l);
        assert_null(lair_find(l, CB_EVENT_TASK_CANCELLED));
        for (const cb_event *event = l->events; event < l->events + l->event_count; event++) {
            if (event->kind == CB_EVENT_ATTACK_WARNING) {
                const double beat_s = began_s + 2 + 0.45 * warnings++;
                assert_first_tick_from(l, beat_s);
                assert_near(event->value, fmax(beat_s + 0.35 - l->time_s, 0), 1e-4);
            } else if (event->kind == CB_EVENT_ATTACK_HIT) {
                assert_first_tick_from(l, began_s + 2.35 + 0.45 * hits++);
                assert_near(event->value, 7, 0);
                assert_near(cb_distance(event->at, (cb_vec3){0, 1, 0}), 0, 0.01);
            }
        }
    }
    assert_int_equal(warnings, 3);
    assert_int_equal(hits, 3);
}

TEST(an_attack_keeps_its_rhythm_at_any_frame_rate_and_then_its_cooldown)
{
    static const double rates[] = {240, 60, 20, 7, 1};
    for (size_t i = 0; i < CB_COUNT_OF(rates); i++) {
        lair l;
        lair_open(&l, "drill", i);
        l.tick.dt_s = 1 / rates[i];
        lair_await(&l, CB_EVENT_TASK_STARTED, 2);
        for (int round = 0; round < 3; round++) {
            assert_rhythm(&l, l.time_s);
            const double done_s = l.time_s;
            lair_await(&l, CB_EVENT_TASK_STARTED, 3);
            assert_true(l.time_s >= done_s + 1 - 1e-4);
        }
        lair_close(&l);
    }
}

TEST(an_attack_that_would_be_late_is_cancelled_on_its_beat)
{
    lair l;
    lair_open(&l, "slow", 1);
    lair_await(&l, CB_EVENT_TASK_STARTED, 1);
    const double began_s = l.time_s;
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 5).name, "late");
    assert_first_tick_from(&l, began_s + 2);
    assert_int_equal(l.totals[CB_EVENT_ATTACK_WARNING], 0);
    lair_close(&l);

    lair_open(&l, "tardy", 1);
    lair_offer(&l, "gem", 2, (cb_vec3){-4, 0, 3});
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 5).name, "late");
    assert_first_tick_from(&l, began_s + 4);
    lair_close(&l);
}

TEST(an_arm_that_has_struck_is_free_and_an_attack_that_has_landed_is_done)
{
    lair l;
    lair_open(&l, "drill", 2);
    const uint64_t first = lair_await(&l, CB_EVENT_ATTACK_HIT, 3).who;
    const uint64_t task = lair_arm(&l, first).task;
    lair_await(&l, CB_EVENT_ATTACK_HIT, 1);
    assert_int_equal(lair_arm(&l, first).task, 0);
    lair_await(&l, CB_EVENT_ATTACK_HIT, 1);
    assert_int_equal(cb_swarm_cancel(l.swarm, task), CB_OK);
    lair_await(&l, CB_EVENT_TASK_DONE, 0.01);
    lair_close(&l);
}

// Returns the arm that it hit.
static uint32_t hit_a_pursuer(lair *l, double *began_s, uint32_t *nearest)
{
    const uint64_t task = lair_await(l, CB_EVENT_TASK_STARTED, 1).who;
    *began_s = l->time_s;
    lair_run(l, 0.8);
    const uint32_t victim = lair_arm_of(l, task);
    double best_m = INFINITY;
    for (uint32_t i = 1; i <= 6; i++) {
        const double distance_m = cb_distance(lair_arm(l, i).tip, lair_arm(l, victim).tip);
        if (!lair_arm(l, i).task && distance_m < best_m) {
            best_m = distance_m;
            *nearest = i;
        }
    }
    assert_int_equal(cb_swarm_report_hit(l->swarm, victim, 5), CB_OK);
    lair_step(l);
    assert_string_equal(lair_arm(l, victim).behaviour, "hurt");
    assert_near(lair_arm(l, victim).health, 25, 1e-9);
    const cb_event *refusal = lair_find(l, CB_EVENT_ARM_REFUSED);
    assert_that(refusal && refusal->who == victim && refusal->other == task, "it did not refuse");
    return victim;
}

TEST(a_hurt_arm_is_traded_for_the_nearest_and_the_rhythm_holds)
{
    lair l;
    double began_s;
    uint32_t nearest = 0;
    lair_open(&l, "drill", 3);
    const uint32_t victim = hit_a_pursuer(&l, &began_s, &nearest);
    const cb_event *trade = lair_find(&l, CB_EVENT_ARM_TRADED);
    assert_that(trade && trade->who == victim && trade->other == nearest, "a wrong trade, or none");
    assert_rhythm(&l, began_s);
    assert_string_equal(lair_arm(&l, victim).behaviour, "lurk");
    lair_close(&l);

    lair_open(&l, "proud", 3);
    hit_a_pursuer(&l, &began_s, &nearest);
    const cb_event *end = lair_find(&l, CB_EVENT_TASK_CANCELLED);
    assert_that(end && strcmp(end->name, "hurt") == 0, "it went on without trades");
    lair_close(&l);
}

TEST(trades_pass_over_hurt_arms_and_run_out)
{
    lair l;
    lair_open(&l, "drill", 3);
    uint32_t arm = lair_arm_of(&l, lair_await(&l, CB_EVENT_TASK_STARTED, 1).who);
    lair_run(&l, 0.8);
    for (int trade = 0; trade < 2; trade++) {
        assert_int_equal(cb_swarm_report_hit(l.swarm, arm, 1), CB_OK);
        arm = (uint32_t)lair_await(&l, CB_EVENT_ARM_TRADED, 0.01).other;
        assert_string_equal(lair_arm(&l, arm).behaviour, "pursue");
    }
    assert_int_equal(cb_swarm_report_hit(l.swarm, arm, 1), CB_OK);
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.01).name, "hurt");
    lair_close(&l);

    lair_open(&l, "drill", 3);
    lair_run(&l, 0.8);
    for (uint32_t i = 1; i <= 6; i++) {
        assert_int_equal(cb_swarm_report_hit(l.swarm, i, 1), CB_OK);
    }
    lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.01);
    assert_int_equal(l.totals[CB_EVENT_ARM_TRADED], 0);
    lair_close(&l);
}

// Its prong is full when it comes.
TEST(with_no_arm_near_one_comes_from_the_pool_and_the_idle_make_way)
{
    lair l;
    lair_open(&l, "crowded", 3);
    const uint32_t victim = lair_arm_of(&l, lair_await(&l, CB_EVENT_TASK_STARTED, 1).who);
    lair_run(&l, 0.1);
    assert_int_equal(cb_swarm_report_hit(l.swarm, victim, 1), CB_OK);
    assert_int_equal(lair_await(&l, CB_EVENT_ARM_TRADED, 0.01).other, 31);
    lair_run(&l, 1.8);
    lair_assert_apart(&l);
    lair_close(&l);
}

TEST(a_strike_can_be_dodged_or_beaten_to_it)
{
    lair l;
    lair_open(&l, "drill", 4);
    lair_await(&l, CB_EVENT_ATTACK_WARNING, 4);
    l.tick.player.position.x = 1;
    lair_await(&l, CB_EVENT_ATTACK_MISSED, 0.4);
    cb_swarm_report_hit(l.swarm, (uint32_t)lair_await(&l, CB_EVENT_ATTACK_WARNING, 0.2).who, 1);
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.02).name, "interrupted");
    lair_run(&l, 1);
    assert_int_equal(l.totals[CB_EVENT_ATTACK_HIT], 0);
    lair_close(&l);
}

TEST(no_strike_passes_a_wall_that_comes_between_during_its_windup)
{
    lair l;
    lair_open(&l, "long", 5);
    l.tick.player.position = cell;
    lair_await(&l, CB_EVENT_ATTACK_HIT, 4);
    lair_await(&l, CB_EVENT_ATTACK_WARNING, 1);
    lair_set_door(&l, "shut");
    lair_await(&l, CB_EVENT_ATTACK_MISSED, 0.4);
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.2).name, "obstructed");
    lair_run(&l, 6);
    assert_int_equal(l.totals[CB_EVENT_ATTACK_HIT], 1);
    assert_int_equal(l.totals[CB_EVENT_ATTACK_WARNING], 2);

    lair_set_door(&l, "open");
    l.tick.player.position = (cb_vec3){11.3, 0, 0};
    assert_true(lair_await(&l, CB_EVENT_ATTACK_WARNING, 6).at.x < 12);
    l.tick.player.position.x = 12.4;
    lair_await(&l, CB_EVENT_ATTACK_MISSED, 0.4);
    lair_close(&l);
}

// The door shuts between two looks at what stands round the player.
TEST(no_strike_begins_behind_a_wall_that_the_swarm_has_yet_to_see)
{
    lair l;
    lair_open(&l, "long", 5);
    l.tick.player.position = cell;
    lair_await(&l, CB_EVENT_ATTACK_HIT, 4);
    lair_set_door(&l, "shut");
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.12).name, "obstructed");
    assert_int_equal(l.totals[CB_EVENT_ATTACK_WARNING], 1);
    lair_close(&l);
}

TEST(an_attacker_does_not_shy)
{
    lair l;
    lair_open(&l, "drill", 6);
    const uint32_t arm = lair_arm_of(&l, lair_await(&l, CB_EVENT_TASK_STARTED, 1).who);
    lair_run(&l, 1);
    l.tick.player.position = cb_sub(lair_arm(&l, arm).tip, (cb_vec3){0, 1, 0});
    lair_step(&l);
    assert_string_equal(lair_arm(&l, arm).behaviour, "pursue");
    lair_close(&l);
}

TEST(a_gem_is_carried_off_unless_its_thief_is_hit)
{
    lair l;
    const cb_vec3 gem = {-4, 0, 3};
    lair_open(&l, "thief", 6);
    lair_offer(&l, "gem", 77, gem);
    const uint64_t task = lair_await(&l, CB_EVENT_TASK_STARTED, 1).who;
    cb_swarm_report_hit(l.swarm, lair_arm_of(&l, task), 0); // Its stand-in needs a side of its own.
    uint32_t holder = (uint32_t)lair_await(&l, CB_EVENT_TARGET_SEIZED, 5).who;
    for (uint32_t i = 1; i <= 5; i++) {
        const cb_swarm_arm_info arm = lair_arm(&l, i);
        assert_true(i == holder || !arm.task ||
                    cb_distance(arm.tip, lair_arm(&l, holder).tip) > 0.15);
    }
    lair_run(&l, 0.5);
    assert_true(cb_distance(lair_arm(&l, holder).tip, gem) < 0.5);
    cb_swarm_report_hit(l.swarm, holder, 30);
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.02).name, "interrupted");
    assert_non_null(lair_find(&l, CB_EVENT_ARM_DIED));
    assert_int_equal(cb_swarm_report_hit(l.swarm, holder, 1), CB_NOT_FOUND);
    const uint32_t dead = holder;

    holder = (uint32_t)lair_await(&l, CB_EVENT_TARGET_SEIZED, 3).who;
    assert_string_equal(lair_arm(&l, dead).behaviour, "dead");
    assert_int_equal(lair_await(&l, CB_EVENT_TASK_DONE, 3).other, 77);
    assert_true(cb_distance(lair_arm(&l, holder).tip, gem) > 8);
    assert_int_equal(cb_swarm_withdraw(l.swarm, 77), CB_NOT_FOUND);
    lair_run(&l, 1);
    assert_near(lair_arm(&l, dead).health, 30, 0);
    lair_close(&l);
}

TEST(an_arm_shies_from_the_player_and_then_resumes)
{
    lair l;
    lair_open(&l, "thief", 7);
    lair_offer(&l, "gem", 2, (cb_vec3){-12, 0, -12});
    const uint64_t task = lair_await(&l, CB_EVENT_TASK_STARTED, 1).who;
    const uint32_t arm = lair_arm_of(&l, task);
    lair_run(&l, 0.1);
    l.tick.player.position = cb_sub(lair_arm(&l, arm).tip, (cb_vec3){0, 1, 0});
    lair_step(&l);
    assert_string_equal(lair_arm(&l, arm).behaviour, "retreat");
    l.tick.player.position = (cb_vec3){0, 0, 0};
    lair_run(&l, 0.55);
    assert_string_equal(lair_arm(&l, arm).behaviour, "pursue");
    assert_int_equal(lair_await(&l, CB_EVENT_TASK_DONE, 5).who, task);
    lair_close(&l);
}

TEST(an_idle_arm_lets_the_player_come_near_and_then_shies)
{
    lair l;
    lair_open(&l, "thief", 7);
    lair_run(&l, 2);
    const cb_vec3 tip = lair_arm(&l, 1).tip;
    l.tick.player.position.x = 0.1;
    lair_run(&l, 1);
    assert_near(cb_distance(lair_arm(&l, 1).tip, tip), 0, 1e-6);
    l.tick.player.position = (cb_vec3){tip.x, 0, tip.z};
    lair_step(&l);
    assert_string_equal(lair_arm(&l, 1).behaviour, "retreat");
    lair_close(&l);
}

// `weights` are of a on a rat, a on the gem, and b on a rat. The owl is out of range.
static void assert_shares(lair *l, const double weights[3])
{
    enum { DRAWS = 1200 };
    double counts[3] = {0}, second_rat = 0;
    for (int i = 0; i < DRAWS; i++) {
        const cb_event start = lair_await(l, CB_EVENT_TASK_STARTED, 0.1);
        assert_true(start.other < 5 && (start.other != 4 || start.name[0] == 'a'));
        counts[start.other == 4 ? 1 : start.name[0] == 'a' ? 0 : 2]++;
        second_rat += start.other == 3;
        assert_int_equal(cb_swarm_cancel(l->swarm, start.who), CB_OK);
    }
    for (int i = 0; i < 3; i++) {
        const double share = weights[i] / (weights[0] + weights[1] + weights[2]);
        assert_near(counts[i], DRAWS * share, 4 * sqrt(DRAWS * share * (1 - share)));
    }
    assert_near(second_rat, (DRAWS - counts[1]) / 2, 2 * sqrt(DRAWS));
}

static cb_status meet_nothing(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                              cb_collision_hit *hit)
{
    (void)user, (void)from, (void)to, (void)radius_m, (void)hit;
    return CB_OK;
}

TEST(choices_follow_their_weights_which_a_hit_changes)
{
    lair l;
    lair_open(&l, "picky", 8);
    l.tick.cast = meet_nothing;
    lair_offer(&l, "owl", 5, (cb_vec3){0, 0, -21});
    lair_offer(&l, "rat", 3, (cb_vec3){3, 0, 0});
    lair_offer(&l, "gem", 4, (cb_vec3){0, 0, 3});
    lair_offer(&l, "rat", 2, (cb_vec3){-3, 0, 0});
    assert_shares(&l, (const double[]){1, 3, 6});
    assert_int_equal(cb_swarm_report_hit(l.swarm, 1, 0), CB_OK);
    assert_shares(&l, (const double[]){9, 3, 0});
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
        cmocka_unit_test(an_attack_keeps_its_rhythm_at_any_frame_rate_and_then_its_cooldown),
        cmocka_unit_test(an_attack_that_would_be_late_is_cancelled_on_its_beat),
        cmocka_unit_test(an_arm_that_has_struck_is_free_and_an_attack_that_has_landed_is_done),
        cmocka_unit_test(a_hurt_arm_is_traded_for_the_nearest_and_the_rhythm_holds),
        cmocka_unit_test(trades_pass_over_hurt_arms_and_run_out),
        cmocka_unit_test(with_no_arm_near_one_comes_from_the_pool_and_the_idle_make_way),
        cmocka_unit_test(a_strike_can_be_dodged_or_beaten_to_it),
        cmocka_unit_test(no_strike_passes_a_wall_that_comes_between_during_its_windup),
        cmocka_unit_test(no_strike_begins_behind_a_wall_that_the_swarm_has_yet_to_see),
        cmocka_unit_test(an_attacker_does_not_shy),
        cmocka_unit_test(a_gem_is_carried_off_unless_its_thief_is_hit),
        cmocka_unit_test(an_arm_shies_from_the_player_and_then_resumes),
        cmocka_unit_test(an_idle_arm_lets_the_player_come_near_and_then_shies),
        cmocka_unit_test(choices_follow_their_weights_which_a_hit_changes),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}

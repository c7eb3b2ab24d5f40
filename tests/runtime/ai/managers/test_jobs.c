#include "base/random.h"
#include "tests/runtime/ai/managers/sparring.h"
#include "tests/support/check.h"

static sparring s;

typedef enum mishap {
    FALLS_SILENT,
    LEAVES_THE_FIGHT,
    IS_REMOVED,
    IS_REPLACED,
    CHANGES_TARGET,
    CHANGES_WEAPON,
    TARGET_IS_REMOVED,
    TARGET_IS_REPLACED,
    MISHAP_COUNT
} mishap;

static void befall(mishap what, cb_job_request *bot)
{
    cb_job_request *target = &s.bots[bot->target];
    bot->stage = what == FALLS_SILENT ? CB_JOB_UNWANTED : bot->stage;
    bot->kind = what == LEAVES_THE_FIGHT ? CB_JOB_NONE : bot->kind;
    bot->kind = what == CHANGES_WEAPON ? CB_JOB_RANGED : bot->kind;
    bot->bot = what == IS_REMOVED ? 0 : bot->bot + (what == IS_REPLACED ? 100 : 0);
    bot->target = what == CHANGES_TARGET ? CB_PLAYER_INDEX : bot->target;
    target->bot =
        what == TARGET_IS_REMOVED ? 0 : target->bot + (what == TARGET_IS_REPLACED ? 100 : 0);
}

TEST(test_whatever_befalls_a_holder_its_job_ends_at_once)
{
    for (int run = 0; run < 2 * MISHAP_COUNT; run++) {
        sparring_open(&s, 1);
        const uint32_t victim = sparring_add(&s, CB_JOB_NONE, 0);
        const uint32_t bot = sparring_add(&s, CB_JOB_MELEE, 2);
        s.bots[bot].target = victim;
        assert_int_equal(sparring_next_job(&s, CB_JOB_MELEE), bot);
        s.bots[bot].stage = run % 2 ? CB_JOB_STARTED : CB_JOB_WANTED;
        sparring_wait(&s, 1);
        befall((mishap)(run / 2), &s.bots[bot]);
        sparring_step(&s, SPARRING_STEP_S);
        const bool has_a_new_one = sparring_event(&s, CB_EVENT_MELEE_JOB) != NULL;
        assert_that(sparring_holds(&s, bot) == has_a_new_one, "mishap %d leaks a job", run / 2);
    }
}

TEST(test_a_bot_that_never_arrives_or_never_ends_loses_its_job_to_the_next)
{
    for (int has_started = 0; has_started < 2; has_started++) {
        sparring_open(&s, 1);
        sparring_add(&s, CB_JOB_MELEE, 2);
        sparring_add(&s, CB_JOB_MELEE, 2);
        assert_int_equal(sparring_next_job(&s, CB_JOB_MELEE), 1);
        s.bots[1].stage = has_started ? CB_JOB_STARTED : CB_JOB_WANTED;
        assert_int_equal(sparring_next_job(&s, CB_JOB_MELEE), 2);
        assert_near(s.managers.now_s, has_started ? 20.5 : 5.5, 0.1);
        assert_int_equal(s.totals[CB_EVENT_JOB_CANCELLED], 1);
    }
}

TEST(test_each_target_has_jobs_of_its_own)
{
    sparring_open(&s, 1);
    for (uint32_t i = 1; i <= 12; i++) {
        s.bots[sparring_add(&s, CB_JOB_MELEE, 2)].target = i <= 3 ? 0 : 1 + i % 3;
    }
    sparring_wait(&s, 3);
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 4);
}

TEST(test_a_fight_is_paced_by_its_boss_or_else_by_whoever_came_first)
{
    sparring_open(&s, 1);
    cb_ai_timings others = s.timings;
    others.melee.jobs = 3;
    for (uint32_t i = 1; i <= 5; i++) {
        s.bots[sparring_add(&s, CB_JOB_NONE, 2)].timings = i == 3 ? &s.timings : &others;
    }
    s.bots[3].kind = CB_JOB_MELEE;
    sparring_step(&s, SPARRING_STEP_S);
    for (uint32_t i = 1; i <= 5; i++) {
        s.bots[i].kind = CB_JOB_MELEE;
    }
    sparring_wait(&s, 2);
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 1);
    s.bots[4].is_boss = true;
    sparring_wait(&s, 2);
    assert_int_equal(sparring_held(&s, CB_JOB_MELEE), 3);
}

TEST(test_a_fight_is_remembered_over_a_lull_and_forgotten_after_a_long_one)
{
    for (int is_long = 0; is_long < 2; is_long++) {
        sparring_open(&s, 1);
        sparring_add(&s, CB_JOB_RANGED, 9);
        sparring_wait(&s, 1);
        s.bots[1].kind = CB_JOB_NONE;
        sparring_wait(&s, is_long ? 11 : 2);
        s.bots[1].kind = CB_JOB_RANGED;
        sparring_wait(&s, 1);
        assert_int_equal(sparring_holds(&s, 1), !is_long);
    }
}

// A puppet runs in for as long as it needs, attacks for a second, and is sometimes interrupted.
typedef struct puppet {
    double needs_s; // INFINITY if it cannot reach its target.
    double held_s, tried_s;
} puppet;

static void play_puppet(puppet *p, uint32_t index, double dt_s, uint64_t *seed)
{
    cb_job_request *bot = &s.bots[index];
    p->held_s = sparring_holds(&s, index) ? p->held_s + dt_s : 0;
    bot->is_ready = p->held_s >= p->needs_s;
    bot->stage = p->held_s > 0 && bot->is_ready ? CB_JOB_STARTED : CB_JOB_WANTED;
    if (bot->stage == CB_JOB_STARTED) {
        p->tried_s = s.managers.now_s;
    }
    if (p->held_s > p->needs_s + 1 || cb_random_between(seed, 0, 40) < dt_s) {
        bot->stage = CB_JOB_UNWANTED;
    }
}

static void open_random_fight(puppet *puppets, uint64_t *seed)
{
    sparring_open(&s, *seed);
    s.timings = cb_ai_default_timings();
    s.timings.melee.jobs = 1 + cb_random_below(seed, 3);
    s.timings.melee.special_jobs = 2 + cb_random_below(seed, 3);
    s.timings.melee.proximity_cooldown_s = (float)cb_random_below(seed, 4);
    s.timings.ranged.jobs = 1 + cb_random_below(seed, 3);
    for (uint32_t i = 1; i <= 12; i++) {
        const double distance_m = cb_random_between(seed, 0.5, 12);
        sparring_add(&s, i % 3 ? CB_JOB_MELEE : CB_JOB_RANGED, distance_m);
        s.bots[i].target = i > 9 ? 1 : 0;
        s.bots[i].is_boss = cb_random_below(seed, 20) == 0;
        s.bots[i].is_on_screen = cb_random_below(seed, 2);
        puppets[i] = (puppet){.needs_s = i == 2 ? INFINITY : CB_MAX(distance_m - 3, 0) / 5};
    }
}

static void check_limits(uint32_t target)
{
    uint32_t held[CB_JOB_RANGED + 1] = {0}, by[CB_JOB_BY_SEQUENCE + 1] = {0};
    for (uint32_t i = 1; i < s.count; i++) {
        const cb_fight_job *job = &s.attackers[i].job;
        if (s.bots[i].target == target && job->kind != CB_JOB_NONE) {
            assert_true(s.bots[i].stage != CB_JOB_UNWANTED);
            held[job->kind]++;
            by[job->cause] += job->kind == CB_JOB_MELEE;
        }
    }
    const cb_ai_melee *melee = &s.timings.melee;
    assert_true(by[CB_JOB_BY_PRIORITY] <= melee->jobs && by[CB_JOB_BY_PROXIMITY] <= 1);
    assert_true(held[CB_JOB_MELEE] - by[CB_JOB_BY_PROXIMITY] <=
                CB_MAX(melee->jobs, melee->special_jobs));
    assert_true(held[CB_JOB_RANGED] <= s.timings.ranged.jobs_with_melee);
}

TEST(test_seeded_fights_keep_their_limits_and_starve_nobody)
{
    for (uint64_t fight = 0; fight < 30; fight++) {
        uint64_t seed = fight;
        puppet puppets[SPARRING_PLACES];
        open_random_fight(puppets, &seed);
        while (s.managers.now_s < 600) {
            const double dt_s = cb_random_between(&seed, 0.01, 0.2);
            if (cb_random_between(&seed, 0, 5) < dt_s) {
                s.reports.deeds[s.reports.deed_count++].action =
                    (cb_player_action)cb_random_below(&seed, CB_PLAYER_ACTION_COUNT);
                s.reports.player.is_airborne = cb_random_below(&seed, 4) != 0;
            }
            sparring_step(&s, dt_s);
            check_limits(0);
            check_limits(1);
            for (uint32_t i = 1; i < s.count; i++) {
                play_puppet(&puppets[i], i, dt_s, &seed);
                assert_that(i == 2 || s.managers.now_s - puppets[i].tried_s < 200,
                            "bot %u starves in fight %u", i, (unsigned)fight);
            }
        }
        assert_true(s.totals[CB_EVENT_SPECIAL_ATTACK] && s.totals[CB_EVENT_JOB_CANCELLED]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_whatever_befalls_a_holder_its_job_ends_at_once),
        cmocka_unit_test(test_a_bot_that_never_arrives_or_never_ends_loses_its_job_to_the_next),
        cmocka_unit_test(test_each_target_has_jobs_of_its_own),
        cmocka_unit_test(test_a_fight_is_paced_by_its_boss_or_else_by_whoever_came_first),
        cmocka_unit_test(test_a_fight_is_remembered_over_a_lull_and_forgotten_after_a_long_one),
        cmocka_unit_test(test_seeded_fights_keep_their_limits_and_starve_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

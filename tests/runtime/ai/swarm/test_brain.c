// The pace of a fight, and the swarm under a game that does whatever it may.
#include "base/memory.h"
#include "base/random.h"
#include "tests/runtime/ai/swarm/lair.h"

#define SWARMS(length)                                                                             \
    "'fighter': {'arms': {'easy': 5, 'normal': 9, 'hard': 14}, 'arm': {'length_m': " #length       \
    ", 'regrow_s': 2},"                                                                            \
    " 'stances': {'relaxed_s': 2, 'set_up_s': 2, 'pounce_s': 3, 'recover_s': 2.5}, 'tasks': {"     \
    " 'two': {'arms': 2, 'formations': 'flank', 'hit_m': 3, 'targets': {'player': {}}},"           \
    " 'three': {'arms': 3, 'formations': 'three_prong', 'hit_m': 3, 'targets': {'player': {}}},"   \
    " 'swat': {'stances': ['relaxed', 'pounce'], 'hit_m': 3, 'targets': {'rat': {}}},"             \
    " 'eat': {'type': 'seize', 'arms': 3, 'approach_s': 3, 'targets': {'rat': {}}},"               \
    " 'watch': {'type': 'watch', 'arms': 2, 'approach_s': 3, 'targets': {'rat': {}}}}},"           \
    "'idler': {'arms': 6, 'stances': {'relaxed_arms': 6}}"

static double idle_distance_m(const lair *l, uint32_t *shown)
{
    double sum_m = 0;
    *shown = 0;
    for (uint32_t i = 1; i <= lair_info(l).arm_count; i++) {
        const cb_swarm_arm_info arm = lair_arm(l, i);
        *shown += arm.is_present;
        sum_m += arm.is_present ? cb_distance(arm.tip, (cb_vec3){0, 1, 0}) : 0;
    }
    return sum_m / *shown;
}

static void assert_stance(lair *l, const char *stance, double after_s)
{
    const double began_s = l->time_s;
    assert_string_equal(lair_await(l, CB_EVENT_STANCE_CHANGED, 9).name, stance);
    assert_string_equal(lair_info(l).stance, stance);
    assert_near(l->time_s - began_s, after_s, 0.02);
}

TEST(a_fight_goes_through_its_stances_and_hits_beat_it_off)
{
    lair l;
    uint32_t shown;
    lair_open(&l, "fighter", 1);
    lair_run(&l, 8);
    assert_int_equal(l.totals[CB_EVENT_STANCE_CHANGED] + l.totals[CB_EVENT_TASK_STARTED], 0);
    assert_near(idle_distance_m(&l, &shown), 5.5, 0.05);
    assert_int_equal(shown, 4);
    cb_swarm_set_fighting(l.swarm, true);
    assert_stance(&l, "set_up", 2);
    lair_run(&l, 1.9);
    assert_near(idle_distance_m(&l, &shown), 4, 0.3);
    assert_int_equal(shown, 9);
    assert_int_equal(l.totals[CB_EVENT_TASK_STARTED], 0);
    assert_stance(&l, "pounce", 0.1);
    const uint32_t idle = lair_arm_of(&l, 0);
    for (int i = 0; i < 3; i++) {
        lair_run(&l, 0.2);
        assert_string_equal(lair_info(&l).stance, "pounce");
        cb_swarm_report_hit(l.swarm, idle, 1);
    }
    assert_stance(&l, "recover", 0);
    assert_int_equal(l.totals[CB_EVENT_TASK_CANCELLED], 1);
    lair_run(&l, 2.4);
    assert_near(idle_distance_m(&l, &shown), 7, 0.4);
    assert_stance(&l, "set_up", 0.1);
    cb_swarm_set_fighting(l.swarm, false);
    assert_stance(&l, "relaxed", 0);
    lair_run(&l, 3);
    idle_distance_m(&l, &shown);
    assert_int_equal(shown, 4);
    lair_close(&l);
}

TEST(each_formation_tells_of_its_attack_and_the_strikes_come_from_its_prongs)
{
    lair l;
    lair_open(&l, "fighter", 2);
    l.tick.dt_s = 0.05;
    cb_swarm_set_fighting(l.swarm, true);
    int counts[2] = {0};
    for (int attack = 0; attack < 24; attack++) {
        const bool is_three = strcmp(lair_await(&l, CB_EVENT_TASK_STARTED, 9).name, "three") == 0;
        assert_string_equal(lair_info(&l).stance, "pounce");
        assert_string_equal(lair_info(&l).formation, is_three ? "three_prong" : "flank");
        cb_vec3 last = lair_await(&l, CB_EVENT_ATTACK_WARNING, 2).at;
        for (int i = 0; i <= is_three; i++) {
            const cb_vec3 at = lair_await(&l, CB_EVENT_ATTACK_WARNING, 1).at;
            const double cosine = (at.x * last.x + at.z * last.z) / 4;
            assert_near(acos(fmax(cosine, -1)) * 180 / CB_PI, is_three ? 120 : 180, 35);
            last = at;
        }
        counts[is_three]++;
    }
    assert_true(counts[0] > 0 && counts[1] > 0);
    assert_int_equal(l.totals[CB_EVENT_TASK_CANCELLED], 0);
    lair_close(&l);
}

// 14 arms just fit into three prongs.
TEST(no_two_arms_lie_in_one_line_when_a_strike_begins)
{
    lair l;
    lair_open(&l, "fighter", 7);
    l.tick.dt_s = 0.05;
    cb_swarm_set_difficulty(l.swarm, "hard", NULL);
    cb_swarm_set_fighting(l.swarm, true);
    for (int strike = 0; strike < 40; strike++) {
        lair_await(&l, CB_EVENT_ATTACK_WARNING, 9);
        lair_assert_apart(&l);
    }
    assert_int_equal(l.totals[CB_EVENT_TASK_CANCELLED], 0);
    lair_close(&l);
}

enum { RATS = 5 };

static cb_vec3 draw_place(uint64_t *random)
{
    const double x = cb_random_between(random, 8, 16);
    return (cb_vec3){x, 0, cb_random_between(random, -8, 8)};
}

static bool crosses_the_wall(cb_vec3 a, cb_vec3 b)
{
    return (a.x < 12) != (b.x < 12) && fabs(a.z + (b.z - a.z) * (12 - a.x) / (b.x - a.x)) < 6;
}

// `places` are by target.
static void meddle(lair *l, uint64_t *random, cb_vec3 *places)
{
    static const char *const difficulties[] = {"easy", "normal", "hard"};
    const uint32_t deed = cb_random_below(random, 400), pick = cb_random_below(random, 1000);
    const uint64_t rat = 2 + pick % RATS;
    const uint64_t task = l->task_count ? l->tasks[pick % l->task_count].id : 0;
    l->tick.dt_s = deed == 0 ? 1 : deed == 1 ? 0 : cb_random_between(random, 0.01, 0.1);
    if (deed < 16) {
        cb_swarm_report_hit(l->swarm, lair_arm_of(l, task), pick % 40);
    } else if (deed < 36) {
        lair_offer(l, "rat", rat, places[rat] = draw_place(random));
    } else if (deed < 42) {
        cb_swarm_withdraw(l->swarm, rat);
    } else if (deed < 45) {
        cb_swarm_cancel(l->swarm, task);
    } else if (deed < 52) {
        places[CB_SWARM_PLAYER] = l->tick.player.position = draw_place(random);
    } else if (deed < 54) {
        cb_swarm_set_fighting(l->swarm, pick % 4 > 0);
    } else if (deed < 55) {
        cb_swarm_set_difficulty(l->swarm, difficulties[pick % 3], NULL);
    } else if (deed < 56) {
        lair_set_door(l, pick % 2 ? "open" : "shut");
    }
}

static uint64_t run_riot(uint64_t seed, uint32_t *totals)
{
    lair l;
    lair_open(&l, "fighter", seed);
    uint64_t random = seed;
    cb_vec3 places[2 + RATS] = {{0}};
    for (int i = 0; i < 2500; i++) {
        meddle(&l, &random, places);
        lair_step(&l);
        for (const cb_event *event = l.events; event < l.events + l.event_count; event++) {
            const bool touches = event->kind == CB_EVENT_ATTACK_HIT ||
                                 event->kind == CB_EVENT_TARGET_SEIZED ||
                                 event->kind == CB_EVENT_ATTACK_WARNING;
            assert_that(!touches || !crosses_the_wall(event->at, places[event->other]),
                        "seed %d: %s through the wall at %g s", (int)seed,
                        cb_event_name(event->kind), l.time_s);
            totals[event->kind]++;
        }
    }
    cb_swarm_set_fighting(l.swarm, false);
    for (uint64_t rat = 2; rat < 2 + RATS; rat++) {
        cb_swarm_withdraw(l.swarm, rat);
    }
    l.tick.dt_s = 0.1;
    l.tick.player.position = (cb_vec3){-15, 0, 0};
    lair_run(&l, 6);
    for (uint32_t i = 1; i <= lair_info(&l).arm_count; i++) {
        assert_string_equal(lair_arm(&l, i).behaviour, "lurk");
        assert_int_equal(lair_arm(&l, i).is_present, i <= 4);
    }
    lair_close(&l);
    return l.hash;
}

TEST(whatever_the_game_does_no_arm_leaks_and_none_reaches_through_the_wall)
{
    uint32_t totals[128] = {0};
    const uint64_t first = run_riot(0, totals);
    for (uint64_t seed = 1; seed < 4; seed++) {
        assert_true(run_riot(seed, totals) != first);
    }
    assert_true(run_riot(0, totals) == first);
    for (int kind = CB_EVENT_TASK_STARTED; kind <= CB_EVENT_STANCE_CHANGED; kind++) {
        assert_that(totals[kind] > 0, "no %s", cb_event_name((cb_event_kind)kind));
    }
    assert_true(totals[CB_EVENT_ATTACK_HIT] > 20);
}

TEST(each_emitter_is_on_its_side_of_the_camera)
{
    lair l;
    lair_open(&l, "idler", 3);
    for (int ahead = -1; ahead <= 1; ahead += 2) {
        l.tick.forward = (cb_vec3){0, 0, ahead};
        lair_run(&l, 2);
        const cb_swarm_info info = lair_info(&l);
        assert_true(info.emitters[0].x * ahead > 0 && info.emitters[1].x * ahead < 0);
        assert_true(info.influences[0] > 0.5 && info.influences[1] > 0.5);
    }
    lair_close(&l);
}

static cb_status count_cast(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                            cb_collision_hit *hit)
{
    lair *l = user;
    l->shape_casts += radius_m > 0;
    return radius_m > 0 ? cb_collision_cast_sphere(l->world, from, to, radius_m, hit)
                        : cb_collision_cast_ray(l->world, from, to, hit);
}

TEST(a_scan_at_load_spares_a_tick_its_shape_casts)
{
    lair l;
    cb_error error;
    lair_open(&l, "idler", 4);
    l.tick.cast = count_cast;
    l.tick.user = &l;
    lair_step(&l);
    assert_true(l.shape_casts >= 64);
    const cb_vec3 min = {-2, -1, -2}, max = {2, 2, 2};
    assert_ok(cb_swarm_scan(l.swarm, min, max, NULL, NULL, &error), error);
    assert_int_equal(cb_swarm_scan(l.swarm, max, min, NULL, NULL, &error), CB_ERR_ARGUMENT);
    l.shape_casts = 0;
    lair_run(&l, 2);
    assert_int_equal(l.shape_casts, 0);
    lair_close(&l);
}

TEST(bad_calls_are_refused_and_a_failed_creation_keeps_nothing)
{
    lair l;
    cb_error error;
    cb_swarm *other;
    cb_bots *bots;
    cb_pose poses[CB_SWARM_JOINTS] = {{.position.x = NAN}};
    lair_open(&l, NULL, 5);
    lair_step(&l);
    assert_int_equal(cb_bots_create(l.world, NULL, &bots, NULL), CB_NOT_FOUND);
    const cb_swarm_def def = {.struct_size = sizeof def, .name = "squid"};
    assert_int_equal(cb_swarm_create(l.world, &def, &other, &error), CB_NOT_FOUND);
    assert_contains(error.message, "squid");
    cb_status status = CB_ERR_MEMORY;
    for (int call = 0; status == CB_ERR_MEMORY; call++) {
        l.game.failing_call = l.game.calls + call;
        status = cb_swarm_create(l.world, NULL, &other, NULL);
    }
    assert_int_equal(status, CB_OK);
    l.game.failing_call = -1;
    cb_swarm_destroy(other);
    const cb_swarm_target bad[] = {{sizeof *bad, "player", 2, {0, 0, 0}},
                                   {sizeof *bad, "", 2, {0, 0, 0}},
                                   {sizeof *bad, "rat", 1, {0, 0, 0}},
                                   {sizeof *bad, "rat", 2, {0, NAN, 0}}};
    for (size_t i = 0; i < CB_COUNT_OF(bad); i++) {
        assert_int_equal(cb_swarm_offer(l.swarm, &bad[i], NULL), CB_ERR_ARGUMENT);
    }
    for (uint64_t id = 66; id >= 2; id--) {
        const cb_swarm_target rat = {sizeof rat, "rat", id, {0, 0, 0}};
        assert_int_equal(cb_swarm_offer(l.swarm, &rat, NULL), id > 2 ? CB_OK : CB_ERR_NO_ROOM);
    }
    assert_int_equal(cb_swarm_report_hit(l.swarm, 1, NAN), CB_ERR_ARGUMENT);
    assert_int_equal(cb_swarm_report_hit(l.swarm, 10, 1), CB_NOT_FOUND);
    assert_int_equal(cb_swarm_cancel(l.swarm, 0), CB_NOT_FOUND);
    assert_int_equal(cb_swarm_set_difficulty(l.swarm, "brutal", NULL), CB_NOT_FOUND);
    assert_int_equal(cb_swarm_get_poses(l.swarm, 1, poses, 1, poses), CB_ERR_ARGUMENT);
    assert_int_equal(cb_swarm_get_poses(l.swarm, 9, NULL, 0, poses), CB_NOT_FOUND);
    l.tick.player.position.x = NAN;
    assert_int_equal(cb_swarm_tick(l.swarm, &l.tick, NULL), CB_ERR_ARGUMENT);
    lair_close(&l);
}

static double length_of_arm_m(const lair *l)
{
    cb_pose poses[CB_SWARM_JOINTS];
    assert_int_equal(cb_swarm_get_poses(l->swarm, 1, NULL, 0, poses), CB_OK);
    double length_m = 0;
    for (int i = 1; i < CB_SWARM_JOINTS; i++) {
        length_m += cb_distance(poses[i - 1].position, poses[i].position);
    }
    return length_m;
}

static void reload(lair *l, const char *swarms)
{
    cb_error error;
    lair_bake(swarms);
    assert_ok(cb_world_reload(l->world, &error), error);
    assert_ok(cb_world_load_near(l->world, (cb_vec3){0}, INFINITY, &error), error);
}

TEST(a_reload_cancels_the_tasks_and_zones_that_leave_stop_the_strikes)
{
    lair l;
    lair_open(&l, "fighter", 6);
    cb_swarm_set_fighting(l.swarm, true);
    cb_swarm_set_difficulty(l.swarm, "hard", NULL);
    lair_await(&l, CB_EVENT_ATTACK_WARNING, 9);
    assert_near(length_of_arm_m(&l), 9, 0.01);
    reload(&l, "'eel': {}," SWARMS(12));
    assert_string_equal(lair_await(&l, CB_EVENT_TASK_CANCELLED, 0.01).name, "data_changed");
    assert_near(length_of_arm_m(&l), 12, 0.01);
    assert_int_equal(lair_info(&l).arm_count, 14);
    reload(&l, "'eel': {}");
    lair_await(&l, CB_EVENT_ATTACK_HIT, 9);
    for (uint32_t zone = 0; zone < cb_world_zone_count(l.world); zone++) {
        assert_int_equal(cb_world_unload_zone(l.world, zone, NULL), CB_OK);
    }
    l.totals[CB_EVENT_ATTACK_HIT] = 0;
    lair_run(&l, 12);
    assert_int_equal(l.totals[CB_EVENT_ATTACK_HIT], 0);
    lair_close(&l);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    lair_bake(SWARMS(9));
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fight_goes_through_its_stances_and_hits_beat_it_off),
        cmocka_unit_test(each_formation_tells_of_its_attack_and_the_strikes_come_from_its_prongs),
        cmocka_unit_test(no_two_arms_lie_in_one_line_when_a_strike_begins),
        cmocka_unit_test(whatever_the_game_does_no_arm_leaks_and_none_reaches_through_the_wall),
        cmocka_unit_test(each_emitter_is_on_its_side_of_the_camera),
        cmocka_unit_test(a_scan_at_load_spares_a_tick_its_shape_casts),
        cmocka_unit_test(bad_calls_are_refused_and_a_failed_creation_keeps_nothing),
        cmocka_unit_test(a_reload_cancels_the_tasks_and_zones_that_leave_stop_the_strikes),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}

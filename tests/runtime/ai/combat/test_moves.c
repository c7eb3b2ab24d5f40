// What each type of move hits, and what escapes it.
#include "runtime/points.h"
#include "tests/runtime/ai/combat/duel.h"
#include "tests/support/scratch.h"

static void assert_misses(arena *a, const char *why)
{
    assert_string_equal(duel_await(a, CB_EVENT_ATTACK_MISSED)->name, why);
    assert_int_equal(arena_count(a, CB_EVENT_ATTACK_HIT, 0), 0);
}

TEST(test_a_strike_lunges_a_little_and_misses_beyond_that)
{
    for (int far = 0; far < 2; far++) {
        arena a;
        duel_open(&a, "boxer", 1.5);
        duel_await(&a, CB_EVENT_ATTACK_WARNING);
        a.tick.player.position.x = far ? -1.7 : -1.3;
        arena_run(&a, 0.6);
        assert_int_equal(arena_count(&a, far ? CB_EVENT_ATTACK_MISSED : CB_EVENT_ATTACK_HIT, 0), 1);
        arena_close(&a);
    }
}

TEST(test_a_strike_follows_an_early_sidestep_but_not_a_late_one)
{
    for (int late = 0; late < 2; late++) {
        arena a;
        duel_open(&a, "boxer", 1.5);
        duel_await(&a, CB_EVENT_ATTACK_WARNING);
        arena_run(&a, late ? 0.38 : 0.1);
        a.tick.player.position = (cb_vec3){1.5, 0, 1.5};
        arena_run(&a, 0.5);
        assert_int_equal(arena_count(&a, late ? CB_EVENT_ATTACK_MISSED : CB_EVENT_ATTACK_HIT, 0),
                         1);
        arena_close(&a);
    }
}

TEST(test_an_immune_player_is_missed)
{
    arena a;
    duel_open(&a, "boxer", 1.5);
    duel_set_player(&a, (cb_bot_player){.is_immune = true});
    assert_misses(&a, "immune");
    arena_close(&a);
}

// The bot warns in the open. The wall is then between them, and all is within its reach.
TEST(test_nothing_hits_through_a_wall)
{
    static const char *const classes[] = {"boxer", "wrestler", "stomper", "sniper", "gunner"};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        arena a;
        arena_open(&a, NULL);
        a.tick.player.position = (cb_vec3){10.7, 0, 1};
        arena_add(&a, classes[i], (cb_vec3){10.7, 0, 0}, CB_BOT_PLAYER);
        duel_await(&a, CB_EVENT_ATTACK_WARNING);
        a.tick.player.position = (cb_vec3){12.9, 0, 0};
        assert_misses(&a, "obstructed");
        arena_close(&a);
    }
}

TEST(test_a_charge_crosses_the_gap_after_its_warning)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "bull", 7);
    const double warned_s = duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s;
    assert_near(duel_await(&a, CB_EVENT_ATTACK_HIT)->time_s - warned_s, 0.6 + 5.7 / 8, 0.06);
    assert_near(arena_info(&a, bot).body.position.x, 1.25, 0.15);
    arena_close(&a);
}

TEST(test_a_charge_cannot_steer)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "bull", 7);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    arena_run(&a, 0.7);
    a.tick.player.position.z = 2;
    assert_misses(&a, "out_of_reach");
    assert_near(cb_distance(arena_info(&a, bot).body.position, (cb_vec3){-2, 0, 0}), 0, 0.3);
    arena_close(&a);
}

// The wall's face is at x = 11.5, and the player stands against its other side.
TEST(test_a_charge_stops_at_a_wall_and_hits_nobody_behind_it)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position.x = 10.7;
    const cb_bot_id bot = arena_add(&a, "bull", (cb_vec3){5, 0, 0}, CB_BOT_PLAYER);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    a.tick.player.position.x = 12.9;
    assert_non_null(arena_await(&a, CB_EVENT_ATTACK_MISSED, 2));
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, 0), 0);
    assert_near(arena_info(&a, bot).body.position.x, 11, 0.4);
    arena_close(&a);
}

TEST(test_a_grab_that_misses_ends_its_combo)
{
    for (int jumps = 0; jumps < 2; jumps++) {
        arena a;
        duel_open(&a, "wrestler", 1.5);
        duel_set_player(&a, (cb_bot_player){.is_airborne = jumps});
        arena_run(&a, 3);
        assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_WARNING, 0), jumps ? 1 : 2);
        assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, 0), jumps ? 0 : 2);
        arena_close(&a);
    }
}

TEST(test_a_shockwave_passes_under_a_jump)
{
    arena a;
    duel_open(&a, "stomper", 3);
    duel_set_player(&a, (cb_bot_player){.is_airborne = true});
    assert_misses(&a, "out_of_reach");
    duel_set_player(&a, (cb_bot_player){0});
    assert_string_equal(duel_await(&a, CB_EVENT_ATTACK_HIT)->name, "blast");
    arena_close(&a);
}

TEST(test_a_blast_harms_the_enemies_that_it_reaches_and_no_unwarned_player)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){9, 0, -1};
    duel_set_player(&a, (cb_bot_player){.is_hidden = true});
    const cb_bot_id target = arena_add(&a, "blue", (cb_vec3){10, 0, 2}, 0);
    const cb_bot_id near = arena_add(&a, "blue", (cb_vec3){6, 0, 0}, 0);
    const cb_bot_id spared[] = {arena_add(&a, "blue", (cb_vec3){4, 0, 0}, 0),
                                arena_add(&a, "blue", (cb_vec3){13.5, 0, 0}, 0),
                                arena_add(&a, "dummy", (cb_vec3){10, 0, -3}, 0),
                                arena_add(&a, "stomper", (cb_vec3){10, 0, 0}, target)};
    duel_await(&a, CB_EVENT_ATTACK_HIT);
    arena_step(&a);
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, 0), 2);
    assert_near(arena_info(&a, target).health, 90, 0);
    assert_near(arena_info(&a, near).health, 90, 0);
    for (size_t i = 0; i < sizeof spared / sizeof *spared; i++) {
        assert_near(arena_info(&a, spared[i]).health, 100, 0);
    }
    arena_close(&a);
}

TEST(test_a_shockwave_hits_the_player_and_a_whole_circle_of_enemies)
{
    enum { COUNT = 10 }; // More than a turn has room for news of.
    arena a;
    cb_bot_id enemies[COUNT];
    const cb_bot_id bot = duel_open(&a, "stomper", 2);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    for (int i = 0; i < COUNT; i++) {
        const cb_vec3 out = {4 * cos(2 * CB_PI * i / COUNT), 0, 4 * sin(2 * CB_PI * i / COUNT)};
        enemies[i] = arena_add(&a, "blue", cb_add(arena_info(&a, bot).body.position, out), 0);
    }
    duel_await(&a, CB_EVENT_ATTACK_HIT);
    arena_step(&a);
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, bot), COUNT + 1);
    for (int i = 0; i < COUNT; i++) {
        assert_near(arena_info(&a, enemies[i]).health, 90, 0);
    }
    arena_close(&a);
}

TEST(test_a_bursts_first_shot_goes_wide_and_the_rest_keep_time)
{
    arena a;
    duel_open(&a, "rifleman", 8);
    const arena_event *first = duel_await(&a, CB_EVENT_SHOT_FIRED);
    assert_true(fabs(first->event.at.z) > 0.4);
    assert_int_equal(duel_count(&a, CB_EVENT_ATTACK_MISSED, "on_purpose"), 1);
    for (int shot = 1; shot < 5; shot++) {
        const double after_s = duel_await(&a, CB_EVENT_ATTACK_HIT)->time_s - first->time_s;
        assert_near(after_s, 0.2 * shot, 1.1 * DUEL_TICK_S);
    }
    assert_null(arena_await(&a, CB_EVENT_SHOT_FIRED, 1));
    arena_close(&a);
}

TEST(test_a_single_shot_is_aimed)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "sniper", 8);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    assert_true(arena_info(&a, bot).is_aiming);
    duel_await(&a, CB_EVENT_SHOT_FIRED);
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, 0), 1);
    arena_close(&a);
}

TEST(test_a_throw_in_a_melee_job_has_a_shots_warning)
{
    for (int is_seen = 0; is_seen < 2; is_seen++) {
        arena a;
        duel_open(&a, "thrower", is_seen ? 8 : -8);
        const double warned_s = duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s;
        assert_near(duel_await(&a, CB_EVENT_SHOT_FIRED)->time_s - warned_s, is_seen ? 0.75 : 1.5,
                    1e-6);
        arena_close(&a);
    }
}

TEST(test_a_rocket_takes_time_outlives_its_shooter_and_can_be_outrun)
{
    for (int aside_m = 0; aside_m <= 4; aside_m += 2) {
        arena a;
        const cb_bot_id bot = duel_open(&a, "gunner", 10);
        const arena_event *shot = duel_await(&a, CB_EVENT_SHOT_FIRED);
        assert_string_equal(shot->name, "rpg");
        assert_near(shot->event.value, 1, 0.01);
        arena_hit(&a, bot, "light", 1000);
        a.tick.player.position.z = aside_m;
        const arena_event *end =
            duel_await(&a, aside_m < 4 ? CB_EVENT_ATTACK_HIT : CB_EVENT_ATTACK_MISSED);
        assert_near(end->time_s - shot->time_s, aside_m ? 1 : 0.93, 0.03);
        arena_close(&a);
    }
}

TEST(test_bots_fight_each_other_to_the_death)
{
    arena a;
    arena_open(&a, NULL);
    duel_set_player(&a, (cb_bot_player){.is_hidden = true});
    const cb_bot_id victim = arena_add(&a, "blue", (cb_vec3){-10, 0, 5}, 0);
    const cb_bot_id killer = arena_add(&a, "gambler", (cb_vec3){-10, 0, 9}, victim);
    const arena_event *death = duel_await(&a, CB_EVENT_BOT_DIED);
    assert_true(death->event.who == victim && death->event.other == killer);
    arena_run(&a, 1);
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, killer), 10);
    arena_close(&a);
}

TEST(test_a_rocket_bursts_against_a_wall)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){8, 0, 0};
    arena_add(&a, "gunner", (cb_vec3){2, 0, 0}, CB_BOT_PLAYER);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    a.tick.player.position.x = 20;
    const double fired_s = duel_await(&a, CB_EVENT_SHOT_FIRED)->time_s;
    assert_misses(&a, "out_of_reach");
    assert_near(a.time_s - fired_s, 0.95, 0.03);
    arena_close(&a);
}

TEST(test_a_fliers_charge_is_a_dive)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id bot = arena_add(&a, "hawk", (cb_vec3){5, 6, 0}, CB_BOT_PLAYER);
    assert_true(duel_await(&a, CB_EVENT_ATTACK_WARNING)->event.at.y > 4);
    assert_non_null(arena_await(&a, CB_EVENT_ATTACK_HIT, 1.5));
    assert_true(arena_info(&a, bot).body.position.y < 2.5);
    arena_close(&a);
}

typedef struct sought_circle {
    cb_vec3 centre;
    double radius_m;
    int count;
} sought_circle;

static void match_circle(void *user, cb_vec3 centre, double radius_m, uint32_t colour)
{
    sought_circle *sought = user;
    (void)colour;
    sought->count +=
        cb_level_distance(centre, sought->centre) < 0.01 && radius_m == sought->radius_m;
}

static int count_drawn(const arena *a, uint32_t layers, cb_vec3 centre, double radius_m)
{
    sought_circle sought = {centre, radius_m, 0};
    const cb_bot_drawer drawer = {sizeof drawer, layers, .circle = match_circle, .user = &sought};
    assert_int_equal(cb_bots_draw(a->bots, 0, &drawer), CB_OK);
    return sought.count;
}

TEST(test_the_drawing_shows_a_blows_reach_and_a_rockets_blast)
{
    arena a;
    duel_open(&a, "stomper", 3);
    const cb_vec3 at = duel_await(&a, CB_EVENT_ATTACK_WARNING)->event.at;
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_JOBS, at, 5), 1);
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_PATHS, at, 5), 0);
    duel_await(&a, CB_EVENT_ATTACK_HIT);
    arena_step(&a);
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_JOBS, at, 5), 0);
    arena_close(&a);

    duel_open(&a, "gunner", 10);
    duel_await(&a, CB_EVENT_SHOT_FIRED);
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_JOBS, a.tick.player.position, 3), 1);
    duel_await(&a, CB_EVENT_ATTACK_HIT);
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_JOBS, a.tick.player.position, 3), 0);
    arena_close(&a);
}

TEST(test_the_drawing_shows_where_a_bot_is_going)
{
    arena a;
    const cb_vec3 goal = {18, 0, 0};
    arena_open(&a, NULL);
    arena_command(&a, arena_add(&a, "dummy", (cb_vec3){5, 0, 0}, 0),
                  (cb_bot_command){.kind = CB_COMMAND_GO_TO, .point = goal, .within_m = 0.75});
    arena_run(&a, 0.1);
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_PATHS, goal, 0.75), 1);
    assert_int_equal(count_drawn(&a, CB_DRAW_BOT_JOBS, goal, 0.75), 0);
    arena_close(&a);
}

TEST(test_a_rocket_keeps_up_with_its_targets_platform)
{
    arena a;
    cb_platform_id truck;
    cb_pose pose = {.position = {0, 1, 100}};
    arena_open(&a, NULL);
    assert_int_equal(cb_platform_add(a.world, "truck", &pose, &truck, NULL), CB_OK);
    a.tick.player.position = pose.position;
    arena_step(&a);
    arena_add(&a, "gunner", (cb_vec3){7, 1, 100}, CB_BOT_PLAYER);
    while (a.time_s < 3) {
        pose.position.z += 15 * DUEL_TICK_S;
        assert_int_equal(cb_platform_set_pose(a.world, truck, &pose), CB_OK);
        a.tick.player.position = pose.position;
        arena_step(&a);
    }
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, 0), 1);
    arena_close(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_strike_lunges_a_little_and_misses_beyond_that),
        cmocka_unit_test(test_a_strike_follows_an_early_sidestep_but_not_a_late_one),
        cmocka_unit_test(test_an_immune_player_is_missed),
        cmocka_unit_test(test_nothing_hits_through_a_wall),
        cmocka_unit_test(test_a_charge_crosses_the_gap_after_its_warning),
        cmocka_unit_test(test_a_charge_cannot_steer),
        cmocka_unit_test(test_a_charge_stops_at_a_wall_and_hits_nobody_behind_it),
        cmocka_unit_test(test_a_grab_that_misses_ends_its_combo),
        cmocka_unit_test(test_a_shockwave_passes_under_a_jump),
        cmocka_unit_test(test_a_blast_harms_the_enemies_that_it_reaches_and_no_unwarned_player),
        cmocka_unit_test(test_a_shockwave_hits_the_player_and_a_whole_circle_of_enemies),
        cmocka_unit_test(test_a_bursts_first_shot_goes_wide_and_the_rest_keep_time),
        cmocka_unit_test(test_a_single_shot_is_aimed),
        cmocka_unit_test(test_a_throw_in_a_melee_job_has_a_shots_warning),
        cmocka_unit_test(test_a_rocket_takes_time_outlives_its_shooter_and_can_be_outrun),
        cmocka_unit_test(test_bots_fight_each_other_to_the_death),
        cmocka_unit_test(test_a_rocket_bursts_against_a_wall),
        cmocka_unit_test(test_a_fliers_charge_is_a_dive),
        cmocka_unit_test(test_the_drawing_shows_a_blows_reach_and_a_rockets_blast),
        cmocka_unit_test(test_the_drawing_shows_where_a_bot_is_going),
        cmocka_unit_test(test_a_rocket_keeps_up_with_its_targets_platform),
    };
    return cmocka_run_group_tests(tests, duel_bake, scratch_leave);
}

// Choosing a combo, and the way through it.
#include "citybake/bot_debug.h"
#include "citybake/bot_extend.h"
#include "tests/runtime/ai/combat/duel.h"
#include "tests/support/scratch.h"

TEST(test_a_bot_with_a_job_runs_up_warns_and_hits)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "boxer", 8);
    const arena_event *warning = duel_await(&a, CB_EVENT_ATTACK_WARNING);
    assert_int_equal(arena_count(&a, CB_EVENT_MELEE_JOB, bot), 1);
    assert_near(cb_length(warning->event.at), 1.7, 0.15);
    assert_string_equal(arena_info(&a, bot).animation, "jab");
    const arena_event *hit = duel_await(&a, CB_EVENT_ATTACK_HIT);
    assert_near(hit->time_s - warning->time_s, 0.5, 1e-6);
    assert_true(hit->event.other == CB_BOT_PLAYER && hit->event.value == 7);
    arena_close(&a);
}

TEST(test_one_job_carries_all_of_a_combos_moves_in_order)
{
    arena a;
    duel_open(&a, "triple", 1.5);
    for (int damage = 7; damage <= 9; damage++) {
        assert_near(duel_await(&a, CB_EVENT_ATTACK_HIT)->event.value, damage, 0);
    }
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_WARNING, 0), 3);
    assert_int_equal(arena_count(&a, CB_EVENT_MELEE_JOB, 0), 1);
    arena_close(&a);
}

TEST(test_a_cooldown_runs_from_the_end_of_its_combo)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "boxer", 1.5);
    const double first_s = duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s;
    char text[4096];
    arena_run(&a, 1.75);
    assert_int_equal(cb_bots_explain(a.bots, bot, text, sizeof text, NULL), CB_OK);
    assert_contains(text, "combo hit: cools down for 1.0 s");
    assert_near(duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s - first_s, 0.75 + 2, 0.06);
    arena_close(&a);
}

TEST(test_a_cancelled_job_stops_the_bot_and_costs_no_cooldown)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "triple", 4);
    duel_await(&a, CB_EVENT_MELEE_JOB);
    assert_int_equal(cb_bots_report_action(a.bots, CB_PLAYER_DODGE, 0), CB_OK);
    assert_null(arena_await(&a, CB_EVENT_ATTACK_WARNING, 0.9));
    assert_true(arena_info(&a, bot).body.position.x > 3.5);
    assert_non_null(arena_await(&a, CB_EVENT_ATTACK_WARNING, 2));
    arena_close(&a);
}

TEST(test_a_bot_leaves_the_jobs_to_others_while_its_target_is_out_of_reach)
{
    arena a;
    duel_open(&a, "gambler", 20);
    a.tick.player.position = (cb_vec3){32, 0, 0};
    arena_run(&a, 6);
    assert_int_equal(arena_count(&a, CB_EVENT_MELEE_JOB, 0), 1);
    a.tick.player.position = (cb_vec3){20, 0, 4};
    assert_non_null(arena_await(&a, CB_EVENT_MELEE_JOB, 0.5));
    arena_close(&a);
}

TEST(test_combos_are_drawn_by_weight)
{
    arena a;
    duel_open(&a, "gambler", 1.5);
    arena_run(&a, 30);
    const double often = duel_count(&a, CB_EVENT_ATTACK_HIT, "light");
    const double seldom = duel_count(&a, CB_EVENT_ATTACK_HIT, "heavy");
    assert_true(often + seldom > 300);
    assert_near(often / (often + seldom), 0.75, 0.07);
    assert_int_equal(duel_count(&a, CB_EVENT_ATTACK_HIT, "shot"), 0);
    arena_close(&a);
}

TEST(test_a_combo_is_valid_only_within_its_range)
{
    for (int x_m = 2; x_m <= 8; x_m += 3) {
        arena a;
        duel_open(&a, "picky", x_m);
        assert_int_equal(arena_await(&a, CB_EVENT_MELEE_JOB, 1) != NULL, x_m == 5);
        arena_close(&a);
    }
}

TEST(test_all_of_a_combos_conditions_must_hold)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "cornered", 1.5);
    arena_hit(&a, bot, "shot", 50);
    assert_null(arena_await(&a, CB_EVENT_MELEE_JOB, 1));
    duel_set_player(&a, (cb_bot_player){.is_airborne = true});
    arena_hit(&a, bot, "shot", 1);
    assert_null(arena_await(&a, CB_EVENT_MELEE_JOB, 1));
    duel_set_player(&a, (cb_bot_player){0});
    assert_non_null(arena_await(&a, CB_EVENT_MELEE_JOB, 1));
    arena_close(&a);
}

TEST(test_a_combo_may_be_kept_for_special_attacks)
{
    arena a;
    duel_open(&a, "teammate", 1.5);
    arena_add(&a, "teammate", (cb_vec3){-1.5, 0, 0}, CB_BOT_PLAYER);
    assert_near(duel_await(&a, CB_EVENT_SPECIAL_ATTACK)->event.value, 2, 0);
    assert_int_equal(duel_count(&a, CB_EVENT_ATTACK_HIT, "light"), 2);
    assert_int_equal(duel_count(&a, CB_EVENT_ATTACK_HIT, "heavy"), 0);
    arena_run(&a, 1.1);
    assert_int_equal(duel_count(&a, CB_EVENT_ATTACK_HIT, "heavy"), 2);
    assert_string_equal(duel_await(&a, CB_EVENT_ATTACK_HIT)->name, "light");
    arena_close(&a);
}

TEST(test_a_move_waits_to_be_on_screen_and_then_gives_up)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "showman", 1.5);
    a.has_camera = false;
    assert_null(arena_await(&a, CB_EVENT_ATTACK_WARNING, 0.5));
    assert_string_equal(arena_info(&a, bot).state, "use_combo");
    assert_null(arena_await(&a, CB_EVENT_ATTACK_WARNING, 1));
    assert_string_not_equal(arena_info(&a, bot).state, "use_combo");
    a.has_camera = true;
    assert_near(duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s, 1 + 3, 0.15);
    arena_close(&a);
}

TEST(test_a_shooter_goes_round_a_wall_for_its_line_of_sight)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){9, 0, 3};
    arena_add(&a, "sniper", (cb_vec3){15, 0, 3}, CB_BOT_PLAYER);
    assert_true(duel_await(&a, CB_EVENT_ATTACK_WARNING)->event.at.z > 6);
    arena_close(&a);
}

TEST(test_taunts_and_shuffles_need_no_job)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "jeerer", 6);
    bool has_jeered = false;
    double aside_m = 0;
    while (a.time_s < 60) {
        arena_step(&a);
        const cb_bot_info info = arena_info(&a, bot);
        has_jeered |= strcmp(info.animation, "jeer") == 0;
        aside_m = CB_MAX(aside_m, fabs(info.body.position.z));
    }
    assert_true(has_jeered);
    assert_near(aside_m, 1, 0.3);
    assert_int_equal(arena_count(&a, CB_EVENT_MELEE_JOB, 0), 0);
    arena_close(&a);
}

static void report(arena *a, cb_bot_id bot, cb_animation_event event)
{
    const uint32_t serial = arena_info(a, bot).animation_serial;
    assert_int_equal(cb_bots_report_animation(a->bots, bot, serial, event), CB_OK);
}

TEST(test_the_games_animation_puts_off_an_impact_and_ends_the_move)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "boxer", 1.5);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    report(&a, bot, CB_ANIMATION_STARTED);
    assert_null(arena_await(&a, CB_EVENT_ATTACK_HIT, 1));
    report(&a, bot, CB_ANIMATION_IMPACT);
    assert_non_null(arena_await(&a, CB_EVENT_ATTACK_HIT, DUEL_TICK_S));
    report(&a, bot, CB_ANIMATION_ENDED);
    arena_step(&a);
    assert_string_equal(arena_info(&a, bot).animation, "");
    arena_close(&a);
}

TEST(test_an_early_animation_does_not_cut_the_warning_short)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "boxer", 1.5);
    const double warned_s = duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s;
    report(&a, bot, CB_ANIMATION_IMPACT);
    assert_near(duel_await(&a, CB_EVENT_ATTACK_HIT)->time_s - warned_s, 0.5, 1e-6);
    arena_close(&a);
}

static bool is_raining(void *user, const cb_bot_turn *turn, double value)
{
    (void)value;
    return *(const double *)user >= cb_bot_get_number(turn, "inches");
}

static cb_bot_outcome whip(void *user, cb_bot_turn *turn, void *memory)
{
    (void)user;
    int *cracks = memory;
    if (cb_bot_strike(turn) != CB_BOT_RUNNING) {
        cb_bot_signal(turn, cb_bot_get_text(turn, "sound"), ++*cracks);
    }
    return *cracks < cb_bot_get_number(turn, "cracks") ? CB_BOT_RUNNING : CB_BOT_DONE;
}

TEST(test_the_games_own_move_and_condition_get_their_parameters)
{
    arena a;
    cb_error error;
    cb_bot_id id;
    double inches = 2;
    arena_open(&a, NULL);
    assert_ok(cb_bots_register_condition(a.bots, "raining", is_raining, &inches, &error), error);
    const cb_bot_def def = {.struct_size = sizeof def, .class_name = "tamer"};
    assert_int_equal(cb_bots_add(a.bots, &def, &id, &error), CB_NOT_FOUND);
    assert_contains(error.message, "the move \"whip\"");
    const cb_bot_state_def move = {.struct_size = sizeof move, .name = "whip", .update = whip};
    assert_ok(cb_bots_register_move(a.bots, &move, &error), error);

    arena_add(&a, "tamer", (cb_vec3){1.5, 0, 0}, CB_BOT_PLAYER);
    assert_null(arena_await(&a, CB_EVENT_ATTACK_WARNING, 1));
    inches = 3;
    for (int crack = 0; crack < 2; crack++) {
        const double warned_s = duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s;
        assert_near(duel_await(&a, CB_EVENT_ATTACK_HIT)->time_s - warned_s, 0.6, 1.1 * DUEL_TICK_S);
    }
    arena_run(&a, 2);
    assert_int_equal(duel_count(&a, CB_EVENT_BOT_SIGNAL, "snap"), 2);
    arena_close(&a);
}

TEST(test_a_thief_uses_a_combo_that_it_can_start_on_the_spot)
{
    arena a;
    duel_open(&a, "boxer", -20);
    duel_await(&a, CB_EVENT_MELEE_JOB);
    const cb_bot_id thief = arena_add(&a, "poker", (cb_vec3){2.8, 0, 0}, CB_BOT_PLAYER);
    duel_await(&a, CB_EVENT_JOB_STOLEN);
    assert_string_equal(arena_info(&a, thief).animation, "poke");
    arena_close(&a);
}

TEST(test_a_hidden_player_is_not_in_sight)
{
    arena a;
    duel_open(&a, "sniper", 8);
    duel_set_player(&a, (cb_bot_player){.is_hidden = true});
    assert_null(arena_await(&a, CB_EVENT_ATTACK_WARNING, 3));
    arena_close(&a);
}

TEST(test_conditions_may_ask_to_be_on_screen_and_to_see)
{
    const double places_m[] = {-8, 8, 15}; // Behind the camera, in the open, and behind the wall.
    for (size_t i = 0; i < 3; i++) {
        arena a;
        duel_open(&a, "vain", places_m[i]);
        assert_int_equal(arena_await(&a, CB_EVENT_RANGED_JOB, 0.4) != NULL, i == 1);
        arena_close(&a);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_bot_with_a_job_runs_up_warns_and_hits),
        cmocka_unit_test(test_one_job_carries_all_of_a_combos_moves_in_order),
        cmocka_unit_test(test_a_cooldown_runs_from_the_end_of_its_combo),
        cmocka_unit_test(test_a_cancelled_job_stops_the_bot_and_costs_no_cooldown),
        cmocka_unit_test(test_a_bot_leaves_the_jobs_to_others_while_its_target_is_out_of_reach),
        cmocka_unit_test(test_combos_are_drawn_by_weight),
        cmocka_unit_test(test_a_combo_is_valid_only_within_its_range),
        cmocka_unit_test(test_all_of_a_combos_conditions_must_hold),
        cmocka_unit_test(test_a_combo_may_be_kept_for_special_attacks),
        cmocka_unit_test(test_a_move_waits_to_be_on_screen_and_then_gives_up),
        cmocka_unit_test(test_a_shooter_goes_round_a_wall_for_its_line_of_sight),
        cmocka_unit_test(test_taunts_and_shuffles_need_no_job),
        cmocka_unit_test(test_the_games_animation_puts_off_an_impact_and_ends_the_move),
        cmocka_unit_test(test_an_early_animation_does_not_cut_the_warning_short),
        cmocka_unit_test(test_the_games_own_move_and_condition_get_their_parameters),
        cmocka_unit_test(test_a_thief_uses_a_combo_that_it_can_start_on_the_spot),
        cmocka_unit_test(test_a_hidden_player_is_not_in_sight),
        cmocka_unit_test(test_conditions_may_ask_to_be_on_screen_and_to_see),
    };
    return cmocka_run_group_tests(tests, duel_bake, scratch_leave);
}

// Whom a bot fights.
#include "base/random.h"
#include "runtime/ai/senses/aggro.h"
#include "tests/runtime/ai/arena.h"

static const double dt_s = 1.0 / 30;

// Nobody has attacks or moves to speak of, so the test decides all distances and damage.
static const char classes[] =
    "{'factions': {'red': {'hostile_to': ['blue', 'police']}, 'blue': {},"
    "              'police': {'attacks_player': false}}, 'classes': {"
    " 'red': {'faction': 'red', 'body': {'walk_m_s': 0.01, 'run_m_s': 0.01}},"
    " 'blue': {'extends': 'red', 'faction': 'blue'},"
    " 'officer': {'extends': 'red', 'faction': 'police'}}}";

TEST(test_aggro_is_earned_by_nearness_against_the_nearest)
{
    cb_ai_aggro rules = cb_ai_default_aggro();
    rules.decay_per_s = 0;
    cb_grudges grudges = {0};
    const double distances_m[] = {3, 6, 16};
    for (cb_bot_id id = 1; id <= 3; id++) {
        cb_grudges_learn(&grudges, id, 0)->distance_m = distances_m[id - 1];
    }
    cb_grudges_advance(&grudges, &rules, 1);
    assert_near(cb_grudges_find(&grudges, 1)->aggro, 2, 1e-9);
    assert_near(cb_grudges_find(&grudges, 2)->aggro, 1, 1e-9);
    assert_near(cb_grudges_find(&grudges, 3)->aggro, 0, 0);
}

TEST(test_aggro_decays)
{
    const cb_ai_aggro rules = cb_ai_default_aggro();
    cb_grudges grudges = {0};
    cb_grudge *grudge = cb_grudges_learn(&grudges, 1, 0);
    *grudge = (cb_grudge){.id = 1, .aggro = 100, .distance_m = 50};
    for (int i = 0; i < 300; i++) {
        cb_grudges_advance(&grudges, &rules, dt_s);
    }
    assert_near(grudge->aggro, 100 * exp(-1), 0.1);
}

// Two enemies mill about at the same distance for a minute.
static int count_switches(cb_ai_aggro rules, uint64_t seed)
{
    cb_grudges grudges = {0};
    int switches = -1;
    for (int i = 0; i < 1800; i++) {
        const cb_bot_id before = grudges.target;
        for (cb_bot_id id = 1; id <= 2; id++) {
            cb_grudges_learn(&grudges, id, i * dt_s)->distance_m = cb_random_between(&seed, 4, 5);
        }
        cb_grudges_advance(&grudges, &rules, dt_s);
        cb_grudges_choose(&grudges, &rules, i * dt_s);
        switches += grudges.target != before;
    }
    return switches;
}

TEST(test_a_target_does_not_flicker_between_equals)
{
    const cb_ai_aggro rules = cb_ai_default_aggro();
    cb_ai_aggro bare = rules;
    bare.switch_ratio = 1;
    bare.hold_s = 0;
    int flickers = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        assert_int_equal(count_switches(rules, seed), 0);
        flickers += count_switches(bare, seed);
    }
    assert_true(flickers > 200);
}

TEST(test_a_new_target_is_held_for_a_while)
{
    const cb_ai_aggro rules = cb_ai_default_aggro();
    cb_grudges grudges = {0};
    cb_grudges_learn(&grudges, 1, 10);
    cb_grudges_choose(&grudges, &rules, 10);
    cb_grudges_learn(&grudges, 2, 10)->aggro = 1000;
    cb_grudges_choose(&grudges, &rules, 11.9);
    assert_int_equal(grudges.target, 1);
    cb_grudges_choose(&grudges, &rules, 12);
    assert_int_equal(grudges.target, 2);
}

TEST(test_a_full_table_loses_its_least_but_never_the_target)
{
    cb_grudges grudges = {.target = 1};
    for (cb_bot_id id = 1; id <= CB_MAX_GRUDGES + 1; id++) {
        cb_grudges_learn(&grudges, id, 0)->aggro = (double)id;
    }
    assert_non_null(cb_grudges_find(&grudges, 1));
    assert_null(cb_grudges_find(&grudges, 2));
}

static void set_hidden(arena *a, bool is_hidden)
{
    const cb_bot_player player = {.struct_size = sizeof player, .is_hidden = is_hidden};
    assert_int_equal(cb_bots_set_player(a->bots, &player, NULL), CB_OK);
}

TEST(test_hostile_factions_fight_on_sight_and_others_do_not)
{
    arena a;
    arena_open(&a, NULL);
    set_hidden(&a, true);
    const cb_bot_id red = arena_add(&a, "red", (cb_vec3){-3, 0, 0}, 0);
    const cb_bot_id blue = arena_add(&a, "blue", (cb_vec3){3, 0, 0}, 0);
    arena_run(&a, 1.5);
    assert_int_equal(arena_info(&a, red).target, blue);
    assert_int_equal(arena_info(&a, blue).target, red);

    arena_hit(&a, red, NULL, 1000);
    const cb_bot_id officer = arena_add(&a, "officer", (cb_vec3){-3, 0, 2}, 0);
    arena_add(&a, "red", (cb_vec3){32, 0, 0}, 0); // Out of everyone's sight.
    arena_run(&a, 2);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_CALMED, blue), 1);
    assert_int_equal(arena_info(&a, blue).target, 0);

    set_hidden(&a, false);
    arena_hit(&a, officer, NULL, 1);
    arena_run(&a, 2);
    assert_int_equal(arena_info(&a, blue).target, CB_BOT_PLAYER);
    assert_int_equal(arena_info(&a, officer).target, 0);
    arena_close(&a);
}

static cb_bot_id open_duel(arena *a, cb_bot_id *blue)
{
    arena_open(a, NULL);
    *blue = arena_add(a, "blue", (cb_vec3){-7, 0, 0}, 0);
    const cb_bot_id red = arena_add(a, "red", (cb_vec3){-12, 0, 0}, *blue);
    arena_run(a, 5);
    assert_int_equal(arena_info(a, red).target, *blue);
    return red;
}

TEST(test_a_player_who_comes_nearer_draws_a_bot_from_its_enemy)
{
    arena a;
    cb_bot_id blue;
    const cb_bot_id red = open_duel(&a, &blue);
    a.tick.player.position = (cb_vec3){-14, 0, 0};
    arena_run(&a, 1);
    assert_int_equal(arena_info(&a, red).target, blue);
    arena_run(&a, 6);
    assert_int_equal(arena_info(&a, red).target, CB_BOT_PLAYER);
    assert_int_equal(arena_count(&a, CB_EVENT_TARGET_CHANGED, red), 1);
    arena_close(&a);
}

TEST(test_damage_draws_a_bot_until_it_has_faded)
{
    arena a;
    cb_bot_id blue;
    const cb_bot_id red = open_duel(&a, &blue);
    arena_hit(&a, red, NULL, 15);
    arena_run(&a, 0.1);
    assert_int_equal(arena_info(&a, red).target, CB_BOT_PLAYER);
    char text[2048];
    assert_int_equal(cb_bots_explain(a.bots, red, text, sizeof text, NULL), CB_OK);
    assert_contains(text, "for the player (1), its target, 12.0 m away");
    arena_run(&a, 12);
    assert_int_equal(arena_info(&a, red).target, blue);
    arena_close(&a);
}

static cb_bot_outcome swing(void *user, cb_bot_turn *turn, void *memory)
{
    (void)user, (void)memory;
    cb_bot_commit(turn);
    return cb_bot_get_age_s(turn) < 1 ? CB_BOT_RUNNING : CB_BOT_DONE;
}

TEST(test_a_swing_is_not_turned_on_another)
{
    arena a;
    cb_bot_id blue;
    const cb_bot_id red = open_duel(&a, &blue);
    const cb_bot_state_def def = {.struct_size = sizeof def, .name = "swing", .update = swing};
    assert_int_equal(cb_bots_register_state(a.bots, &def, NULL), CB_OK);
    arena_command(&a, red, (cb_bot_command){.kind = CB_COMMAND_RUN, .name = "swing"});
    arena_step(&a);
    arena_hit(&a, red, NULL, 50);
    arena_run(&a, 0.9);
    assert_int_equal(arena_info(&a, red).target, blue);
    arena_run(&a, 0.2);
    assert_int_equal(arena_info(&a, red).target, CB_BOT_PLAYER);
    arena_close(&a);
}

TEST(test_aggro_outlasts_a_change_of_difficulty)
{
    arena a;
    cb_bot_id blue;
    const cb_bot_id red = open_duel(&a, &blue);
    assert_int_equal(cb_bots_set_difficulty(a.bots, "hard", NULL), CB_OK);
    arena_hit(&a, red, NULL, 1);
    arena_run(&a, 0.1);
    char text[2048];
    assert_int_equal(cb_bots_explain(a.bots, red, text, sizeof text, NULL), CB_OK);
    const char *line = strstr(text, "aggro: ");
    assert_that(line && strtod(line + strlen("aggro: "), NULL) > 7, "%s", text);
    arena_close(&a);
}

TEST(test_a_removed_target_is_replaced_at_once)
{
    arena a;
    cb_bot_id blue;
    const cb_bot_id red = open_duel(&a, &blue);
    assert_int_equal(cb_bots_remove(a.bots, blue, NULL), CB_OK);
    arena_step(&a);
    assert_int_equal(arena_info(&a, red).target, CB_BOT_PLAYER);
    arena_close(&a);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    arena_bake(classes, NULL, NULL);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_aggro_is_earned_by_nearness_against_the_nearest),
        cmocka_unit_test(test_aggro_decays),
        cmocka_unit_test(test_a_target_does_not_flicker_between_equals),
        cmocka_unit_test(test_a_new_target_is_held_for_a_while),
        cmocka_unit_test(test_a_full_table_loses_its_least_but_never_the_target),
        cmocka_unit_test(test_hostile_factions_fight_on_sight_and_others_do_not),
        cmocka_unit_test(test_a_player_who_comes_nearer_draws_a_bot_from_its_enemy),
        cmocka_unit_test(test_damage_draws_a_bot_until_it_has_faded),
        cmocka_unit_test(test_a_swing_is_not_turned_on_another),
        cmocka_unit_test(test_aggro_outlasts_a_change_of_difficulty),
        cmocka_unit_test(test_a_removed_target_is_replaced_at_once),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}

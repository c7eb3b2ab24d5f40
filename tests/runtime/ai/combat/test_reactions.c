// Hit reactions, death, and the responses to the player's attacks.
#include "tests/runtime/ai/combat/duel.h"
#include "tests/support/scratch.h"

static const cb_vec3 from_front = {1, 0, 0}, from_side = {0, 0, 1}, from_back = {-1, 0, 0};

static cb_bot_hit hit_of(cb_bot_id bot, const char *kind, double damage, cb_vec3 direction)
{
    return (cb_bot_hit){sizeof(cb_bot_hit), bot, CB_BOT_PLAYER, kind, damage, direction};
}

// Returns the damage that it does.
static double land(arena *a, cb_bot_hit hit)
{
    cb_error error;
    const double health = arena_info(a, hit.victim).health;
    assert_ok(cb_bots_report_hit(a->bots, &hit, &error), error);
    arena_step(a);
    return health - arena_info(a, hit.victim).health;
}

// The same for one that the bot sees coming.
static double attack(arena *a, cb_bot_hit hit)
{
    cb_error error;
    assert_ok(cb_bots_report_attack(a->bots, &hit, 0.2, &error), error);
    arena_run(a, 0.2);
    return land(a, hit);
}

TEST(test_the_reaction_goes_by_kind_side_and_strength)
{
    const struct {
        const char *kind;
        double damage;
        cb_vec3 direction;
        const char *reaction;
    } cases[] = {{"light", 19, from_front, "flinch"}, {"light", 20, from_front, "reel"},
                 {"light", 5, from_side, "spin"},     {"light", 5, from_back, "trip"},
                 {"heavy", 30, from_back, "flinch"},  {"thrown", 5, from_front, "fly"},
                 {"shot", 5, from_front, NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        arena a;
        const cb_bot_id bot = duel_open(&a, "dummy", 2);
        const cb_bot_hit hit = hit_of(bot, cases[i].kind, cases[i].damage, cases[i].direction);
        assert_near(land(&a, hit), cases[i].damage, 0);
        assert_int_equal(cases[i].reaction ? duel_count(&a, CB_EVENT_BOT_REACTED, cases[i].reaction)
                                           : 1 - arena_count(&a, CB_EVENT_BOT_REACTED, 0),
                         1);
        arena_close(&a);
    }
}

TEST(test_another_hit_starts_the_reaction_again)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "dummy", 2);
    land(&a, hit_of(bot, "light", 1, from_front));
    arena_run(&a, 0.4);
    land(&a, hit_of(bot, "light", 1, from_front));
    arena_run(&a, 0.45);
    assert_string_equal(arena_info(&a, bot).animation, "flinch");
    arena_run(&a, 0.1);
    assert_string_equal(arena_info(&a, bot).behaviour, "engaged");
    arena_close(&a);
}

// Six metres in the open, and otherwise up to the wall or the edge of the floor.
TEST(test_a_knock_back_stays_on_the_mesh)
{
    const double cases[][3] = {{2, 7.95, 8.05}, {9, 10.5, 11.2}, {21, 23, 23.7}};
    for (size_t i = 0; i < 3; i++) {
        arena a;
        const cb_bot_id bot = duel_open(&a, "dummy", cases[i][0]);
        land(&a, hit_of(bot, "thrown", 1, from_front));
        arena_run(&a, 0.55);
        const double x = arena_info(&a, bot).body.position.x;
        assert_that(x >= cases[i][1] && x <= cases[i][2], "it lies at %g", x);
        arena_close(&a);
    }
}

TEST(test_a_reaction_breaks_off_an_attack_unless_the_move_is_immune)
{
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        arena a;
        const cb_bot_id bot = duel_open(&a, "brute", 1.5);
        duel_await(&a, CB_EVENT_ATTACK_WARNING);
        assert_near(land(&a, hit_of(bot, is_heavy ? "heavy" : "light", 5, from_front)), 5, 0);
        arena_run(&a, 0.9);
        assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, 0), !is_heavy);
        land(&a, hit_of(bot, "light", 5, from_front));
        assert_string_equal(arena_info(&a, bot).behaviour, "hit_reaction");
        arena_close(&a);
    }
}

TEST(test_a_bot_dies_once_even_in_an_immune_move)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "brute", 1.5);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    assert_near(land(&a, hit_of(bot, "light", 500, from_front)), 100, 0);
    land(&a, hit_of(bot, "light", 500, from_front));
    arena_run(&a, 2);
    const cb_bot_info info = arena_info(&a, bot);
    assert_string_equal(info.behaviour, "dead");
    assert_string_equal(info.animation, "fall");
    assert_near(info.body.position.x, 2.5, 0.05);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_DIED, bot), 1);
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, bot), 0);
    arena_close(&a);
}

TEST(test_a_shield_blocks_its_kinds_of_hit_from_the_front_only)
{
    for (int is_seen = 0; is_seen < 2; is_seen++) {
        double (*const deal)(arena *, cb_bot_hit) = is_seen ? attack : land;
        arena a;
        const cb_bot_id bot = duel_open(&a, "shield", 2);
        arena_step(&a);
        assert_near(deal(&a, hit_of(bot, "light", 5, from_front)), 0, 0);
        assert_string_equal(arena_info(&a, bot).animation, "up");
        assert_near(land(&a, hit_of(bot, "light", 5, from_side)), 5, 0);
        arena_run(&a, 1);
        assert_near(deal(&a, hit_of(bot, "light", 5, from_back)), 5, 0);
        arena_run(&a, 1);
        assert_near(deal(&a, hit_of(bot, "heavy", 5, from_front)), 5, 0);
        assert_int_equal(duel_count(&a, CB_EVENT_BOT_RESPONDED, "block"), 1);
        arena_close(&a);
    }
}

TEST(test_a_bot_that_is_unaware_attacking_or_reeling_does_not_block)
{
    arena a;
    const cb_bot_id busy = duel_open(&a, "busy_shield", 1.5);
    const cb_bot_id unaware = arena_add(&a, "shield", (cb_vec3){20, 0, 0}, 0);
    arena_step(&a);
    assert_near(land(&a, hit_of(unaware, "light", 100, from_front)), 100, 0);
    duel_await(&a, CB_EVENT_ATTACK_WARNING);
    assert_near(land(&a, hit_of(busy, "light", 5, from_front)), 5, 0);
    assert_near(land(&a, hit_of(busy, "light", 5, from_front)), 5, 0);
    arena_close(&a);
}

TEST(test_an_attack_is_answered_by_one_throw_of_the_dice)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "parrier", 2);
    int blocked = 0;
    for (int i = 0; i < 200; i++) {
        arena_run(&a, 0.15);
        blocked += attack(&a, hit_of(bot, "shot", 0.25, from_front)) == 0;
    }
    assert_in_range(blocked, 80, 120);
    arena_close(&a);
}

TEST(test_a_dodge_needs_notice_moves_the_bot_and_cools_down)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "dodger", 2);
    const cb_bot_hit hit = hit_of(bot, "shot", 5, from_front);
    arena_step(&a);
    assert_near(land(&a, hit), 5, 0);
    assert_near(attack(&a, hit), 0, 0);
    arena_run(&a, 0.3);
    assert_near(cb_distance(arena_info(&a, bot).body.position, (cb_vec3){2, 0, 0}), 3, 0.2);
    assert_near(attack(&a, hit), 5, 0);
    arena_run(&a, 5);
    assert_near(attack(&a, hit), 0, 0);
    arena_close(&a);
}

TEST(test_a_counter_parries_and_strikes_back_with_a_warning)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "fencer", 1.5);
    arena_step(&a);
    assert_near(attack(&a, hit_of(bot, "light", 5, from_front)), 0, 0);
    const double warned_s = duel_await(&a, CB_EVENT_ATTACK_WARNING)->time_s;
    assert_near(duel_await(&a, CB_EVENT_ATTACK_HIT)->time_s - warned_s, 0.5, 1e-6);
    arena_run(&a, 0.3);
    assert_string_equal(arena_info(&a, bot).behaviour, "engaged");
    arena_close(&a);
}

TEST(test_a_hit_that_breaks_a_guard_lets_the_next_through_at_once)
{
    arena a;
    const cb_bot_id bot = duel_open(&a, "shield", 2);
    arena_step(&a);
    arena_hit(&a, bot, "heavy", 5);
    assert_near(land(&a, hit_of(bot, "light", 2, from_front)), 7, 0);
    arena_close(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_reaction_goes_by_kind_side_and_strength),
        cmocka_unit_test(test_another_hit_starts_the_reaction_again),
        cmocka_unit_test(test_a_knock_back_stays_on_the_mesh),
        cmocka_unit_test(test_a_reaction_breaks_off_an_attack_unless_the_move_is_immune),
        cmocka_unit_test(test_a_bot_dies_once_even_in_an_immune_move),
        cmocka_unit_test(test_a_shield_blocks_its_kinds_of_hit_from_the_front_only),
        cmocka_unit_test(test_a_bot_that_is_unaware_attacking_or_reeling_does_not_block),
        cmocka_unit_test(test_an_attack_is_answered_by_one_throw_of_the_dice),
        cmocka_unit_test(test_a_dodge_needs_notice_moves_the_bot_and_cools_down),
        cmocka_unit_test(test_a_counter_parries_and_strikes_back_with_a_warning),
        cmocka_unit_test(test_a_hit_that_breaks_a_guard_lets_the_next_through_at_once),
    };
    return cmocka_run_group_tests(tests, duel_bake, scratch_leave);
}

// The managers with real bots, through the public API.
#include "citybake/bot_debug.h"
#include "citybake/reload.h"
#include "tests/runtime/ai/arena.h"
#include "tests/support/scratch.h"

// The arena's gate stands in for the act.
#define BOTS(damage)                                                                               \
    "{'act_state': 'gate', 'factions': {'gang': {}, 'guards': {}},"                                \
    "'classes': {"                                                                                 \
    " 'thug': {'faction': 'gang', 'reactions': {'reel': {'hits': ['heavy'], 'duration_s': 3}},"    \
    "  'combos': {'jab': {'cooldown_s': 0, 'moves': [{'windup_s': 0.5, 'damage': " #damage         \
    "}]}}},"                                                                                       \
    " 'guard': {'extends': 'thug', 'faction': 'guards'},"                                          \
    " 'boss': {'extends': 'thug', 'boss': true}, 'brute': {'extends': 'thug', 'job_bonus': 8},"    \
    " 'gunman': {'faction': 'gang', 'engaged': 'ranged', 'attack_range_m': 10,"                    \
    "  'position': {'inner_m': 10, 'outer_m': 10},"                                                \
    "  'combos': {'fire': {'moves': [{'type': 'burst', 'distance_m': 30, 'windup_s': 0.1,"         \
    "   'rounds': [7, 7], 'misses': {'easy': 6, 'normal': 4, 'hard': 2}}]}}}},"                    \
    "'timings': [{'melee': {'gap_s': 1, 'proximity_m': 0, 'intensity_per_attack': 0},"             \
    "  'ranged': {'cooldown_s': 0.25, 'cooldown_with_melee_s': 0.25}},"                            \
    " {'difficulty': ['hard'], 'melee': {'dodge_pause_s': 1.25}},"                                 \
    " {'faction': ['guards'], 'melee': {'dodge_pause_s': 1.5}},"                                   \
    " {'act': ['shut'], 'melee': {'dodge_pause_s': 2}}]}"

static arena a;

static const arena_event *await(cb_event_kind kind, double seconds)
{
    const arena_event *event = arena_await(&a, kind, seconds);
    assert_that(event, "no %s came within %g s", cb_event_name(kind), seconds);
    return event;
}

static void set_difficulty(const char *name)
{
    cb_error error;
    assert_ok(cb_bots_set_difficulty(a.bots, name, &error), error);
}

static double pause_after_a_dodge(const char *difficulty, const char *class_name, const char *act)
{
    cb_error error;
    arena_open(&a, NULL);
    set_difficulty(difficulty);
    assert_ok(cb_world_set_state(a.world, "gate", act, &error), error);
    assert_ok(cb_world_load_near(a.world, (cb_vec3){0}, INFINITY, &error), error);
    arena_add(&a, class_name, (cb_vec3){-12, 0, 0}, CB_BOT_PLAYER);
    await(CB_EVENT_MELEE_JOB, 1);
    arena_run(&a, 0.75);
    assert_int_equal(cb_bots_report_action(a.bots, CB_PLAYER_DODGE, 0), CB_OK);
    const double dodged_s = await(CB_EVENT_JOB_CANCELLED, 0.1)->time_s;
    const double pause_s = await(CB_EVENT_MELEE_JOB, 3)->time_s - dodged_s;
    arena_close(&a);
    return pause_s;
}

TEST(test_timings_follow_the_difficulty_the_faction_and_the_act)
{
    assert_near(pause_after_a_dodge("normal", "thug", "open"), 1, 0.05);
    assert_near(pause_after_a_dodge("hard", "thug", "open"), 1.25, 0.05);
    assert_near(pause_after_a_dodge("normal", "guard", "open"), 1.5, 0.05);
    assert_near(pause_after_a_dodge("normal", "thug", "shut"), 2, 0.05);
}

TEST(test_a_boss_or_a_class_with_a_bonus_goes_before_a_nearer_thug)
{
    for (int is_boss = 0; is_boss < 2; is_boss++) {
        arena_open(&a, NULL);
        arena_add(&a, "thug", (cb_vec3){2, 0, 0}, CB_BOT_PLAYER);
        const cb_bot_id big =
            arena_add(&a, is_boss ? "boss" : "brute", (cb_vec3){-9, 0, 0}, CB_BOT_PLAYER);
        assert_true(await(CB_EVENT_MELEE_JOB, 1)->event.who == big);
        arena_close(&a);
    }
}

TEST(test_a_melee_enemy_is_present_while_it_reels_but_not_once_it_is_dead)
{
    arena_open(&a, NULL);
    const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){-9, 0, 0}, CB_BOT_PLAYER);
    const cb_bot_id gunman = arena_add(&a, "gunman", (cb_vec3){10, 0, 0}, CB_BOT_PLAYER);
    for (int is_dead = 0; is_dead < 2; is_dead++) {
        arena_run(&a, 0.1);
        arena_hit(&a, thug, "heavy", is_dead ? 1000 : 1);
        arena_run(&a, 0.1);
        char text[4096];
        assert_int_equal(cb_bots_explain(a.bots, gunman, text, sizeof text, NULL), CB_OK);
        assert_contains(text, "ranged manager");
        assert_int_equal(strstr(text, "melee enemies present") == NULL, is_dead);
    }
    arena_close(&a);
}

TEST(test_the_camera_decides_how_long_a_shooter_warns)
{
    for (int is_behind = 0; is_behind < 2; is_behind++) {
        arena_open(&a, NULL);
        arena_add(&a, "gunman", (cb_vec3){is_behind ? -10 : 10, 0, 0}, CB_BOT_PLAYER);
        const double warned_s = await(CB_EVENT_ATTACK_WARNING, 3)->time_s;
        a.tick.player.facing.x = -1; // Turning round no longer changes it.
        assert_near(await(CB_EVENT_SHOT_FIRED, 3)->time_s - warned_s, is_behind ? 1.5 : 0.75, 0.04);
        arena_close(&a);
    }
}

TEST(test_fewer_shots_of_a_burst_miss_as_the_difficulty_rises)
{
    const char *const difficulties[] = {"easy", "normal", "hard"};
    for (uint32_t i = 0; i < 3; i++) {
        arena_open(&a, NULL);
        set_difficulty(difficulties[i]);
        arena_add(&a, "gunman", (cb_vec3){10, 0, 0}, CB_BOT_PLAYER);
        await(CB_EVENT_ATTACK_HIT, 4);
        assert_int_equal(arena_count(&a, CB_EVENT_SHOT_FIRED, 0), 7 - 2 * i);
        arena_close(&a);
    }
}

TEST(test_a_bots_hit_cancels_the_jobs_that_have_not_started)
{
    arena_open(&a, NULL);
    const cb_bot_id runner = arena_add(&a, "thug", (cb_vec3){-23, 0, 10}, CB_BOT_PLAYER);
    arena_add(&a, "gunman", (cb_vec3){10, 0, 0}, CB_BOT_PLAYER);
    const arena_event *cancelled = await(CB_EVENT_JOB_CANCELLED, 3);
    assert_true(cancelled->event.who == runner);
    assert_string_equal(cancelled->name, "be_hit");
    arena_close(&a);
}

TEST(test_the_player_wins_an_exchange_with_a_blow_that_makes_the_bot_reel)
{
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        arena_open(&a, NULL);
        const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){1.5, 0, 0}, CB_BOT_PLAYER);
        await(CB_EVENT_ATTACK_WARNING, 2);
        const cb_bot_hit punch = {.struct_size = sizeof punch,
                                  .victim = thug,
                                  .attacker = CB_BOT_PLAYER,
                                  .kind = is_heavy ? "heavy" : "light"};
        assert_int_equal(cb_bots_report_attack(a.bots, &punch, 0.65, NULL), CB_OK);
        arena_run(&a, 0.6);
        assert_int_equal(arena_count(&a, CB_EVENT_BEAT_TO_THE_PUNCH, thug), is_heavy);
        assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, thug), !is_heavy);
        arena_close(&a);
    }
}

typedef struct drawing {
    uint32_t lines, texts;
} drawing;

static void count_line(void *user, cb_vec3 from, cb_vec3 to, uint32_t colour)
{
    (void)from;
    const bool is_of_a_melee_job = colour == 0x3070FF || colour == 0xFF3030;
    ((drawing *)user)->lines += is_of_a_melee_job && to.x == 0 && to.z == 0;
}

static void count_text(void *user, cb_vec3 at, const char *text, uint32_t colour)
{
    (void)at, (void)colour;
    ((drawing *)user)->texts += strstr(text, "manager") != NULL;
}

static drawing draw_jobs(cb_bot_id id)
{
    drawing drawn = {0};
    const cb_bot_drawer drawer = {sizeof drawer, CB_DRAW_BOT_JOBS, count_line,
                                  NULL,          count_text,       &drawn};
    assert_int_equal(cb_bots_draw(a.bots, id, &drawer), CB_OK);
    return drawn;
}

// The first has the job, and is still running in.
static void open_with_two_thugs(cb_bot_id *first, cb_bot_id *second)
{
    arena_open(&a, NULL);
    *first = arena_add(&a, "thug", (cb_vec3){-8, 0, 0}, CB_BOT_PLAYER);
    assert_true(await(CB_EVENT_MELEE_JOB, 1)->event.who == *first);
    *second = arena_add(&a, "thug", (cb_vec3){0, 0, 8}, CB_BOT_PLAYER);
    arena_run(&a, 0.25);
}

TEST(test_the_dump_and_the_drawing_show_who_has_the_job)
{
    cb_bot_id first, second;
    open_with_two_thugs(&first, &second);
    char text[4096];
    assert_int_equal(cb_bots_explain(a.bots, first, text, sizeof text, NULL), CB_OK);
    assert_contains(text, "job: melee, by priority, given");
    assert_int_equal(cb_bots_explain(a.bots, second, text, sizeof text, NULL), CB_OK);
    assert_contains(text, "job: none, after waiting 0.2 s");
    assert_contains(text, "1 of 1 jobs out, 1 waiting");
    assert_true(draw_jobs(first).lines == 1 && draw_jobs(second).lines == 0);
    assert_int_equal(draw_jobs(0).texts, 2);
    arena_close(&a);
}

typedef enum fate { DIES, IS_REMOVED, REELS, IS_SCRIPTED, IS_STRANDED, FATE_COUNT } fate;

static void befall(fate what, cb_bot_id bot)
{
    if (what == DIES || what == REELS) {
        arena_hit(&a, bot, "heavy", what == DIES ? 1000 : 1);
    } else if (what == IS_REMOVED) {
        assert_int_equal(cb_bots_remove(a.bots, bot, NULL), CB_OK);
    } else if (what == IS_SCRIPTED) {
        arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_WAIT, .seconds = 60});
    } else {
        const cb_body island = {.position = {32, 0, 0}, .facing = {1, 0, 0}};
        assert_int_equal(cb_bots_place(a.bots, bot, &island), CB_OK);
    }
}

TEST(test_the_job_passes_on_whatever_becomes_of_its_holder)
{
    for (int what = 0; what < FATE_COUNT; what++) {
        cb_bot_id first, second;
        open_with_two_thugs(&first, &second);
        befall((fate)what, first);
        assert_true(await(CB_EVENT_MELEE_JOB, what == IS_STRANDED ? 6.5 : 1.1)->event.who ==
                    second);
        assert_int_equal(draw_jobs(0).lines, 1);
        arena_close(&a);
    }
}

TEST(test_a_reload_ends_a_started_attack_and_the_fight_goes_on)
{
    cb_bot_id first, second;
    cb_error error;
    open_with_two_thugs(&first, &second);
    await(CB_EVENT_ATTACK_WARNING, 3);
    arena_run(&a, 0.1);
    arena_bake(BOTS(20), NULL, NULL);
    assert_ok(cb_world_reload(a.world, &error), error);
    assert_ok(cb_world_load_near(a.world, (cb_vec3){0}, INFINITY, &error), error);
    arena_step(&a);
    assert_int_equal(draw_jobs(0).lines, 0);
    await(CB_EVENT_MELEE_JOB, 1.1);
    assert_near(await(CB_EVENT_ATTACK_HIT, 5)->event.value, 20, 0);
    arena_close(&a);
}

static int bake_arena(void **state)
{
    const int failed = scratch_enter(state);
    arena_bake(BOTS(10), NULL, NULL);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_timings_follow_the_difficulty_the_faction_and_the_act),
        cmocka_unit_test(test_a_boss_or_a_class_with_a_bonus_goes_before_a_nearer_thug),
        cmocka_unit_test(test_a_melee_enemy_is_present_while_it_reels_but_not_once_it_is_dead),
        cmocka_unit_test(test_the_camera_decides_how_long_a_shooter_warns),
        cmocka_unit_test(test_fewer_shots_of_a_burst_miss_as_the_difficulty_rises),
        cmocka_unit_test(test_a_bots_hit_cancels_the_jobs_that_have_not_started),
        cmocka_unit_test(test_the_player_wins_an_exchange_with_a_blow_that_makes_the_bot_reel),
        cmocka_unit_test(test_the_dump_and_the_drawing_show_who_has_the_job),
        cmocka_unit_test(test_the_job_passes_on_whatever_becomes_of_its_holder),
        cmocka_unit_test(test_a_reload_ends_a_started_attack_and_the_fight_goes_on),
    };
    return cmocka_run_group_tests(tests, bake_arena, scratch_leave);
}

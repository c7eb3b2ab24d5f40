// The tree and its state machines, seen through states that a game registers.
#include "tests/runtime/ai/arena.h"

#include <stdio.h>

#define CLASSES(more) "{'factions': {'gang': {}}, 'classes': {" more "}}"
#define THUG(health) "'thug': {'faction': 'gang', 'health': " health "}"
#define GUARD "'guard': {'faction': 'gang'}"

typedef struct stage {
    arena arena;
    cb_bot_id bot;
    char log[256];
    bool is_alarmed, is_bored, commits, drops_child;
    double impact_s, end_s; // The age at which the animation reached each.
    cb_vec3 seen[2];
} stage;

typedef struct role {
    stage *stage;
    const char *name, *child;
} role;

static void write_log(const role *r, char sign)
{
    const size_t length = strlen(r->stage->log);
    (void)snprintf(r->stage->log + length, sizeof r->stage->log - length, "%c%s ", sign, r->name);
}

static void enter(void *user, cb_bot_turn *turn, void *memory)
{
    (void)turn;
    assert_int_equal(*(uint64_t *)memory, 0);
    *(uint64_t *)memory = UINT64_MAX;
    write_log(user, '+');
}

static cb_bot_outcome update(void *user, cb_bot_turn *turn, void *memory)
{
    const role *r = user;
    assert_int_equal(*(uint64_t *)memory, UINT64_MAX);
    if (r->stage->commits) {
        cb_bot_commit(turn);
    }
    return r->child && !r->stage->drops_child ? cb_bot_run_named(turn, r->child) : CB_BOT_RUNNING;
}

static void leave(void *user, cb_bot_turn *turn, void *memory)
{
    (void)memory;
    assert_int_equal(cb_bot_run_named(turn, "yawn"), CB_BOT_FAILED);
    write_log(user, '-');
}

static bool is_set(void *user, const cb_bot_turn *turn, double value)
{
    (void)turn, (void)value;
    return *(const bool *)user;
}

static void add_state(stage *s, cb_bot_state_def def)
{
    cb_error error;
    def.struct_size = sizeof def;
    assert_ok(cb_bots_register_state(s->arena.bots, &def, &error), error);
}

// The branch "flee" runs "sprint", and below it "loiter" runs "yawn".
static void open_stage(stage *s, role roles[4])
{
    cb_error error;
    *s = (stage){.is_bored = true};
    arena_open(&s->arena, NULL);
    roles[0] = (role){s, "flee", "sprint"};
    roles[1] = (role){s, "sprint", NULL};
    roles[2] = (role){s, "loiter", "yawn"};
    roles[3] = (role){s, "yawn", NULL};
    for (int i = 0; i < 4; i++) {
        add_state(s, (cb_bot_state_def){0, roles[i].name, enter, update, leave, &roles[i]});
    }
    cb_bots *bots = s->arena.bots;
    assert_ok(cb_bots_register_condition(bots, "alarm", is_set, &s->is_alarmed, &error), error);
    assert_ok(cb_bots_register_condition(bots, "bored", is_set, &s->is_bored, &error), error);
    assert_ok(cb_bots_add_branch(bots, "scripted", "bored", "loiter", &error), error);
    assert_ok(cb_bots_add_branch(bots, "loiter", "alarm", "flee", &error), error);
    s->bot = arena_add(&s->arena, "thug", (cb_vec3){5, 0, 0}, 0);
}

static void assert_step_logs(stage *s, const char *wanted)
{
    s->log[0] = 0;
    arena_step(&s->arena);
    assert_string_equal(s->log, wanted);
}

TEST(test_old_states_exit_innermost_first_before_new_ones_enter)
{
    stage s;
    role roles[4];
    open_stage(&s, roles);
    assert_step_logs(&s, "+loiter +yawn ");
    assert_step_logs(&s, "");
    s.is_alarmed = true;
    assert_step_logs(&s, "-yawn -loiter +flee +sprint ");
    assert_string_equal(arena_info(&s.arena, s.bot).behaviour, "flee");
    assert_string_equal(arena_info(&s.arena, s.bot).state, "sprint");
    s.drops_child = true;
    assert_step_logs(&s, "-sprint ");
    s.is_alarmed = s.drops_child = false;
    assert_step_logs(&s, "-flee +loiter +yawn ");
    assert_int_equal(cb_bots_remove(s.arena.bots, s.bot, NULL), CB_OK);
    assert_step_logs(&s, "-yawn -loiter ");

    arena_add(&s.arena, "thug", (cb_vec3){5, 0, 0}, 0);
    assert_step_logs(&s, "+loiter +yawn ");
    arena_close(&s.arena);
    assert_string_equal(s.log, "+loiter +yawn -yawn -loiter ");
}

TEST(test_a_committed_bot_keeps_its_branch)
{
    stage s;
    role roles[4];
    open_stage(&s, roles);
    s.commits = true;
    arena_step(&s.arena);
    s.is_alarmed = true;
    s.is_bored = false;
    assert_step_logs(&s, "");
    s.commits = false;
    assert_step_logs(&s, "");
    assert_step_logs(&s, "-yawn -loiter +flee +sprint ");
    arena_close(&s.arena);
}

TEST(test_a_bot_keeps_its_branch_until_it_lands)
{
    stage s;
    role roles[4];
    open_stage(&s, roles);
    s.is_bored = false;
    assert_int_equal(cb_bots_place(s.arena.bots, s.bot, &(cb_body){.position = {-13, 0, -20}}),
                     CB_OK);
    arena_command(&s.arena, s.bot, (cb_bot_command){.point = {-22, 3, -20}});
    for (int i = 0; i < 3 * ARENA_HZ && !s.log[0]; i++) {
        s.is_alarmed = s.is_alarmed || *arena_info(&s.arena, s.bot).link_kind;
        arena_step(&s.arena);
    }
    assert_string_equal(s.log, "+flee +sprint ");
    assert_near(arena_info(&s.arena, s.bot).body.position.x, -17.5, 0.3);
    arena_close(&s.arena);
}

static cb_bot_outcome swing(void *user, cb_bot_turn *turn, void *memory)
{
    stage *s = user;
    const double age_s = cb_bot_get_age_s(turn);
    (void)memory;
    if (age_s == 0) {
        cb_bot_play(turn, "swing", 0.5, 1);
    }
    if (s->impact_s == 0 && cb_bot_has_reached(turn, CB_ANIMATION_IMPACT)) {
        s->impact_s = age_s;
    }
    s->end_s = age_s;
    return cb_bot_has_reached(turn, CB_ANIMATION_ENDED) ? CB_BOT_DONE : CB_BOT_RUNNING;
}

static uint32_t start_swing(stage *s)
{
    s->impact_s = 0;
    arena_command(&s->arena, s->bot, (cb_bot_command){.kind = CB_COMMAND_RUN, .name = "swing"});
    arena_step(&s->arena);
    assert_string_equal(arena_info(&s->arena, s->bot).animation, "swing");
    return arena_info(&s->arena, s->bot).animation_serial;
}

static void assert_swing_took(stage *s, double impact_s, double end_s)
{
    assert_non_null(arena_await(&s->arena, CB_EVENT_COMMAND_DONE, 5));
    assert_near(s->impact_s, impact_s, 1e-6);
    assert_near(s->end_s, end_s, 1e-6);
    assert_string_equal(arena_info(&s->arena, s->bot).animation, "");
}

static void report(stage *s, uint32_t serial, cb_animation_event event)
{
    assert_int_equal(cb_bots_report_animation(s->arena.bots, s->bot, serial, event), CB_OK);
}

TEST(test_timings_come_from_the_data_until_the_game_reports_them)
{
    stage s = {0};
    arena_open(&s.arena, NULL);
    add_state(&s, (cb_bot_state_def){.name = "swing", .update = swing, .user = &s});
    s.bot = arena_add(&s.arena, "thug", (cb_vec3){5, 0, 0}, 0);
    const uint32_t first = start_swing(&s);
    assert_swing_took(&s, 0.5, 1);

    const uint32_t second = start_swing(&s);
    report(&s, second, CB_ANIMATION_STARTED);
    report(&s, first, CB_ANIMATION_ENDED);
    arena_run(&s.arena, 0.8 - s.arena.tick.dt_s);
    report(&s, second, CB_ANIMATION_IMPACT);
    arena_run(&s.arena, 0.7);
    report(&s, second, CB_ANIMATION_ENDED);
    assert_swing_took(&s, 0.8, 1.5);

    report(&s, start_swing(&s), CB_ANIMATION_STARTED); // And then it falls silent.
    assert_swing_took(&s, 2.5, 3);
    arena_close(&s.arena);
}

static cb_bot_outcome watch_the_other(void *user, cb_bot_turn *turn, void *memory)
{
    stage *s = user;
    cb_bot_sighting self = {.struct_size = sizeof self}, other = self;
    (void)memory;
    assert_int_equal(cb_bot_look(turn, 0, &self), CB_OK);
    const bool is_first = self.id == s->bot;
    assert_int_equal(cb_bot_look(turn, is_first ? s->bot + 1 : s->bot, &other), CB_OK);
    s->seen[is_first] = other.body.position;
    cb_bot_displace(turn, (cb_vec3){0, 0, 0.1});
    return CB_BOT_RUNNING;
}

TEST(test_bots_see_each_other_as_the_last_tick_left_them)
{
    stage s = {0};
    arena_open(&s.arena, NULL);
    add_state(&s, (cb_bot_state_def){.name = "watch", .update = watch_the_other, .user = &s});
    s.bot = arena_add(&s.arena, "thug", (cb_vec3){5, 0, 0}, 0);
    const cb_bot_id ids[] = {s.bot, arena_add(&s.arena, "thug", (cb_vec3){8, 0, 0}, 0)};
    for (int i = 0; i < 2; i++) {
        arena_command(&s.arena, ids[i], (cb_bot_command){.kind = CB_COMMAND_RUN, .name = "watch"});
    }
    arena_run(&s.arena, 0.5);
    for (int i = 0; i < 2; i++) {
        assert_near(arena_info(&s.arena, ids[i]).body.position.z, 3, 0.01);
        assert_near(s.seen[i].z, 2.9, 0.01);
    }
    arena_close(&s.arena);
}

TEST(test_registration_refuses_what_is_taken_or_missing)
{
    stage s;
    role roles[4];
    cb_error error;
    open_stage(&s, roles);
    cb_bots *bots = s.arena.bots;
    cb_bot_state_def def = {.struct_size = sizeof def, .name = "yawn", .update = update};
    assert_int_equal(cb_bots_register_state(bots, &def, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "\"yawn\" is taken");
    assert_int_equal(cb_bots_register_move(bots, &def, &error), CB_OK);
    assert_int_equal(cb_bots_register_move(bots, NULL, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_register_condition(bots, "", is_set, NULL, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_add_branch(bots, "idle", "alarm", "flee", &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_add_branch(bots, "idle", "alarm", "nap", &error), CB_NOT_FOUND);
    assert_int_equal(cb_bots_add_branch(bots, "idle", "tired", "yawn", &error), CB_NOT_FOUND);
    assert_int_equal(cb_bots_add_branch(bots, "nap", "alarm", "yawn", &error), CB_NOT_FOUND);
    char name[16];
    def.name = name;
    for (int i = 4; i <= 64; i++) {
        (void)snprintf(name, sizeof name, "state%d", i);
        assert_int_equal(cb_bots_register_state(bots, &def, NULL), i < 64 ? CB_OK : CB_ERR_NO_ROOM);
    }
    arena_close(&s.arena);
}

static void count_circle(void *user, cb_vec3 centre, double radius_m, uint32_t colour)
{
    (void)centre, (void)radius_m, (void)colour;
    ++((stage *)user)->end_s;
}

static void keep_text(void *user, cb_vec3 at, const char *text, uint32_t colour)
{
    (void)at, (void)colour;
    (void)snprintf(((stage *)user)->log, sizeof((stage *)user)->log, "%s", text);
}

TEST(test_a_bot_explains_and_draws_itself)
{
    stage s;
    role roles[4];
    char text[2048];
    size_t needed;
    open_stage(&s, roles);
    arena_command(&s.arena, s.bot, (cb_bot_command){.kind = CB_COMMAND_WAIT, .tag = 7});
    arena_run(&s.arena, 0.5 + s.arena.tick.dt_s);
    const int calls = s.arena.game.calls;
    assert_int_equal(cb_bots_explain(s.arena.bots, s.bot, text, sizeof text, &needed), CB_OK);
    assert_int_equal(needed, strlen(text) + 1);
    assert_contains(text, "tree: loiter, having passed over ");
    assert_contains(text, "state: loiter, for 0.50 s\n  state: yawn, for 0.50 s\n");
    assert_contains(text, "command: wait, tag 7, waiting\n");
    for (size_t capacity = 0; capacity < needed; capacity += 7) {
        char *cut = capacity ? malloc(capacity) : NULL;
        assert_int_equal(cb_bots_explain(s.arena.bots, s.bot, cut, capacity, NULL), CB_ERR_NO_ROOM);
        assert_true(!cut || (strlen(cut) == capacity - 1 && memcmp(cut, text, capacity - 1) == 0));
        free(cut);
    }

    cb_bot_drawer drawer = {.struct_size = sizeof drawer};
    assert_int_equal(cb_bots_draw(s.arena.bots, 0, &drawer), CB_OK);
    drawer = (cb_bot_drawer){sizeof drawer, CB_DRAW_BOT_STATES, NULL, count_circle, keep_text, &s};
    assert_int_equal(cb_bots_draw(s.arena.bots, 0, &drawer), CB_OK);
    assert_string_equal(s.log, "thug: loiter > yawn");
    assert_near(s.end_s, 1, 0);
    assert_int_equal(s.arena.game.calls, calls);
    arena_close(&s.arena);
}

TEST(test_a_new_difficulty_or_a_reload_gives_bots_their_new_classes)
{
    stage s;
    role roles[4];
    cb_error error;
    open_stage(&s, roles);
    arena *a = &s.arena;
    s.is_bored = false;
    const cb_bot_id guard = arena_add(a, "guard", (cb_vec3){-5, 0, 0}, 0);
    arena_command(a, guard, (cb_bot_command){.kind = CB_COMMAND_PLAY, .name = "x", .seconds = 99});
    arena_command(a, s.bot, (cb_bot_command){.kind = CB_COMMAND_GO_TO, .point = {16, 0, 0}});
    arena_run(a, 1);
    assert_int_equal(cb_bots_set_difficulty(a->bots, "brutal", &error), CB_NOT_FOUND);
    assert_ok(cb_bots_set_difficulty(a->bots, "hard", &error), error);
    arena_step(a);
    assert_near(arena_info(a, s.bot).health, 150, 0);

    s.is_bored = true;
    arena_step(a);
    arena_bake(CLASSES(THUG("{'easy': 1, 'normal': 2, 'hard': 300}")), NULL, NULL);
    assert_ok(cb_world_reload(a->world, &error), error);
    assert_step_logs(&s, "-yawn -loiter -yawn -loiter +loiter +yawn ");
    assert_near(arena_info(a, s.bot).health, 300, 0);
    assert_int_equal(arena_count(a, CB_EVENT_BOT_DROPPED, guard), 1);
    assert_int_equal(cb_bots_remove(a->bots, guard, NULL), CB_NOT_FOUND);
    s.is_bored = false;
    const arena_event *done = arena_await(a, CB_EVENT_COMMAND_DONE, 20);
    assert_that(done, "the queue was lost");
    assert_near(done->event.at.x, 16, 0.3);
    arena_close(a);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    arena_bake(CLASSES(THUG("{'easy': 50, 'normal': 100, 'hard': 150}") "," GUARD), NULL, NULL);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_old_states_exit_innermost_first_before_new_ones_enter),
        cmocka_unit_test(test_a_committed_bot_keeps_its_branch),
        cmocka_unit_test(test_a_bot_keeps_its_branch_until_it_lands),
        cmocka_unit_test(test_timings_come_from_the_data_until_the_game_reports_them),
        cmocka_unit_test(test_bots_see_each_other_as_the_last_tick_left_them),
        cmocka_unit_test(test_registration_refuses_what_is_taken_or_missing),
        cmocka_unit_test(test_a_bot_explains_and_draws_itself),
        cmocka_unit_test(test_a_new_difficulty_or_a_reload_gives_bots_their_new_classes), // Last.
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}

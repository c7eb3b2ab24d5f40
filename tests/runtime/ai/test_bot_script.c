// The command queue, and the walking that carries it out. The bots here ignore the player.
#include "runtime/points.h"
#include "tests/runtime/ai/arena.h"

static const char classes[] =
    "{'factions': {'crew': {'attacks_player': false}}, 'classes': {'hand': {'faction': 'crew',"
    " 'body': {'walk_m_s': 4, 'run_m_s': 6}, 'reactions': {'flinch': {'duration_s': 1}}}}}";

static cb_bot_command go_to(double x, double y, double z)
{
    return (cb_bot_command){.kind = CB_COMMAND_GO_TO, .point = {x, y, z}};
}

static cb_bot_id open_with_bot(arena *a, cb_vec3 at)
{
    arena_open(a, NULL);
    return arena_add(a, "hand", at, 0);
}

static const arena_event *await_done(arena *a, const char *name, double seconds)
{
    const arena_event *done = arena_await(a, CB_EVENT_COMMAND_DONE, seconds);
    assert_that(done, "\"%s\" was not done in %g s", name, seconds);
    assert_string_equal(done->name, name);
    return done;
}

static cb_vec3 place_of(const arena *a, cb_bot_id bot)
{
    return arena_info(a, bot).body.position;
}

TEST(test_commands_run_in_order)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){8, 0, 0});
    arena_command(&a, bot, go_to(16, 0, 0));
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_FACE, .target = CB_BOT_PLAYER});
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_PLAY, .name = "jeer", .seconds = 1});
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_WAIT, .seconds = 0.5, .tag = 9});

    // Round the wall's end is 15.8 m, against 8 m straight.
    assert_near(await_done(&a, "go_to", 6)->time_s, 15.8 / 4 + 0.3, 0.4);
    assert_true(cb_level_distance(place_of(&a, bot), (cb_vec3){16, 0, 0}) <= 0.25);
    const double faced_s = await_done(&a, "face", 1)->time_s;
    assert_true(arena_info(&a, bot).body.facing.x < -0.98);
    assert_string_equal(arena_info(&a, bot).animation, "jeer");
    assert_near(await_done(&a, "play", 2)->time_s, faced_s + 1, 1e-6);
    const arena_event *waited = await_done(&a, "wait", 1);
    assert_near(waited->time_s, faced_s + 1.5, 1e-6);
    assert_int_equal(waited->event.other, 9);
    assert_string_not_equal(arena_info(&a, bot).behaviour, "scripted");
    arena_close(&a);
}

TEST(test_a_command_that_cannot_be_done_fails_and_the_next_begins)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){20, 0, 0});
    const cb_bot_id other = arena_add(&a, "hand", (cb_vec3){-10, 0, 0}, 0);
    arena_command(&a, bot, go_to(32, 0, 0));
    arena_command(&a, bot, go_to(20, 50, 0));
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_GO_TO, .target = other});
    arena_command(&a, bot, go_to(12.55, 0, 0)); // Nearer to the wall than a body can stand.
    assert_int_equal(cb_bots_remove(a.bots, other, NULL), CB_OK);
    await_done(&a, "go_to", 4);
    assert_int_equal(arena_count(&a, CB_EVENT_COMMAND_FAILED, bot), 3);
    assert_near(place_of(&a, bot).x, 13, 0.35);
    arena_close(&a);
}

static void step_until_in_the_air(arena *a, cb_bot_id bot)
{
    for (int i = 0; i < 5 * ARENA_HZ && !*arena_info(a, bot).link_kind; i++) {
        arena_step(a);
    }
    assert_string_equal(arena_info(a, bot).link_kind, "jump");
}

TEST(test_a_command_waits_out_a_jump)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){-10, 0, -20});
    arena_command(&a, bot, go_to(-22, 3, -20));
    step_until_in_the_air(&a, bot);
    assert_int_equal(cb_bots_release(a.bots, bot), CB_OK);
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_PLAY, .name = "bow", .seconds = 1});
    int ticks = 0;
    for (; ticks < 2 * ARENA_HZ && *arena_info(&a, bot).link_kind; ticks++) {
        arena_step(&a);
        assert_string_equal(arena_info(&a, bot).animation, "");
    }
    assert_near((double)ticks / ARENA_HZ, sqrt(3.5 * 3.5 + 3 * 3) / 6, 0.1);
    await_done(&a, "play", 1.1);
    assert_near(place_of(&a, bot).y, 3, 0.2);

    arena_command(&a, bot, go_to(-10, 0, -20));
    await_done(&a, "go_to", 5);
    assert_near(place_of(&a, bot).y, 0, 0.2);
    arena_close(&a);
}

TEST(test_the_game_may_carry_a_bot_over_a_link)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){-10, 0, -20});
    arena_command(&a, bot, go_to(-22, 3, -20));
    step_until_in_the_air(&a, bot);
    for (int i = 0; i <= 2 * ARENA_HZ; i++) {
        const cb_body body = {.position = cb_lerp((cb_vec3){-14, 0, -20}, (cb_vec3){-17.5, 3, -20},
                                                  i / (2.0 * ARENA_HZ))};
        assert_int_equal(cb_bots_place(a.bots, bot, &body), CB_OK);
        arena_step(&a);
        assert_true(!*arena_info(&a, bot).link_kind ||
                    cb_distance(place_of(&a, bot), body.position) == 0);
        assert_true(i > 1.8 * ARENA_HZ || *arena_info(&a, bot).link_kind);
    }
    await_done(&a, "go_to", 3);
    arena_close(&a);
}

TEST(test_a_command_waits_out_a_hit_reaction)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){5, 0, 0});
    const cb_bot_command wait = {.kind = CB_COMMAND_WAIT, .seconds = 0.5};
    arena_hit(&a, bot, "light", 1);
    arena_step(&a);
    arena_command(&a, bot, wait);
    assert_near(await_done(&a, "wait", 3)->time_s, 1 + 0.5, 0.05);

    const double start_s = a.time_s;
    arena_command(&a, bot, wait);
    arena_run(&a, 0.25);
    arena_hit(&a, bot, "light", 1);
    assert_near(await_done(&a, "wait", 3)->time_s, start_s + 0.25 + 1 + 0.5, 0.05);
    arena_close(&a);
}

TEST(test_a_patrol_goes_round_its_points)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){-8, 0, 0});
    const cb_vec3 points[] = {{-4, 0, 4}, {32, 0, 0}, {-8, 0, 4}, {-8, 0, 0}};
    cb_bot_command patrol = {
        .kind = CB_COMMAND_PATROL, .points = points, .point_count = 4, .seconds = 0.25, .laps = 2};
    arena_command(&a, bot, patrol);
    const int reachable[] = {0, 2, 3};
    int visits = 0;
    for (int i = 0; i < 20 * ARENA_HZ && !arena_count(&a, CB_EVENT_COMMAND_DONE, bot); i++) {
        arena_step(&a);
        visits += strcmp(arena_info(&a, bot).state, "wait") == 0 &&
                  cb_level_distance(place_of(&a, bot), points[reachable[visits % 3]]) < 0.3;
    }
    assert_int_equal(visits, 6);
    assert_int_equal(arena_count(&a, CB_EVENT_COMMAND_DONE, bot), 1);

    patrol.laps = 0;
    arena_command(&a, bot, patrol);
    assert_null(arena_await(&a, CB_EVENT_COMMAND_DONE, 15));
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_WAIT, .seconds = 0.1});
    await_done(&a, "patrol", 0.1);
    await_done(&a, "wait", 1);

    patrol.points = &points[1];
    patrol.point_count = 1;
    arena_command(&a, bot, patrol);
    assert_non_null(arena_await(&a, CB_EVENT_COMMAND_FAILED, 1));
    arena_close(&a);
}

TEST(test_only_an_endless_patrol_gives_way_to_a_noise)
{
    const cb_vec3 points[] = {{-8, 0, 8}, {-8, 0, -8}};
    for (uint32_t laps = 0; laps < 2; laps++) {
        arena a;
        const cb_bot_id bot = open_with_bot(&a, (cb_vec3){-8, 0, 0});
        arena_command(
            &a, bot,
            (cb_bot_command){
                .kind = CB_COMMAND_PATROL, .points = points, .point_count = 2, .laps = 100 * laps});
        arena_run(&a, 1);
        assert_int_equal(cb_bots_report_noise(a.bots, (cb_vec3){-12, 0, 4}, 20), CB_OK);
        arena_run(&a, 0.5);
        assert_string_equal(arena_info(&a, bot).behaviour, laps ? "scripted" : "investigate");
        arena_run(&a, 40);
        assert_string_equal(arena_info(&a, bot).behaviour, "scripted");
        arena_close(&a);
    }
}

TEST(test_searches_are_rationed_and_everyone_gets_one)
{
    enum { COUNT = 8 };
    arena a;
    cb_bot_id bots[COUNT];
    arena_open(&a, &(cb_bots_def){.struct_size = sizeof(cb_bots_def), .paths_per_tick = 2});
    for (int i = 0; i < COUNT; i++) {
        bots[i] = arena_add(&a, "hand", (cb_vec3){-10, 0, 2.0 * i - 8}, 0);
        arena_command(&a, bots[i], go_to(18, 0, 0));
    }
    for (int tick = 0; tick <= COUNT / 2; tick++) {
        arena_step(&a);
        int moving = 0;
        for (int i = 0; i < COUNT; i++) {
            moving += cb_length(arena_info(&a, bots[i]).body.velocity) > 0;
        }
        assert_int_equal(moving, 2 * tick);
    }
    arena_run(&a, 14); // They cannot all stand on the one point.
    assert_int_equal(arena_count(&a, CB_EVENT_COMMAND_DONE, 0), COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_true(cb_distance(place_of(&a, bots[i]), (cb_vec3){18, 0, 0}) < 4);
    }
    arena_close(&a);
}

TEST(test_repairs_are_rationed_too)
{
    enum { COUNT = 4 };
    arena a;
    cb_error error;
    cb_bot_id bots[COUNT];
    arena_open(&a, &(cb_bots_def){.struct_size = sizeof(cb_bots_def), .paths_per_tick = 1});
    for (int i = 0; i < COUNT; i++) {
        bots[i] = arena_add(&a, "hand", (cb_vec3){2.0 * i - 3, 0, -10}, 0);
        arena_command(&a, bots[i], go_to(2.0 * i - 3, 0, 20));
    }
    arena_run(&a, 0.5);
    assert_ok(cb_world_set_state(a.world, "gate", "shut", &error), error);
    for (int tick = 0; tick <= COUNT; tick++) {
        arena_step(&a);
        int waiting = 0;
        for (int i = 0; i < COUNT; i++) {
            char why[2048];
            assert_int_equal(cb_bots_explain(a.bots, bots[i], why, sizeof why, NULL), CB_OK);
            waiting += strstr(why, "waiting for a search") != NULL;
        }
        assert_int_equal(waiting, COUNT - tick);
    }
    arena_close(&a);
}

TEST(test_a_bot_goes_round_what_a_state_puts_in_its_way)
{
    for (int far = 0; far < 2; far++) { // The near one goes straight, and the far one has a path.
        arena a;
        cb_error error;
        const cb_bot_id bot = open_with_bot(&a, (cb_vec3){2, 0, far ? -4 : 6});
        arena_command(&a, bot, go_to(2, 0, 18));
        arena_run(&a, 0.5);
        assert_ok(cb_world_set_state(a.world, "gate", "shut", &error), error);
        for (int i = 0; i < 10 * ARENA_HZ && a.event_count == 0; i++) {
            arena_step(&a);
            const cb_vec3 at = place_of(&a, bot);
            assert_true(fabs(at.x) > 6 || fabs(at.z - 12) > 0.25);
        }
        assert_int_equal(arena_count(&a, CB_EVENT_COMMAND_DONE, bot), 1);
        arena_close(&a);
    }
}

TEST(test_a_bot_waits_for_zones_that_have_left)
{
    arena a;
    cb_error error;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){-20, 0, 8});
    arena_command(&a, bot, go_to(20, 0, 8));
    arena_run(&a, 1);
    const cb_vec3 left_at = place_of(&a, bot);
    for (uint32_t zone = 0; zone < cb_world_zone_count(a.world); zone++) {
        (void)cb_world_unload_zone(a.world, zone, NULL);
    }
    arena_run(&a, 1);
    assert_int_equal(a.event_count, 0);
    assert_near(cb_distance(place_of(&a, bot), left_at), 0, 0);
    assert_ok(cb_world_load_near(a.world, (cb_vec3){0}, INFINITY, &error), error);
    await_done(&a, "go_to", 12);
    arena_close(&a);
}

static void drive(arena *a, cb_platform_id truck, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        const double t = a->time_s;
        const cb_pose pose = {{100 + 40 * t, 1, 0}, {0, sin(t / 4), 0, cos(t / 4)}};
        assert_int_equal(cb_platform_set_pose(a->world, truck, &pose), CB_OK);
        arena_step(a);
    }
}

static cb_vec3 aboard(const arena *a, cb_platform_id truck, cb_bot_id bot)
{
    cb_vec3 local;
    assert_int_equal(cb_platform_to_local(a->world, truck, place_of(a, bot), &local), CB_OK);
    assert_int_equal(arena_info(a, bot).platform, truck);
    return local;
}

TEST(test_the_living_and_the_dead_ride_a_truck_that_speeds_and_turns)
{
    arena a;
    cb_error error;
    cb_platform_id truck;
    arena_open(&a, NULL);
    assert_ok(
        cb_platform_add(a.world, "truck", &(cb_pose){.position = {100, 1, 0}}, &truck, &error),
        error);
    drive(&a, truck, 1);
    const cb_bot_id bot = arena_add(&a, "hand", (cb_vec3){94, 1, 0}, 0);
    const cb_bot_id corpse = arena_add(&a, "hand", (cb_vec3){100, 1, 0}, 0);
    arena_hit(&a, corpse, "light", 1000);
    cb_bot_command command = go_to(6, 0, 0);
    command.platform = truck;
    arena_command(&a, bot, command);
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_WAIT, .seconds = 99});
    for (int i = 0; i < 4 * ARENA_HZ; i++) {
        drive(&a, truck, 1);
        assert_near(aboard(&a, truck, bot).z, 0, 0.02); // Straight over the corpse.
    }
    assert_int_equal(arena_count(&a, CB_EVENT_COMMAND_DONE, bot), 1);
    assert_near(aboard(&a, truck, bot).x, 6, 0.25);
    assert_near(cb_length(aboard(&a, truck, corpse)), 0, 0.2);

    cb_body body = {0};
    assert_int_equal(cb_platform_to_world(a.world, truck, (cb_vec3){-5, 0, 1}, &body.position),
                     CB_OK);
    assert_int_equal(cb_bots_place(a.bots, bot, &body), CB_OK);
    drive(&a, truck, 2);
    assert_ok(cb_bots_set_difficulty(a.bots, "hard", &error), error);
    drive(&a, truck, 2);
    assert_near(cb_level_distance(aboard(&a, truck, bot), (cb_vec3){-5, 0, 1}), 0, 0.02);
    assert_near(cb_length(aboard(&a, truck, corpse)), 0, 0.2);
    assert_int_equal(cb_bots_release(a.bots, bot), CB_OK);
    arena_command(&a, bot, go_to(0, 0, 0));
    drive(&a, truck, 5);
    assert_int_equal(arena_count(&a, CB_EVENT_COMMAND_FAILED, bot), 1);

    arena_command(&a, bot, command);
    assert_int_equal(cb_platform_remove(a.world, truck), CB_OK);
    assert_non_null(arena_await(&a, CB_EVENT_COMMAND_FAILED, 1));
    arena_close(&a);
}

TEST(test_bad_commands_are_refused)
{
    arena a;
    const cb_bot_id bot = open_with_bot(&a, (cb_vec3){5, 0, 0});
    const cb_vec3 points[17] = {{0}};
    const struct {
        cb_bot_command command;
        cb_status status;
    } cases[] = {
        {{.point = {NAN, 0, 0}}, CB_ERR_ARGUMENT},
        {{.kind = CB_COMMAND_WAIT, .seconds = -1}, CB_ERR_ARGUMENT},
        {{.kind = CB_COMMAND_PLAY}, CB_ERR_ARGUMENT},
        {{.kind = CB_COMMAND_PATROL, .points = points, .point_count = 17}, CB_ERR_ARGUMENT},
        {{.kind = CB_COMMAND_RUN, .name = "dance"}, CB_NOT_FOUND},
        {{.target = bot + 1}, CB_NOT_FOUND},
        {{.platform = 5}, CB_NOT_FOUND},
        {{.kind = CB_COMMAND_PATROL, .points = points, .point_count = 9}, CB_OK},
        {{.kind = CB_COMMAND_PATROL, .points = points, .point_count = 8}, CB_ERR_NO_ROOM},
    };
    cb_bot_command command;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        command = cases[i].command;
        command.struct_size = sizeof command;
        assert_int_equal(cb_bots_command(a.bots, bot, &command, NULL), cases[i].status);
    }
    command.kind = CB_COMMAND_WAIT;
    for (int i = 1; i <= 8; i++) {
        assert_int_equal(cb_bots_command(a.bots, bot, &command, NULL),
                         i < 8 ? CB_OK : CB_ERR_NO_ROOM);
    }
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
        cmocka_unit_test(test_commands_run_in_order),
        cmocka_unit_test(test_a_command_that_cannot_be_done_fails_and_the_next_begins),
        cmocka_unit_test(test_a_command_waits_out_a_jump),
        cmocka_unit_test(test_the_game_may_carry_a_bot_over_a_link),
        cmocka_unit_test(test_a_command_waits_out_a_hit_reaction),
        cmocka_unit_test(test_a_patrol_goes_round_its_points),
        cmocka_unit_test(test_only_an_endless_patrol_gives_way_to_a_noise),
        cmocka_unit_test(test_searches_are_rationed_and_everyone_gets_one),
        cmocka_unit_test(test_repairs_are_rationed_too),
        cmocka_unit_test(test_a_bot_goes_round_what_a_state_puts_in_its_way),
        cmocka_unit_test(test_a_bot_waits_for_zones_that_have_left),
        cmocka_unit_test(test_the_living_and_the_dead_ride_a_truck_that_speeds_and_turns),
        cmocka_unit_test(test_bad_commands_are_refused),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}

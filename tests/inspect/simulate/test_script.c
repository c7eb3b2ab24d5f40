// The scenario file, the scripted player, and traces, in a yard without any system.
#include "base/file.h"
#include "inspect/simulate/still.h"
#include "tests/inspect/simulate/match.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stdio.h>

// A wall from z = 0 to 30 stands across x = 20. A gate shuts the way round it, and so does act 2.
static const char yard[] =
    "{'version': 1, 'states': {'act': ['1', '2']}, 'objects': ["
    " {'type': 'box', 'size': [40, 1, 40], 'position': [20, -0.5, 20]},"
    " {'type': 'box', 'size': [1, 4, 30], 'position': [20, 2, 15]},"
    " {'type': 'box', 'size': [1, 4, 10], 'position': [20, 2, 35], 'when': {'act': ['2']}},"
    " {'type': 'region', 'name': 'gate', 'size': [2, 4, 12], 'position': [20, 1, 35]}]}";

#define SCENARIO(seconds, steps, rest)                                                             \
    "{'version': 1, 'seconds': " #seconds ", 'player': {'position': [10, 0, 10], 'steps': [" steps \
    "]}" rest "}"
#define WALK_ACROSS "{'type': 'walk', 'to': [30, 0, 10], 'speed': 4}"

static int bake_yard(void **state)
{
    scratch_enter(state);
    write_scene("yard.json", yard);
    bake_products("yard.json", "world", "nav,collision");
    return 0;
}

static void begin(match *m, const char *scenario)
{
    cb_error error;
    assert_ok(match_begin(m, "world", scenario, 1, &error), error);
}

static void play_until(match *m, double time_s)
{
    cb_error error;
    while ((double)m->game.ticks < time_s * m->scenario.ticks_per_s) {
        assert_ok(match_step(m, &error), error);
    }
}

TEST(the_player_walks_round_a_wall_at_the_speed_given)
{
    match m;
    begin(&m, SCENARIO(20, WALK_ACROSS, ""));
    const double way_s = 2 * hypot(10, 20.5) / 4;
    play_until(&m, way_s - 0.5);
    assert_true(cb_distance(m.game.player.body.position, (cb_vec3){30, 0, 10}) > 1);
    assert_near(cb_length(m.game.tick.player.velocity), 4, 1e-6);
    play_until(&m, way_s + 1);
    assert_true(cb_distance(m.game.player.body.position, (cb_vec3){30, 0, 10}) < 0.4);
    assert_near(cb_length(m.game.tick.player.velocity), 0, 0);
    match_end(&m);
}

TEST(a_walk_that_is_cut_off_is_reported_and_the_script_goes_on)
{
#define THEN_FLY WALK_ACROSS ", {'type': 'fly', 'to': [5, 9, 5]}"
    static const char *const scenarios[] = {
        SCENARIO(4, THEN_FLY, ", 'states': {'act': '2'}"),
        SCENARIO(4, THEN_FLY,
                 ", 'actions': [{'type': 'state', 'time': 1, 'name': 'act', 'value': '2'}]"),
        SCENARIO(4, THEN_FLY,
                 ", 'actions': [{'type': 'region', 'time': 1, 'name': 'gate', 'open': false}]")};
    for (size_t i = 0; i < CB_COUNT_OF(scenarios); i++) {
        match m;
        begin(&m, scenarios[i]);
        play_until(&m, 4);
        assert_int_equal(match_count(&m, "player_blocked"), 1);
        assert_contains(m.game.warnings.items[0],
                        "match.json:1: player.steps[0]: the player cannot");
        assert_near(cb_distance(m.game.player.body.position, (cb_vec3){5, 9, 5}), 0, 0);
        match_end(&m);
    }
}

TEST(the_camera_turns_at_its_rate_and_keeps_out_of_walls)
{
    match m;
    begin(&m,
          SCENARIO(9, "{'type': 'teleport', 'to': [18, 0, 10]}, {'type': 'look', 'at': [0, 2, 10]}",
                   ", 'camera': {'turn': 30}"));
    play_until(&m, 1);
    assert_near(m.game.tick.forward.x, -0.5, 1e-6);
    play_until(&m, 4);
    assert_near(m.game.tick.forward.x, -1, 1e-9);
    assert_near(m.game.tick.eye.x, 19.5 - 0.2, 0.01);
    match_end(&m);
}

TEST(actions_come_at_their_times_and_dangers_pass)
{
    match m;
    begin(&m, SCENARIO(10, "",
                       ", 'actions': [{'type': 'danger', 'time': 2, 'every': 3, 'seconds': 1}]"));
    const double times_s[] = {1.9, 2.1, 2.9, 3.1, 5.5, 10}, dangers[] = {0, 1, 1, 0, 1, 0};
    for (size_t i = 0; i < CB_COUNT_OF(times_s); i++) {
        play_until(&m, times_s[i]);
        assert_near((double)m.game.dangers.count, dangers[i], 0);
    }
    assert_int_equal(match_count(&m, "danger_raised"), 3);
    match_end(&m);
}

TEST(a_slow_disk_lengthens_the_loading_screen)
{
    match m;
    begin(&m, SCENARIO(1, "", ", 'disk': {'seek': 2000}"));
    assert_true(m.game.loading_s >= 2);
    assert_int_equal(cb_streamer_check_place(m.game.streamer, (cb_vec3){10, 0, 10}), CB_OK);
    match_end(&m);
}

TEST(each_mistake_is_named_with_its_place)
{
    static const char *const mistakes[][2] = {
        {"[]", "bad.json:1: expected a scenario"},
        {"{'wings': 2, 'version': 2}", "version: the scenario is version 2"},
        {"{'version': 1, 'seconds': 5}", "the key \"player\" is missing"},
        {SCENARIO(1e9, "", ""), "seconds: expected a number from 0.001 to 86400"},
        {SCENARIO(1, "", ",\n'camrea': {}"),
         "bad.json:2: camrea: unknown key \"camrea\"; did you mean \"camera\"?"},
        {SCENARIO(1, "", ", 'traffic': {'max': 1.5}"), "traffic.max: expected a whole number"},
        {SCENARIO(1, "", ", 'traffic': {}"), "bad.json:1: traffic: "},
        {SCENARIO(1, "{'type': 'wlak'}", ""),
         "player.steps[0].type: unknown value \"wlak\"; did you mean \"walk\"?"},
        {SCENARIO(1, "{'to': [0, 0, 0]}", ""), "the key \"type\" is missing"},
        {SCENARIO(1, "7", ""), "player.steps[0]: expected an object"},
        {SCENARIO(1, "{'type': 'wait', 'to': [0, 0, 0]}", ""), "a wait takes no \"to\""},
        {SCENARIO(1, "{'type': 'look', 'time': 1}", ""), "move it to \"actions\""},
        {SCENARIO(1, "", ", 'actions': [" WALK_ACROSS "]"), "actions[0]: a walk takes time"},
        {SCENARIO(1, "", ", 'actions': [{'type': 'look'}]"), "the key \"time\" is missing"},
        {SCENARIO(1, "{'type': 'force', 'name': 'a'}", ""), "a force needs a section \"director\""},
        {SCENARIO(1, "{'type': 'chase', 'points': [[0, 0, 0]]}", ""), "two or more points"},
        {SCENARIO(1, "", ", 'states': {'atc': '2'}"),
         "states.atc: unknown state \"atc\"; did you mean \"act\"?"},
        {SCENARIO(1, "{'type': 'state', 'name': 'act', 'value': 'last'}", ""),
         "use one of \"1\", \"2\""},
        {SCENARIO(1, "{'type': 'region', 'name': 'gates', 'open': true}", ""),
         "did you mean \"gate\"?"}};
    for (size_t i = 0; i < CB_COUNT_OF(mistakes); i++) {
        write_scene("bad.json", mistakes[i][0]);
        assert_contains(citybake(2, "simulate", "world", "bad.json")->err, mistakes[i][1]);
    }
    assert_contains(citybake(2, "simulate", "world", "bad.json", "--trace", "./bad.json")->err,
                    "would replace the scenario");
}

TEST(a_trace_gives_back_the_moment_asked_for)
{
    write_scene(
        "run.json",
        SCENARIO(4, "{'type': 'fly', 'to': [10, 0, 50], 'speed': 5}",
                 ", 'actions': [{'type': 'danger', 'time': 1, 'at': [3, 0, 4], 'radius': 6},"
                 " {'type': 'state', 'time': 1, 'name': 'act', 'value': '2'}]"));
    citybake(0, "simulate", "world", "run.json", "--trace", "run.jsonl", "--every", "0.5");
    cb_still still;
    cb_error error;
    assert_ok(cb_still_read("run.jsonl", 2.1, &still, &error), error);
    assert_near(still.time_s, 2, 0);
    assert_near(still.player.z, 10 + 5 * 2, 1e-3);
    assert_string_equal(json_text(still.states, "act"), "2");
    assert_int_equal(still.actors.count, 1);
    assert_near(still.actors.items[0].length_m, 12, 0);
    cb_still_free(&still);

    citybake(0, "render", "world", "-o", "a.png", "--size", "256", "--trace", "run.jsonl", "--time",
             "4");
    assert_contains(
        citybake(2, "render", "world", "-o", "a.png", "--trace", "run.jsonl", "--time", "5")->err,
        "the trace ends at 3.967 s");
    assert_contains(citybake(2, "render", "world", "-o", "a.png", "--trace", "run.json")->err,
                    "run.json:1: not a trace");
    citybake(3, "simulate", "world", "run.json", "--trace", "/dev/full");
}

TEST(a_chain_counts_once_for_all_its_joints)
{
    write_scene("arms.jsonl",
                "{'type': 'header', 'version': 1, 'rate': 30, 'fov': 60, 'aspect': 1, 'kinds': {"
                "'arm': {'shape': 'chain', 'size': 1, 'states': [{'name': 'lurk'}],"
                " 'columns': ['id', 'state', 'x', 'y', 'z', 'yaw']}}}\n"
                "{'type': 'snapshot', 'time': 0, 'states': {}, 'origin': [0, 0, 0],"
                " 'player': [0, 0, 0], 'eye': [0, 2, 0], 'forward': [0, 0, 1], 'actors': {'arm':"
                " [1,0,0,0,0,0, 1,0,9,0,0,0, 1,0,18,0,0,0, 2,0,0,0,9,0, 2,0,0,0,18,0]}}\n");
    cb_still still;
    cb_error error;
    assert_ok(cb_still_read("arms.jsonl", 0, &still, &error), error);
    assert_int_equal(still.actors.count, 5);
    assert_int_equal(still.groups.items[still.actors.items[0].group].count, 2);
    cb_still_free(&still);
}

TEST(a_damaged_trace_is_read_or_refused)
{
    write_scene("run.json", SCENARIO(0.1, "{'type': 'danger'}", ""));
    citybake(0, "simulate", "world", "run.json", "--trace", "run.jsonl");
    cb_writer text = {0};
    cb_error error;
    assert_ok(cb_file_read("run.jsonl", 1 << 20, &text, &error), error);
    for (size_t i = 0; i < text.size; i += 3) {
        text.data[i] ^= 1;
        remove("bad.jsonl");
        write_bytes("bad.jsonl", text.data, text.size);
        text.data[i] ^= 1;
        cb_still still;
        if (cb_still_read("bad.jsonl", 0, &still, &error) != CB_OK) {
            assert_contains(error.message, "bad.jsonl:");
        }
        cb_still_free(&still);
    }
    cb_writer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_walks_round_a_wall_at_the_speed_given),
        cmocka_unit_test(a_walk_that_is_cut_off_is_reported_and_the_script_goes_on),
        cmocka_unit_test(the_camera_turns_at_its_rate_and_keeps_out_of_walls),
        cmocka_unit_test(actions_come_at_their_times_and_dangers_pass),
        cmocka_unit_test(a_slow_disk_lengthens_the_loading_screen),
        cmocka_unit_test(each_mistake_is_named_with_its_place),
        cmocka_unit_test(a_trace_gives_back_the_moment_asked_for),
        cmocka_unit_test(a_chain_counts_once_for_all_its_joints),
        cmocka_unit_test(a_damaged_trace_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, bake_yard, scratch_leave);
}

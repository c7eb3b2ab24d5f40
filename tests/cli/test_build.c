#include "base/clock.h"
#include "base/file.h"
#include "streaming/store.h"
#include "tests/support/command.h"
#include "tests/support/probe.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

#define BUILD "build", "scene.json", "-o", "world", "--only", "nav"

// Two tiles of ground, and what "props.json" holds.
static void write_yard(void)
{
    write_scene("scene.json", "{'version': 1, 'settings': {'tile_size': 16}, 'objects': ["
                              "{'type': 'box', 'position': [16, -0.5, 8], 'size': [24, 1, 8]},"
                              "{'type': 'include', 'file': 'props.json'}]}");
    write_scene("props.json", "{'version': 1, 'objects': []}");
}

static void add_crate(void)
{
    write_scene("props.json", "{'version': 1, 'objects': [{'type': 'box', 'name': 'crate',"
                              " 'position': [24, 1, 8], 'size': [2, 2, 2]}]}");
}

TEST(a_second_build_uses_the_default_cache_and_explains_itself)
{
    write_yard();
    assert_near(json_number(citybake(0, BUILD, "--json")->json, "units.run"), 2, 0);
    add_crate();
    const cJSON *json = citybake(0, BUILD, "--json", "--explain")->json;
    assert_near(json_number(json, "units.cached"), 1, 0);
    assert_near(json_number(json, "zones.written"), 1, 0);
    assert_near(json_number(json, "explain.0.tile.0"), 1, 0);
    assert_contains(json_text(json, "explain.0.reason"), "crate");
    assert_contains(citybake(0, BUILD, "--no-cache", "--explain")->out, "nav (1, 0): there is no");

    assert_near(json_number(citybake(0, "cache", "info", "--json")->json, "files"), 4, 0);
    json = citybake(0, "cache", "prune", "--max-size", "1.5 MiB", "--json")->json;
    assert_near(json_number(json, "removed.files"), 0, 0);
    json = citybake(0, "cache", "prune", "--max-size", "0", "--json")->json;
    assert_near(json_number(json, "removed.files"), 4, 0);
    assert_contains(citybake(2, "cache", "prune", "--max-size", "5 parsecs")->err, "such as");
}

TEST(bad_flags_are_refused_and_write_nothing)
{
    const char *const flags[][2] = {
        {"--shard", "0/2"},         {"--shard", "3/2"},    {"--shard", "1.5/2"},
        {"--area", "1,2,3"},        {"--area", "1,2,1,5"}, {"--up", "x"},
        {"--scale", "0"},           {"-j", "0"},           {"--shard=1/2", "--no-cache"},
        {"--cache=c", "--no-cache"}};
    write_yard();
    for (size_t i = 0; i < CB_COUNT_OF(flags); i++) {
        citybake(2, BUILD, flags[i][0], flags[i][1]);
    }
    assert_int_equal(count_files(".", ""), 2);
}

TEST(an_area_may_be_given_by_either_pair_of_corners)
{
    write_yard();
    const cJSON *json = citybake(0, BUILD, "--area", "10,-3,-5,10", "--json")->json;
    assert_near(json_number(json, "zones.written"), 1, 0);
}

TEST(verify_lists_each_damaged_file)
{
    write_yard();
    citybake(2, "verify", "world");
    citybake(0, BUILD);
    assert_string_equal(json_text(citybake(0, "verify", "world", "--json")->json, "status"),
                        "whole");
    cb_strings zones = {0};
    find_files("world", CB_ZONE_EXTENSION, &zones);
    flip_byte(zones.items[0], 90);
    assert_int_equal(remove(zones.items[1]), 0);
    const char *out = citybake(1, "verify", "world")->out;
    assert_contains(out, zones.items[0]);
    assert_contains(out, zones.items[1]);
    assert_int_equal(remove("world/" CB_TABLE_FILE), 0);
    assert_contains(citybake(1, "verify", "world")->out, CB_TABLE_FILE ": missing");
    cb_strings_free(&zones);
}

TEST(a_trace_has_a_span_for_each_step_and_unit)
{
    write_yard();
    citybake(0, BUILD, "--trace", "trace.json");
    cb_writer text = {0};
    cb_error error;
    assert_ok(cb_file_read("trace.json", INT32_MAX, &text, &error), error);
    cJSON *json = cJSON_Parse((const char *)text.data);
    int steps = 0, units = 0;
    for (const cJSON *event = json_at(json, "traceEvents")->child; event; event = event->next) {
        if (strcmp(json_text(event, "ph"), "X") == 0) {
            assert_true(json_number(event, "ts") >= 0 && json_number(event, "dur") >= 0);
            steps += strcmp(json_text(event, "cat"), "step") == 0;
            units += strcmp(json_text(event, "cat"), "unit") == 0;
        }
    }
    assert_true(steps == 5 && units == 2);
    cJSON_Delete(json);
    cb_writer_free(&text);
}

// Waits for the watcher to have said so many times that it is watching.
static bool settles(int times)
{
    int seen = 0;
    for (const double end_s = cb_clock_seconds() + 60;
         seen < times && cb_clock_seconds() < end_s;) {
        usleep(10000);
        cb_writer log = {0};
        const char *at =
            cb_file_read("log", INT32_MAX, &log, NULL) == CB_OK ? (char *)log.data : "";
        for (seen = 0; (at = strstr(at, "Watching")); at++) {
            seen++;
        }
        cb_writer_free(&log);
    }
    return seen == times;
}

static uint64_t instances_in_world(void)
{
    cb_store store;
    const bool opened = cb_store_open_path("world", &store, NULL) == CB_OK;
    const uint64_t count = opened ? store.table.source.instance_count : 0;
    cb_store_close(&store);
    return count;
}

TEST(watch_builds_on_each_save_and_outlives_a_bad_one)
{
    write_yard();
    const char *const line[] = {CB_TEST_COMMAND, BUILD, "--watch", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "log", O_WRONLY | O_CREAT, 0666);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    pid_t child;
    assert_int_equal(posix_spawn(&child, line[0], &actions, NULL, (char *const *)line, environ), 0);
    posix_spawn_file_actions_destroy(&actions);

    // Nothing is asserted until the watcher has been stopped.
    const bool built = settles(1) && instances_in_world() == 1;
    write_text("props.json", "{ half saved");
    const bool survived = built && settles(2) && instances_in_world() == 1;
    remove("props.json");
    const bool missed = survived && settles(3);
    add_crate();
    const bool rebuilt = missed && settles(4) && instances_in_world() == 2;
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    assert_that(rebuilt, "built %d, survived %d, missed %d", built, survived, missed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_second_build_uses_the_default_cache_and_explains_itself),
        scratch_test(bad_flags_are_refused_and_write_nothing),
        scratch_test(an_area_may_be_given_by_either_pair_of_corners),
        scratch_test(verify_lists_each_damaged_file),
        scratch_test(a_trace_has_a_span_for_each_step_and_unit),
        scratch_test(watch_builds_on_each_save_and_outlives_a_bad_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

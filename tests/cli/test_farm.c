// `citybake build --farm slurm`, with real shards behind a mock Slurm.
#include "tests/builders/farm/mock_slurm.h"
#include "tests/support/command.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define ON_THE_FARM "-o", "world", "--cache", "cache", "--farm", "slurm"

// 140 by 10 m once it is scaled and stood up, and across two tiles.
static void write_strip(const char *path)
{
    write_text(path, "v 5 -5 0\nv 5 -10 0\nv 75 -10 0\nv 75 -5 0\nf 1 2 3 4\n");
}

TEST(test_the_tasks_bake_what_a_local_build_would)
{
#define STRIP "--up", "z", "--scale", "2", "--only", "nav", "--json", "--", "-strip.obj"
    write_strip("-strip.obj");
    const cJSON *json =
        citybake(0, "build", ON_THE_FARM, "--farm-shards", "100", "--explain", STRIP)->json;
    assert_near(json_number(json, "units.run"), 2, 0);
    assert_near(json_number(json, "units.cached"), 0, 0);
    assert_int_equal(cJSON_GetArraySize(json_at(json, "warnings")), 0);
    assert_int_equal(cJSON_GetArraySize(json_at(json, "explain")), 2);
    assert_contains(recorded("sbatch.calls"), "--array=1-2\n");

    // A local build finds the farm's world to be its own, and so does a second use of the farm.
    json = citybake(0, "build", "-o", "world", "--no-cache", STRIP)->json;
    assert_near(json_number(json, "zones.written"), 0, 0);
    json = citybake(0, "build", ON_THE_FARM, STRIP)->json;
    assert_near(json_number(json, "units.run"), 0, 0);
    assert_near(json_number(json, "units.cached"), 2, 0);
    assert_int_equal(count_of(recorded("sbatch.calls"), "--array="), 1);
}

TEST(test_the_tasks_use_the_default_cache)
{
    write_strip("strip.obj");
    setenv("CITYBAKE_CACHE", "from the environment", 1);
    const command_result *result =
        citybake(0, "build", "strip.obj", "--up", "z", "-o", "world", "--farm", "slurm");
    unsetenv("CITYBAKE_CACHE");
    assert_null(strstr(result->err, "baked here"));
    assert_contains(recorded("sbatch.calls"), "\n--cache=from the environment\n");
}

TEST(test_what_the_farm_left_out_is_baked_here_with_a_warning)
{
    write_strip("strip.obj");
    write_text("fate-1-1", "COMPLETED None");
    assert_contains(citybake(0, "build", "strip.obj", "--up", "z", ON_THE_FARM)->err, "baked here");
    citybake(0, "verify", "world");
}

TEST(test_mistakes_are_refused_before_anything_is_submitted)
{
    write_strip("strip.obj");
    write_text("bad.json", "{\"version\": 1, \"objects\": [{\"type\": \"bax\"}]}");
    assert_int_equal(mkfifo("pipe.obj", 0600), 0);
    assert_contains(citybake(2, "build", "bad.json", ON_THE_FARM)->err, "bax");
    assert_contains(citybake(2, "build", "pipe.obj", ON_THE_FARM)->err, "save it to a file");
    citybake(2, "build", "strip.obj", "-o", "bad.json", "--cache", "cache", "--farm", "slurm");
    citybake(2, "build", "strip.obj", ON_THE_FARM, "--shard", "1/2");
    citybake(2, "build", "strip.obj", ON_THE_FARM, "--watch");
    citybake(2, "build", "strip.obj", ON_THE_FARM, "--farm-shards", "1001");
    citybake(2, "build", "strip.obj", "-o", "world", "--farm", "slurm", "--no-cache");
    assert_contains(citybake(2, "build", "strip.obj", "-o", "world", "--farm", "pbs")->err,
                    "slurm");
    assert_contains(citybake(2, "build", "strip.obj", "-o", "world", "--farm-time", "5")->err,
                    "--farm-time needs --farm slurm");
    assert_string_equal(recorded("sbatch.calls"), "");
}

TEST(test_the_command_ends_by_the_signal_that_stopped_it)
{
    write_strip("strip.obj");
    write_text("fate-1-1", "RUNNING None");
    write_text("squeue.hook", "kill -TERM $PPID");
    assert_contains(citybake(128 + SIGTERM, "build", "strip.obj", ON_THE_FARM)->err, "stopped");
    assert_contains(recorded("scancel.calls"), "citybake-");
    assert_int_not_equal(access("world", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        mock_slurm_test(test_the_tasks_bake_what_a_local_build_would),
        mock_slurm_test(test_the_tasks_use_the_default_cache),
        mock_slurm_test(test_what_the_farm_left_out_is_baked_here_with_a_warning),
        mock_slurm_test(test_mistakes_are_refused_before_anything_is_submitted),
        mock_slurm_test(test_the_command_ends_by_the_signal_that_stopped_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

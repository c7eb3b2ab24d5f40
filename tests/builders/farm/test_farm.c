// The farm's decisions, against a mock Slurm and a worker that does as each test says.
#include "builders/farm/farm.h"
#include "tests/builders/farm/mock_slurm.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct outcome {
    cb_status status;
    int stop_signal;
    cb_error error;
    char notices[4096];
    uint64_t done;
} outcome;

static void note_progress(void *user, const char *step, uint64_t done, uint64_t total, double share)
{
    outcome *seen = user;
    assert_near(share, (double)done / (double)total, 1e-9);
    assert_string_equal(step, "farm");
    assert_in_range(done, seen->done, total);
    seen->done = done;
}

static void note(void *user, const char *message)
{
    outcome *seen = user;
    const size_t used = strlen(seen->notices);
    snprintf(seen->notices + used, sizeof seen->notices - used, "%s\n", message);
}

// The worker records its arguments, then runs `act`, in which $shard and $try are set.
static outcome run_farm(cb_farm_def def, const char *act)
{
    static const char *const plain[] = {"city.json", NULL};
    write_text("act", act);
    write_text("worker", "#!/bin/sh\n"
                         "printf '%s\\n' \"$@\" >>worker.calls\n"
                         "shard=$SLURM_ARRAY_TASK_ID try=$SLURM_ARRAY_JOB_ID\n"
                         ". ./act\n"
                         "exit 0\n");
    assert_int_equal(chmod("worker", 0755), 0);
    outcome seen = {0};
    def.program = "./worker";
    def.arguments = def.arguments ? def.arguments : plain;
    def.cache = def.cache ? def.cache : "cache";
    def.progress = note_progress;
    def.notice = note;
    def.user = &seen;
    seen.status = cb_farm_run(&def, &seen.stop_signal, &seen.error);
    return seen;
}

static void assert_cancelled_by_name(void)
{
    char wanted[64];
    const char *name = strstr(recorded("sbatch.calls"), "--job-name=");
    assert_that(name, "the jobs had no name");
    name += strlen("--job-name=");
    snprintf(wanted, sizeof wanted, "--name\n%.*s\n", (int)strcspn(name, "\n"), name);
    assert_string_equal(recorded("scancel.calls"), wanted);
}

TEST(test_each_shard_runs_once_and_nothing_is_left_behind)
{
    const outcome seen = run_farm((cb_farm_def){.shards = 3}, "");
    assert_ok(seen.status, seen.error);
    assert_int_equal(seen.done, 3);
    assert_string_equal(seen.notices, "");
    assert_string_equal(recorded("worker.calls"), "build\n--shard\n1/3\n-j\n3\ncity.json\n"
                                                  "build\n--shard\n2/3\n-j\n3\ncity.json\n"
                                                  "build\n--shard\n3/3\n-j\n3\ncity.json\n");
    assert_int_equal(count_of(recorded("sbatch.calls"), "--array="), 1);
    assert_null(strstr(recorded("sbatch.calls"), "--partition"));
    assert_string_equal(recorded("scancel.calls"), "");
    assert_int_equal(rmdir("cache/farm"), 0);
}

TEST(test_names_and_paths_stay_data)
{
#define AWKWARD "a b'\"$HOME`echo`;*%j\\n\n#SBATCH é"
    static const char *const arguments[] = {"--", AWKWARD, NULL};
    const outcome seen = run_farm((cb_farm_def){.shards = 1,
                                                .threads = 8,
                                                .arguments = arguments,
                                                .cache = "-" AWKWARD,
                                                .partition = "night " AWKWARD,
                                                .account = "--art",
                                                .time_limit = "1:30:00"},
                                  "");
    assert_ok(seen.status, seen.error);
    assert_string_equal(recorded("worker.calls"), "build\n--shard\n1/1\n-j\n8\n--\n" AWKWARD "\n");
    assert_contains(recorded("sbatch.calls"), "\n--partition=night " AWKWARD "\n--account=--art\n"
                                              "--time=1:30:00\n--cpus-per-task=8\n/");
}

TEST(test_only_the_lost_shards_are_tried_again)
{
    write_text("fate-1-5", "NODE_FAIL None");
    write_text("fate-1-7", "CANCELLED None");
    const outcome seen = run_farm((cb_farm_def){.shards = 8}, "case $try-$shard in\n"
                                                              "1-1) kill -9 $$ ;;\n"
                                                              "1-3|2-3) kill -9 $PPID ;;\n"
                                                              "1-4) exit 3 ;;\n"
                                                              "esac\n");
    assert_ok(seen.status, seen.error);
    assert_int_equal(seen.done, 8);
    assert_contains(recorded("sbatch.calls"), "--array=1,3-5,7\n");
    assert_contains(recorded("sbatch.calls"), "--array=3\n");
    assert_int_equal(count_of(seen.notices, "trying shard"), 6);
    assert_contains(seen.notices, "shard 1/8 again: it was ended by signal 9");
    assert_contains(seen.notices, "NODE_FAIL");
}

TEST(test_a_task_that_keeps_failing_is_reported_in_its_own_words)
{
    const outcome seen = run_farm(
        (cb_farm_def){.shards = 2},
        "[ $shard = 2 ] && printf 'bake: 1\\ncitybake: error: disk full\\nbye\\n' && exit 3");
    assert_int_equal(seen.status, CB_ERR_IO);
    assert_contains(seen.error.message, "shard 2/2 failed 3 times: disk full (log: /");
    assert_int_equal(count_of(recorded("worker.calls"), "2/2"), 3);
    assert_cancelled_by_name();

    char log[1024];
    assert_int_equal(sscanf(strstr(seen.error.message, "(log: "), "(log: %1023[^)]", log), 1);
    assert_contains(recorded(log), "bake: 1\n");
}

TEST(test_bad_input_is_not_tried_again_and_cancels_the_rest)
{
    write_text("fate-1-2", "RUNNING None");
    const outcome seen =
        run_farm((cb_farm_def){.shards = 2}, "echo 'citybake: error: tile 3,4: bad' >&2; exit 2");
    assert_int_equal(seen.status, CB_ERR_INPUT);
    assert_contains(seen.error.message, "shard 1/2 failed: tile 3,4: bad");
    assert_int_equal(count_of(recorded("sbatch.calls"), "--array="), 1);
    assert_cancelled_by_name();
}

TEST(test_endings_that_only_slurm_knows_come_with_a_remedy)
{
    static const char *const cases[][2] = {
        {"TIMEOUT TimeLimit", "raise --farm-time"},
        {"OUT_OF_MEMORY OutOfMemory", "SBATCH_MEM_PER_NODE"},
        {"FAILED NonZeroExitCode", "can every node write to the cache?"},
        {"PENDING PartitionTimeLimit", "lower --farm-time"}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        write_text("submitted", "");
        write_text("queue", "");
        write_text("fate-1-1", cases[i][0]);
        write_text("fate-2-1", cases[i][0]);
        write_text("fate-3-1", cases[i][0]);
        const outcome seen = run_farm((cb_farm_def){.shards = 1}, "");
        assert_true(seen.status < CB_OK);
        assert_contains(seen.error.message, cases[i][1]);
    }
}

TEST(test_tasks_that_slurm_has_forgotten_are_judged_by_their_files)
{
    write_text("squeue.hook", "echo 'CLUSTER: main'; exit 0");
    const outcome seen =
        run_farm((cb_farm_def){.shards = 2}, "[ $try-$shard = 1-2 ] && kill -9 $PPID");
    assert_ok(seen.status, seen.error);
    assert_int_equal(count_of(recorded("worker.calls"), "1/2"), 1);
    assert_int_equal(count_of(recorded("worker.calls"), "2/2"), 2);
}

TEST(test_a_long_wait_is_explained_once)
{
    write_text("fate-1-1", "PENDING PartitionDown");
    write_text("fate-1-2", "PENDING Priority");
    write_text("squeue.hook", "((call == 3)) && sed -i 's/PENDING.*/COMPLETED None/' queue");
    const outcome seen = run_farm((cb_farm_def){.shards = 2}, "");
    assert_ok(seen.status, seen.error);
    assert_int_equal(count_of(seen.notices, "\n"), 1);
    assert_contains(seen.notices, "PartitionDown");
}

TEST(test_a_held_task_is_explained_and_not_tried_again)
{
    write_text("fate-1-1", "RESV_DEL_HOLD ReservationDeleted");
    write_text("fate-1-2", "SUSPENDED None");
    write_text("squeue.hook", "((call == 2)) && sed -i 's/ [A-Z].*/ COMPLETED None/' queue");
    const outcome seen = run_farm((cb_farm_def){.shards = 2}, "");
    assert_ok(seen.status, seen.error);
    assert_contains(seen.notices, "RESV_DEL_HOLD");
    assert_contains(seen.notices, "SUSPENDED");
    assert_int_equal(count_of(recorded("sbatch.calls"), "--array="), 1);
}

TEST(test_pending_tasks_that_share_a_line_are_all_seen)
{
    write_text("sbatch.hook", "echo 1; exit 0");
    write_text("squeue.hook", "[[ $SLURM_BITSTR_LEN == 0 && $* != *--array* ]] || exit 1\n"
                              "state=COMPLETED; ((call == 1)) && state=PENDING\n"
                              "printf \"1 %s $state None\\n\" 1-13:12 2-5,7,9-12 6 8 N/A; exit 0");
    const outcome seen = run_farm((cb_farm_def){.shards = 13}, "");
    assert_ok(seen.status, seen.error);
    assert_int_equal(count_of(recorded("sbatch.calls"), "--array="), 1);
}

TEST(test_a_short_outage_of_squeue_costs_nothing)
{
    write_text("squeue.hook", "((call < 3)) && exit 1");
    const outcome seen = run_farm((cb_farm_def){.shards = 1, .patience_s = 300}, "");
    assert_ok(seen.status, seen.error);
    assert_int_equal(count_of(recorded("worker.calls"), "1/1"), 1);
}

TEST(test_a_lasting_outage_says_how_to_cancel)
{
    write_text("squeue.hook", "echo 'no controller' >&2; exit 1");
    write_text("scancel.hook", "exit 1");
    const outcome seen = run_farm((cb_farm_def){.shards = 1, .patience_s = 0.2}, "");
    assert_int_equal(seen.status, CB_ERR_IO);
    assert_string_equal(seen.error.message, "squeue failed: no controller");
    assert_contains(seen.notices, "run `scancel --name citybake-");
}

TEST(test_a_refusal_by_sbatch_is_passed_on)
{
    write_text("sbatch.hook", "printf 'invalid partition\\nnot submitted\\n' >&2; exit 1");
    outcome seen = run_farm((cb_farm_def){.shards = 1}, "");
    assert_int_equal(seen.status, CB_ERR_IO);
    assert_string_equal(seen.error.message, "sbatch failed: invalid partition not submitted");
    assert_cancelled_by_name(); // sbatch can time out after the job has been accepted.

    write_text("sbatch.hook", "echo '12 jobs are ahead of you'; exit 0");
    seen = run_farm((cb_farm_def){.shards = 1}, "");
    assert_contains(seen.error.message, "no job id");

    setenv("PATH", "no-such-folder", 1);
    seen = run_farm((cb_farm_def){.shards = 1}, "");
    assert_int_equal(seen.status, CB_ERR_IO);
    assert_contains(seen.error.message, "sbatch is not on the PATH");
}

TEST(test_the_users_own_filters_cannot_hide_our_jobs)
{
    setenv("SQUEUE_PARTITION", "other", 1);
    setenv("SBATCH_WAIT", "1", 1);
    setenv("SBATCH_QOS", "night", 1);
    write_text("sbatch.hook", "echo \"$SQUEUE_PARTITION$SBATCH_WAIT$SBATCH_QOS\" >seen");
    const outcome seen = run_farm((cb_farm_def){.shards = 1}, "");
    assert_ok(seen.status, seen.error);
    assert_string_equal(recorded("seen"), "night\n");
}

TEST(test_a_signal_cancels_the_jobs_even_while_they_are_being_submitted)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < CB_COUNT_OF(signals); i++) {
        char hook[32];
        snprintf(hook, sizeof hook, "kill -%d $PPID", signals[i]);
        write_text("sbatch.hook", i % 2 ? "" : hook);
        write_text("squeue.hook", i % 2 ? hook : "");
        write_text("sbatch.calls", "");
        write_text("scancel.calls", "");
        write_text("submitted", "");
        write_text("fate-1-1", "RUNNING None");
        signal(signals[i], SIG_DFL);
        const outcome seen = run_farm((cb_farm_def){.shards = 1}, "");
        assert_int_equal(seen.status, CB_ERR_IO);
        assert_int_equal(seen.stop_signal, signals[i]);
        assert_cancelled_by_name();
        assert_true(signal(signals[i], SIG_DFL) == SIG_DFL);
    }
}

TEST(test_nohup_is_respected)
{
    signal(SIGHUP, SIG_IGN);
    write_text("sbatch.hook", "kill -HUP $PPID");
    const outcome seen = run_farm((cb_farm_def){.shards = 1}, "");
    assert_ok(seen.status, seen.error);
}

TEST(test_the_default_shard_count_follows_the_work)
{
    assert_int_equal(cb_farm_shard_count(1), 1);
    assert_int_equal(cb_farm_shard_count(17), 3);
    assert_int_equal(cb_farm_shard_count(1000000), 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        mock_slurm_test(test_each_shard_runs_once_and_nothing_is_left_behind),
        mock_slurm_test(test_names_and_paths_stay_data),
        mock_slurm_test(test_only_the_lost_shards_are_tried_again),
        mock_slurm_test(test_a_task_that_keeps_failing_is_reported_in_its_own_words),
        mock_slurm_test(test_bad_input_is_not_tried_again_and_cancels_the_rest),
        mock_slurm_test(test_endings_that_only_slurm_knows_come_with_a_remedy),
        mock_slurm_test(test_tasks_that_slurm_has_forgotten_are_judged_by_their_files),
        mock_slurm_test(test_a_long_wait_is_explained_once),
        mock_slurm_test(test_pending_tasks_that_share_a_line_are_all_seen),
        mock_slurm_test(test_a_held_task_is_explained_and_not_tried_again),
        mock_slurm_test(test_a_short_outage_of_squeue_costs_nothing),
        mock_slurm_test(test_a_lasting_outage_says_how_to_cancel),
        mock_slurm_test(test_a_refusal_by_sbatch_is_passed_on),
        mock_slurm_test(test_the_users_own_filters_cannot_hide_our_jobs),
        mock_slurm_test(test_a_signal_cancels_the_jobs_even_while_they_are_being_submitted),
        mock_slurm_test(test_nohup_is_respected),
        mock_slurm_test(test_the_default_shard_count_follows_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

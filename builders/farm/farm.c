#include "builders/farm/farm.h"

#include "base/clock.h"
#include "base/maths.h"
#include "builders/farm/process.h"
#include "builders/farm/slurm.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 2, EXIT_SIGNALLED = 128 };

typedef struct shard_state {
    uint64_t job; // The array that holds its present try, or zero while it awaits one.
    uint32_t tries;
    bool done;
} shard_state;

typedef struct farm_state {
    const cb_farm_def *def;
    cb_slurm_run run;
    shard_state shards[CB_FARM_MAX_SHARDS + 1]; // Counted from 1, as Slurm is told.
    uint32_t done;
    bool keep_logs;
    cb_strings told; // The reasons for waiting that have been reported.
} farm_state;

uint32_t cb_farm_shard_count(uint64_t units)
{
    // Each task loads the whole scene and waits its turn, which a handful of units does not repay.
    const uint64_t units_per_shard = 8, most = 64;
    return (uint32_t)CB_MIN((units + units_per_shard - 1) / units_per_shard, most);
}

static cb_status submit_waiting(farm_state *farm, cb_error *error)
{
    uint32_t waiting[CB_FARM_MAX_SHARDS];
    size_t count = 0;
    for (uint32_t shard = 1; shard <= farm->def->shards; shard++) {
        if (farm->shards[shard].job == 0) {
            waiting[count++] = shard;
        }
    }
    uint64_t job = 0;
    if (count > 0) {
        CB_TRY(cb_slurm_submit(farm->def, &farm->run, waiting, count, &job, error));
    }
    for (size_t i = 0; i < count; i++) {
        farm->shards[waiting[i]].job = job;
        farm->shards[waiting[i]].tries++;
    }
    return CB_OK;
}

static void explain_failure(const char *state, const cb_task_result *result, cb_error *cause)
{
    if (strcmp(state, "TIMEOUT") == 0) {
        cb_error_set(cause, "it reached its time limit; raise --farm-time or --farm-shards");
    } else if (strcmp(state, "OUT_OF_MEMORY") == 0) {
        cb_error_set(cause, "it ran out of memory; ask for more with SBATCH_MEM_PER_NODE");
    } else if (result->exit_code > EXIT_SIGNALLED) {
        cb_error_set(cause, "it was ended by signal %d", result->exit_code - EXIT_SIGNALLED);
    } else if (result->exit_code > 0 && result->last_words[0]) {
        cb_error_set(cause, "%s", result->last_words);
    } else if (result->exit_code > 0) {
        cb_error_set(cause, "it exited with code %d", result->exit_code);
    } else if (!result->logged && strcmp(state, "FAILED") == 0) {
        cb_error_set(cause, "it could not write its log; can every node write to the cache?");
    } else {
        cb_error_set(cause, "it did not finish (Slurm's state: %s)%s%s", state,
                     result->last_words[0] ? "; its log ends: " : "", result->last_words);
    }
}

// Marks an ended task's shard as done, or as awaiting another try, or fails the build.
static cb_status settle(farm_state *farm, uint32_t shard, const char *state, cb_error *error)
{
    const cb_farm_def *def = farm->def;
    shard_state *it = &farm->shards[shard];
    cb_task_result result;
    cb_run_result(&farm->run, it->job, shard, &result);
    if (result.exit_code == 0 || strcmp(state, "COMPLETED") == 0) {
        it->done = true;
        farm->done++;
        return CB_OK;
    }

    cb_error cause;
    explain_failure(state, &result, &cause);
    const bool bad_input = result.exit_code == EXIT_BAD_INPUT; // It would only fail again.
    if (!bad_input && it->tries < CB_FARM_TRIES) {
        cb_error_prefix(&cause, "trying shard %" PRIu32 "/%" PRIu32 " again", shard, def->shards);
        def->notice(def->user, cause.message);
        it->job = 0;
        return CB_OK;
    }
    char times[24] = "";
    if (it->tries > 1) {
        snprintf(times, sizeof times, " %" PRIu32 " times", it->tries);
    }
    farm->keep_logs = result.logged;
    return CB_FAIL(error, bad_input ? CB_ERR_INPUT : CB_ERR_IO,
                   "shard %" PRIu32 "/%" PRIu32 " failed%s: %s%s%s%s", shard, def->shards, times,
                   cause.message, result.logged ? " (log: " : "", result.logged ? result.log : "",
                   result.logged ? ")" : "");
}

// Waiting for a turn is ordinary. Any other reason may last all night, so the user hears of it.
static cb_status check_wait(farm_state *farm, const char *reason, cb_error *error)
{
    const char *partition = farm->def->partition;
    if (strcmp(reason, "PartitionTimeLimit") == 0 && !(partition && strchr(partition, ','))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the tasks can never start, because their time limit is above the "
                       "partition's; lower --farm-time");
    }
    if (!reason[0] || strcmp(reason, "None") == 0 || strcmp(reason, "Priority") == 0 ||
        strcmp(reason, "Resources") == 0) {
        return CB_OK;
    }
    for (size_t i = 0; i < farm->told.count; i++) {
        if (strcmp(farm->told.items[i], reason) == 0) {
            return CB_OK;
        }
    }
    cb_error notice;
    cb_error_set(&notice, "tasks of %s are waiting; Slurm's reason is %s", farm->run.name, reason);
    farm->def->notice(farm->def->user, notice.message);
    return cb_strings_add(&farm->told, "%s", reason) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status review(farm_state *farm, const cb_slurm_tasks *tasks, cb_error *error)
{
    const cb_slurm_task *listed[CB_FARM_MAX_SHARDS + 1] = {0};
    for (size_t i = 0; i < tasks->count; i++) {
        const cb_slurm_task *task = &tasks->items[i];
        if (task->shard <= farm->def->shards && task->job == farm->shards[task->shard].job) {
            listed[task->shard] = task;
        }
    }
    for (uint32_t shard = 1; shard <= farm->def->shards; shard++) {
        const cb_slurm_task *task = listed[shard];
        if (farm->shards[shard].done) {
            continue;
        }
        if (!task || cb_slurm_has_ended(task)) {
            CB_TRY(settle(farm, shard, task ? task->state : "no longer listed", error));
        } else if (strcmp(task->state, "PENDING") == 0) {
            CB_TRY(check_wait(farm, task->reason, error));
        } else if (cb_slurm_is_held(task)) {
            CB_TRY(check_wait(farm, task->state, error));
        }
    }
    return CB_OK;
}

// A controller that is busy or restarting fails squeue for a while, and the tasks run on.
static cb_status poll_queue(farm_state *farm, double *answered_s, cb_error *error)
{
    cb_slurm_tasks tasks = {0};
    cb_status status = cb_slurm_list(&farm->run, &tasks, error);
    if (status == CB_OK) {
        *answered_s = cb_clock_seconds();
        status = review(farm, &tasks, error);
    } else if (cb_clock_seconds() - *answered_s < farm->def->patience_s) {
        status = CB_OK;
    }
    free(tasks.items);
    return status;
}

static cb_status supervise(farm_state *farm, cb_error *error)
{
    const cb_farm_def *def = farm->def;
    const double began_s = cb_clock_seconds();
    double answered_s = began_s;
    def->progress(def->user, "farm", 0, def->shards, 0);
    while (farm->done < def->shards && !cb_stop_signal()) {
        CB_TRY(submit_waiting(farm, error));
        // A short build is not kept waiting, and a long one does not pester the controller.
        cb_pause(fmin(0.05 + (cb_clock_seconds() - began_s) / 10, 10));
        if (!cb_stop_signal()) {
            CB_TRY(poll_queue(farm, &answered_s, error));
            def->progress(def->user, "farm", farm->done, def->shards,
                          (double)farm->done / def->shards);
        }
    }
    return CB_OK;
}

static void cancel(const farm_state *farm)
{
    cb_error trouble;
    // Where no submission is known to have worked, a failure here adds nothing to sbatch's own.
    if (cb_slurm_cancel(&farm->run, &trouble) != CB_OK && farm->shards[1].tries > 0) {
        cb_error_prefix(&trouble, "jobs may be left; run `scancel --name %s`", farm->run.name);
        farm->def->notice(farm->def->user, trouble.message);
    }
}

cb_status cb_farm_run(const cb_farm_def *def, int *stop_signal, cb_error *error)
{
    *stop_signal = 0;
    if (def->shards < 1 || def->shards > CB_FARM_MAX_SHARDS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a farm takes 1 to %d shards", CB_FARM_MAX_SHARDS);
    }
    farm_state farm = {.def = def};
    cb_signals_defer();
    cb_status status = cb_run_begin(def, &farm.run, error);
    if (status == CB_OK) {
        status = supervise(&farm, error);
        if (farm.done < def->shards) {
            cancel(&farm);
        }
    }
    cb_run_end(&farm.run, farm.keep_logs);
    cb_strings_free(&farm.told);
    cb_signals_restore();

    *stop_signal = cb_stop_signal();
    if (*stop_signal) {
        return CB_FAIL(error, CB_ERR_IO,
                       "stopped after %" PRIu32 " of %" PRIu32
                       " shards; the next build resumes from the cache",
                       farm.done, def->shards);
    }
    return status;
}

#include "builders/farm/slurm.h"

#include "base/maths.h"
#include "builders/farm/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// A user's own defaults that would hide our jobs from us, or make a command wait. The other SBATCH_
// variables get through, which is how to ask for memory or a QOS.
static const char *const hidden[] = {
    "SQUEUE_", "SCANCEL_", "SBATCH_WAIT=", "SBATCH_CLUSTERS=", "SLURM_BITSTR_LEN=", NULL};

// Otherwise squeue cuts a list of indices at 64 bytes.
static const char whole_lists[] = "SLURM_BITSTR_LEN=0";

static cb_status call(const char *const *words, cb_writer *output, cb_error *error)
{
    const cb_status status = cb_process_run(words, hidden, whole_lists, output, error);
    if (status == CB_ERR_NO_FILE) {
        return CB_FAIL(error, CB_ERR_IO,
                       "%s is not on the PATH; build on a machine that can submit to Slurm, or "
                       "leave out --farm",
                       words[0]);
    }
    return status;
}

// "--array=1-3,7".
static bool add_array(cb_strings *words, const uint32_t *shards, size_t count)
{
    cb_writer text = {0};
    cb_writer_format(&text, "--array=");
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && shards[last + 1] == shards[last] + 1) {
            last++;
        }
        cb_writer_format(&text, "%s%" PRIu32, first ? "," : "", shards[first]);
        if (last > first) {
            cb_writer_format(&text, "-%" PRIu32, shards[last]);
        }
    }
    const bool added = !text.failed && cb_strings_add(words, "%s", (char *)text.data);
    cb_writer_free(&text);
    return added;
}

static bool add_option(cb_strings *words, const char *option, const char *value)
{
    return !value || cb_strings_add(words, "%s=%s", option, value);
}

static bool add_all(cb_strings *words, const char *const *more, size_t count)
{
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = cb_strings_add(words, "%s", more[i]);
    }
    return added;
}

// "123" or "123;cluster", on a line of its own: some sites print a banner first.
static cb_status read_job(char *output, uint64_t *job, cb_error *error)
{
    char *rest = NULL;
    for (char *line = strtok_r(output, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *end;
        *job = strtoull(line, &end, 10);
        if (*job > 0 && (*end == '\0' || *end == ';')) {
            return CB_OK;
        }
    }
    return CB_FAIL(error, CB_ERR_IO, "sbatch printed no job id, but \"%s\"", output);
}

cb_status cb_slurm_submit(const cb_farm_def *def, const cb_slurm_run *run, const uint32_t *shards,
                          size_t count, uint64_t *job, cb_error *error)
{
    // Slurm must not requeue, or a task could run both for it and for our own retry.
    static const char *const fixed[] = {"sbatch",     "--parsable",         "--no-requeue",
                                        "--ntasks=1", "--output=/dev/null", "--error=/dev/null"};
    cb_strings words = {0};
    const bool listed =
        add_all(&words, fixed, CB_COUNT_OF(fixed)) && add_array(&words, shards, count) &&
        add_option(&words, "--job-name", run->name) &&
        add_option(&words, "--partition", def->partition) &&
        add_option(&words, "--account", def->account) &&
        add_option(&words, "--time", def->time_limit) &&
        (!def->threads || cb_strings_add(&words, "--cpus-per-task=%" PRIu32, def->threads)) &&
        add_all(&words, (const char *const *)run->command.items, run->command.count) &&
        CB_PUSH(words, NULL);
    cb_writer output = {0};
    cb_status status =
        listed ? call((const char *const *)words.items, &output, error) : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        status = read_job((char *)output.data, job, error);
    }
    cb_writer_free(&output);
    cb_strings_free(&words);
    return status;
}

// One task for each index in a list such as "4", "1-3,7" or "2-20:6". Returns false if memory ran
// out.
static bool add_tasks(cb_slurm_tasks *tasks, cb_slurm_task task, char *indices)
{
    for (char *at = indices; *at >= '0' && *at <= '9'; at += *at == ',') {
        const uint64_t first = strtoull(at, &at, 10);
        const uint64_t last = *at == '-' ? strtoull(at + 1, &at, 10) : first;
        const uint64_t step = *at == ':' ? strtoull(at + 1, &at, 10) : 1;
        for (uint64_t index = first; index <= CB_MIN(last, CB_FARM_MAX_SHARDS);
             index += CB_CLAMP(step, 1, CB_FARM_MAX_SHARDS)) {
            task.shard = (uint32_t)index;
            if (!CB_PUSH(*tasks, task)) {
                return false;
            }
        }
    }
    return true;
}

// Tasks that have not started share a line. --array would give each its own, but in Slurm 22.05 it
// loses the last of them if they are many and evenly spaced, such as 2-64:2.
cb_status cb_slurm_list(const cb_slurm_run *run, cb_slurm_tasks *tasks, cb_error *error)
{
    const char *const words[] = {"squeue",  "--noheader",           "--all",
                                 "--me",    "--states=all",         "--name",
                                 run->name, "--format=%F %K %T %r", NULL};
    cb_writer output = {0};
    cb_status status = call(words, &output, error);
    char *rest = NULL;
    char *line = status == CB_OK ? strtok_r((char *)output.data, "\n", &rest) : NULL;
    for (; line && status == CB_OK; line = strtok_r(NULL, "\n", &rest)) {
        cb_slurm_task task = {0};
        char indices[4096]; // Enough to spell out every shard.
        const int fields = sscanf(line, "%" SCNu64 " %4095s %31s %95[^\n]", &task.job, indices,
                                  task.state, task.reason);
        if (fields >= 3 && !add_tasks(tasks, task, indices)) {
            status = CB_FAIL_MEMORY(error);
        }
    }
    cb_writer_free(&output);
    return status;
}

cb_status cb_slurm_cancel(const cb_slurm_run *run, cb_error *error)
{
    const char *const words[] = {"scancel", "--name", run->name, NULL};
    cb_writer output = {0};
    const cb_status status = call(words, &output, error);
    cb_writer_free(&output);
    return status;
}

static bool is_among(const char *state, const char *const *states)
{
    while (*states && strcmp(state, *states) != 0) {
        states++;
    }
    return *states != NULL;
}

bool cb_slurm_has_ended(const cb_slurm_task *task)
{
    static const char *const endings[] = {"COMPLETED",     "FAILED",    "CANCELLED", "TIMEOUT",
                                          "NODE_FAIL",     "PREEMPTED", "BOOT_FAIL", "DEADLINE",
                                          "OUT_OF_MEMORY", NULL};
    return is_among(task->state, endings);
}

bool cb_slurm_is_held(const cb_slurm_task *task)
{
    static const char *const holds[] = {"RESV_DEL_HOLD", "REQUEUE_HOLD", "SPECIAL_EXIT",
                                        "STOPPED",       "SUSPENDED",    NULL};
    return is_among(task->state, holds);
}

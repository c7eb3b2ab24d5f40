#include "builders/farm/run.h"

#include "base/file.h"
#include "base/random.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LOG_BYTES = 64 << 20 };

// The text never varies: all that a user wrote arrives as arguments. The script opens its own log,
// because Slurm reads % and \ in an --output path as patterns, and in no one way across versions.
// It passes SIGTERM on, because Slurm without cgroups loses a process whose parent ends first.
static const char script[] =
    "#!/bin/sh\n"
    "folder=$1 directory=$2 shards=$3 threads=$4 program=$5\n"
    "shift 5\n"
    "task=$folder/shard-$SLURM_ARRAY_TASK_ID-job-$SLURM_ARRAY_JOB_ID\n"
    "exec >\"$task.log\" 2>&1\n"
    "[ \"$threads\" = 0 ] && threads=${SLURM_CPUS_ON_NODE:-1}\n"
    "cd \"$directory\" || exit\n"
    "trap 'kill $!; exit 143' TERM\n"
    "\"$program\" build --shard \"$SLURM_ARRAY_TASK_ID/$shards\" -j \"$threads\" \"$@\" &\n"
    "wait $!\n"
    "code=$?\n"
    "echo $code >\"$task.exit\"\n"
    "exit $code\n";

static void choose_name(cb_slurm_run *run)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t time = (uint64_t)now.tv_sec << 30 | (uint64_t)now.tv_nsec;
    const uint64_t mixed = cb_scramble(time ^ cb_scramble((uint64_t)getpid()));
    snprintf(run->name, sizeof run->name, "citybake-%012" PRIx64, mixed >> 16);
}

static bool list_command(const cb_farm_def *def, const char *directory, cb_slurm_run *run)
{
    cb_strings *words = &run->command;
    bool listed = cb_strings_add(words, "%s/task.sh", run->folder) &&
                  cb_strings_add(words, "%s", run->folder) &&
                  cb_strings_add(words, "%s", directory) &&
                  cb_strings_add(words, "%" PRIu32, def->shards) &&
                  cb_strings_add(words, "%" PRIu32, def->threads) &&
                  cb_strings_add(words, "%s", def->program);
    for (const char *const *word = def->arguments; listed && *word; word++) {
        listed = cb_strings_add(words, "%s", *word);
    }
    return listed;
}

cb_status cb_run_begin(const cb_farm_def *def, cb_slurm_run *run, cb_error *error)
{
    *run = (cb_slurm_run){0};
    choose_name(run);
    char directory[4096];
    if (!getcwd(directory, sizeof directory)) {
        return cb_file_failure(".", "find the working directory", error);
    }
    run->folder = def->cache[0] == '/'
                      ? cb_format("%s/farm/%s", def->cache, run->name)
                      : cb_format("%s/%s/farm/%s", directory, def->cache, run->name);
    if (!run->folder || !list_command(def, directory, run)) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_folder_make(run->folder, error));
    const cb_bytes text = {(const uint8_t *)script, sizeof script - 1};
    return cb_file_write(run->command.items[0], text, false, error);
}

static void find_last_words(char *log, cb_task_result *result)
{
    static const char mark[] = "citybake: error: ";
    const char *words = "";
    char *rest = NULL;
    for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        words = line;
        if (strncmp(line, mark, sizeof mark - 1) == 0) {
            words += sizeof mark - 1;
            break;
        }
    }
    snprintf(result->last_words, sizeof result->last_words, "%s", words);
}

void cb_run_result(const cb_slurm_run *run, uint64_t job, uint32_t shard, cb_task_result *result)
{
    *result = (cb_task_result){.exit_code = -1};
    char task[sizeof result->log - 8], path[sizeof result->log];
    snprintf(task, sizeof task, "%s/shard-%" PRIu32 "-job-%" PRIu64, run->folder, shard, job);
    snprintf(path, sizeof path, "%s.exit", task);
    snprintf(result->log, sizeof result->log, "%s.log", task);

    cb_writer text = {0};
    if (cb_file_read(path, 16, &text, NULL) == CB_OK && text.size > 0) {
        result->exit_code = (int)strtol((char *)text.data, NULL, 10);
    }
    cb_writer_free(&text);
    result->logged = cb_file_read(result->log, MAX_LOG_BYTES, &text, NULL) == CB_OK;
    if (result->logged) {
        find_last_words((char *)text.data, result);
    }
    cb_writer_free(&text);
}

// What cannot be removed is only litter, so failures are ignored.
static void remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
        closedir(folder);
        rmdir(path);
    }
}

void cb_run_end(cb_slurm_run *run, bool keep_logs)
{
    if (run->folder && !keep_logs) {
        remove_folder(run->folder);
    }
    free(run->folder);
    cb_strings_free(&run->command);
    *run = (cb_slurm_run){0};
}

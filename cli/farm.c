#include "cli/farm.h"

#include "base/file.h"
#include "builders/farm/build.h"
#include "cli/print.h"
#include "cli/usage/arguments.h"

#include <signal.h>
#include <string.h>

static const double squeue_patience_s = 300;

static bool is_farm_flag(const cb_flag *flag)
{
    return strncmp(flag->name, "farm", 4) == 0;
}

cb_status cb_farm_flags_check(const cb_arguments *arguments, cb_error *error)
{
    const char *farm = cb_flag_text(arguments, "farm", NULL);
    if (farm && strcmp(farm, "slurm") != 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--farm takes slurm, not \"%s\"; for another scheduler, use --shard", farm);
    }
    for (size_t i = 0; !farm && i < arguments->given.count; i++) {
        const cb_flag *flag = arguments->given.items[i].flag;
        if (is_farm_flag(flag)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s needs --farm slurm", flag->name);
        }
    }
    return CB_OK;
}

// Tasks get every flag as it was typed, but for those that concern this process alone.
static bool reaches_tasks(const cb_flag *flag)
{
    static const char *const ours[] = {"cache", "explain", "jobs", "json", "trace"};
    for (size_t i = 0; i < CB_COUNT_OF(ours); i++) {
        if (strcmp(flag->name, ours[i]) == 0) {
            return false;
        }
    }
    return !is_farm_flag(flag);
}

static bool list_task_arguments(const cb_arguments *arguments, const cb_build_def *def,
                                cb_strings *words)
{
    bool listed = cb_strings_add(words, "--cache=%s", def->cache ? def->cache : "");
    for (size_t i = 0; listed && i < arguments->given.count; i++) {
        const cb_given_flag given = arguments->given.items[i];
        const char *equals = given.flag->kind == CB_FLAG_SWITCH ? "" : "=";
        listed = !reaches_tasks(given.flag) ||
                 cb_strings_add(words, "--%s%s%s", given.flag->name, equals, given.text);
    }
    return listed && cb_strings_add(words, "--") && cb_strings_add(words, "%s", def->input) &&
           CB_PUSH(*words, NULL);
}

static void print_notice(void *progress, const char *message)
{
    cb_progress_end(progress);
    cb_print_warning(message);
}

cb_status cb_farm_flags_build(const cb_arguments *arguments, const cb_build_def *def,
                              cb_progress *progress, cb_build_report *report, cb_error *error)
{
    char *program = realpath("/proc/self/exe", NULL);
    if (!program) {
        cb_file_failure("/proc/self/exe", "find this program for the nodes to run", error);
        return CB_ERR_IO;
    }
    cb_strings words = {0};
    const bool listed = list_task_arguments(arguments, def, &words);
    const cb_farm_def farm = {.program = program,
                              .arguments = (const char *const *)words.items,
                              .cache = def->cache,
                              .shards = (uint32_t)cb_flag_integer(arguments, "farm-shards", 0),
                              .threads = (uint32_t)cb_flag_integer(arguments, "farm-threads", 0),
                              .partition = cb_flag_text(arguments, "farm-partition", NULL),
                              .account = cb_flag_text(arguments, "farm-account", NULL),
                              .time_limit = cb_flag_text(arguments, "farm-time", NULL),
                              .patience_s = squeue_patience_s,
                              .progress = cb_progress_report,
                              .notice = print_notice,
                              .user = progress};
    int stop_signal = 0;
    const cb_status status =
        listed ? cb_farm_build(def, farm, report, &stop_signal, error) : CB_FAIL_MEMORY(error);
    cb_strings_free(&words);
    free(program);
    if (stop_signal) {
        cb_progress_end(progress);
        cb_print_line(stderr, "citybake: %s", error->message);
        raise(stop_signal); // A shell stops its script only if we end by the signal.
    }
    return status;
}

#include "builders/pipeline/cache.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/emit.h"
#include "cli/print.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define DEFAULT_MAX_SIZE "10G"
#define DAY_S 86400.0

#define CACHE_FLAG                                                                                 \
    {                                                                                              \
        .name = "cache", .kind = CB_FLAG_TEXT, .value = "DIR",                                     \
        .help = "The cache's folder. Default: $CITYBAKE_CACHE, or ~/.cache/citybake."              \
    }

static cb_status choose_folder(const cb_arguments *arguments, char **folder, cb_error *error)
{
    if (!cb_flag_given(arguments, "cache")) {
        return cb_cache_default_folder(folder, error);
    }
    *folder = cb_format("%s", cb_flag_text(arguments, "cache", ""));
    return *folder ? CB_OK : CB_FAIL_MEMORY(error);
}

// Zero if the suffix is not a unit.
static double bytes_in_unit(const char *suffix)
{
    static const char prefixes[] = "KMGT";
    if (!*suffix || strcasecmp(suffix, "B") == 0) {
        return 1;
    }
    for (size_t i = 0; prefixes[i]; i++) {
        if (strncasecmp(suffix, &prefixes[i], 1) != 0) {
            continue;
        }
        if (!suffix[1] || strcasecmp(suffix + 1, "B") == 0) {
            return pow(1000, (double)i + 1);
        }
        return strcasecmp(suffix + 1, "iB") == 0 ? pow(1024, (double)i + 1) : 0;
    }
    return 0;
}

static cb_status read_size(const char *text, uint64_t *bytes, cb_error *error)
{
    char digits[32];
    const size_t length = strspn(text, "0123456789.");
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    const double unit = bytes_in_unit(text + length + strspn(text + length, " "));
    double number;
    if (unit == 0 || !cb_parse_numbers(digits, ',', &number, 1)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--max-size takes a size such as 500M or 20G, not \"%s\"", text);
    }
    *bytes = (uint64_t)fmin(number * unit, 1e18);
    return CB_OK;
}

static void emit_usage(cb_emitter *out, cb_cache_usage usage)
{
    cb_emit_count(out, "files", usage.files);
    cb_emit_count(out, "bytes", usage.bytes);
}

// `removed` may be NULL.
static void show(const cb_arguments *arguments, const char *folder, cb_cache_usage usage,
                 const cb_cache_usage *removed)
{
    if (!cb_flag_given(arguments, "json")) {
        if (removed) {
            cb_print_line(stdout, "Removed %s (files: %s)", cb_spell_bytes(removed->bytes).text,
                          cb_spell_count(removed->files).text);
        }
        cb_print_line(stdout, "%s holds %s (files: %s)", folder, cb_spell_bytes(usage.bytes).text,
                      cb_spell_count(usage.files).text);
        return;
    }
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "folder", folder);
    emit_usage(&out, usage);
    if (removed) {
        cb_emit_object(&out, "removed");
        emit_usage(&out, *removed);
        cb_emit_end(&out);
    }
    cb_emit_end(&out);
}

static cb_status run_info(const cb_arguments *arguments, cb_error *error)
{
    char *folder = NULL;
    CB_TRY(choose_folder(arguments, &folder, error));
    cb_cache_usage usage;
    const cb_status status = cb_cache_measure(folder, &usage, error);
    if (status == CB_OK) {
        show(arguments, folder, usage, NULL);
    }
    free(folder);
    return status;
}

static cb_status run_prune(const cb_arguments *arguments, cb_error *error)
{
    uint64_t max_bytes = UINT64_MAX;
    if (cb_flag_given(arguments, "max-size") || !cb_flag_given(arguments, "max-age")) {
        CB_TRY(read_size(cb_flag_text(arguments, "max-size", DEFAULT_MAX_SIZE), &max_bytes, error));
    }
    const double max_age_s = cb_flag_number(arguments, "max-age", INFINITY) * DAY_S;
    char *folder = NULL;
    CB_TRY(choose_folder(arguments, &folder, error));
    cb_cache_usage removed, kept;
    const cb_status status = cb_cache_prune(folder, max_bytes, max_age_s, &removed, &kept, error);
    if (status == CB_OK) {
        show(arguments, folder, kept, &removed);
    }
    free(folder);
    return status;
}

const cb_command cb_command_cache_info = {
    .name = "cache info",
    .summary = "Show where the build cache is, and its size",
    .flags = {CACHE_FLAG},
    .examples = {"citybake cache info", "citybake cache info --cache /shared/cache"},
    .run = run_info,
};

const cb_command cb_command_cache_prune = {
    .name = "cache prune",
    .summary = "Shrink the build cache",
    .details = "Removes the entries that were used longest ago. It is safe while builds are "
               "running, and touches no file that is not the cache's own. With neither limit, it "
               "keeps " DEFAULT_MAX_SIZE ".",
    .flags = {CACHE_FLAG,
              {.name = "max-size",
               .kind = CB_FLAG_TEXT,
               .value = "SIZE",
               .help = "Keep at most this much, such as 500M or 20G; 0 empties the cache."},
              {.name = "max-age",
               .kind = CB_FLAG_NUMBER,
               .value = "DAYS",
               .help = "Keep only what a build has used within this time.",
               .most = 100000}},
    .examples = {"citybake cache prune --max-size 20G", "citybake cache prune --max-age 14"},
    .run = run_prune,
};

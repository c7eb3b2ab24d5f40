#include "cli/reports/build.h"
#include "base/clock.h"
#include "builders/pipeline/cache.h"
#include "builders/pipeline/watch.h"
#include "cli/command.h"
#include "cli/farm.h"
#include "cli/print.h"
#include "cli/progress.h"

#include <strings.h>

enum { MAX_THREADS = 1024, MAX_SHARDS = 100000 };

static cb_status refuse_together(const cb_arguments *arguments, const char *one, const char *other,
                                 cb_error *error)
{
    if (cb_flag_given(arguments, one) && cb_flag_given(arguments, other)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s and --%s do not go together; leave one out",
                       one, other);
    }
    return CB_OK;
}

static cb_status read_mesh_options(const cb_arguments *arguments, cb_scene_options *options,
                                   cb_error *error)
{
    const char *up = cb_flag_text(arguments, "up", "y");
    options->z_up = strcasecmp(up, "z") == 0;
    if (!options->z_up && strcasecmp(up, "y") != 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--up takes y or z, not \"%s\"", up);
    }
    options->scale = cb_flag_number(arguments, "scale", 0);
    if (cb_flag_given(arguments, "scale") && options->scale <= 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--scale takes a number above zero, such as 0.01 for centimetres");
    }
    return CB_OK;
}

static cb_status read_shard(const char *text, cb_build_def *def, cb_error *error)
{
    double numbers[2];
    if (!cb_parse_numbers(text, '/', numbers, 2) || numbers[0] != floor(numbers[0]) ||
        numbers[1] != floor(numbers[1]) || numbers[0] < 1 || numbers[0] > numbers[1] ||
        numbers[1] > MAX_SHARDS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--shard takes I/N, such as 2/8, with I from 1 to N and N at most %d, not "
                       "\"%s\"",
                       MAX_SHARDS, text);
    }
    def->shard = (uint32_t)numbers[0];
    def->shard_count = (uint32_t)numbers[1];
    return CB_OK;
}

static cb_status read_area(const char *text, cb_area *area, cb_error *error)
{
    double at[4];
    if (!cb_parse_numbers(text, ',', at, 4) || at[0] == at[2] || at[1] == at[3]) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--area takes two opposite corners of a rectangle as X0,Z0,X1,Z1, such as "
                       "0,0,512,256, not \"%s\"",
                       text);
    }
    *area =
        (cb_area){fmin(at[0], at[2]), fmin(at[1], at[3]), fmax(at[0], at[2]), fmax(at[1], at[3])};
    return CB_OK;
}

static cb_status read_disk(const char *text, cb_disk *disk, cb_error *error)
{
    *disk = strcasecmp(text, cb_disk_names[CB_DISK_SSD]) == 0 ? CB_DISK_SSD : CB_DISK_HDD;
    if (strcasecmp(text, cb_disk_names[*disk]) != 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--disk takes hdd or ssd, not \"%s\"", text);
    }
    return CB_OK;
}

static cb_status read_quality(const char *text, cb_light_quality *quality, cb_error *error)
{
    *quality = strcasecmp(text, cb_light_quality_names[CB_LIGHT_FINAL]) == 0 ? CB_LIGHT_FINAL
                                                                             : CB_LIGHT_QUICK;
    if (strcasecmp(text, cb_light_quality_names[*quality]) != 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--light-quality takes quick or final, not \"%s\"",
                       text);
    }
    return CB_OK;
}

// What a cb_build_def points to.
typedef struct choices {
    cb_area area;
    cb_disk disk;
    cb_light_quality quality;
} choices;

static cb_status read_def(const cb_arguments *arguments, cb_build_def *def, choices *chosen,
                          cb_error *error)
{
    CB_TRY(refuse_together(arguments, "cache", "no-cache", error));
    CB_TRY(refuse_together(arguments, "shard", "no-cache", error));
    CB_TRY(refuse_together(arguments, "shard", "watch", error));
    CB_TRY(refuse_together(arguments, "farm", "no-cache", error));
    CB_TRY(refuse_together(arguments, "farm", "shard", error));
    CB_TRY(refuse_together(arguments, "farm", "watch", error));
    CB_TRY(cb_farm_flags_check(arguments, error));
    *def = (cb_build_def){.input = cb_operand(arguments, 0),
                          .output = cb_flag_text(arguments, "output", NULL),
                          .only = cb_flag_text(arguments, "only", NULL),
                          .cache = cb_flag_text(arguments, "cache", NULL),
                          .trace = cb_flag_text(arguments, "trace", NULL),
                          .explain = cb_flag_given(arguments, "explain"),
                          .threads = (int)cb_flag_integer(arguments, "jobs", 0)};
    if (cb_flag_given(arguments, "shard")) {
        CB_TRY(read_shard(cb_flag_text(arguments, "shard", ""), def, error));
    }
    if (cb_flag_given(arguments, "area")) {
        CB_TRY(read_area(cb_flag_text(arguments, "area", ""), &chosen->area, error));
        def->area = &chosen->area;
    }
    if (cb_flag_given(arguments, "disk")) {
        CB_TRY(read_disk(cb_flag_text(arguments, "disk", ""), &chosen->disk, error));
        def->disk = &chosen->disk;
    }
    if (cb_flag_given(arguments, "light-quality")) {
        CB_TRY(read_quality(cb_flag_text(arguments, "light-quality", ""), &chosen->quality, error));
        def->scene.light_quality = &chosen->quality;
    }
    return read_mesh_options(arguments, &def->scene, error);
}

static cb_status build_and_tell(const cb_arguments *arguments, cb_build_def def,
                                cb_build_report *report, cb_error *error)
{
    const double began_s = cb_clock_seconds();
    cb_progress progress = cb_progress_begin();
    def.progress = cb_progress_report;
    def.progress_user = &progress;
    const cb_status status = cb_flag_given(arguments, "farm")
                                 ? cb_farm_flags_build(arguments, &def, &progress, report, error)
                                 : cb_build(&def, report, error);
    cb_progress_end(&progress);
    for (size_t i = 0; i < report->warnings.count; i++) {
        cb_print_warning(report->warnings.items[i]);
    }
    CB_TRY(status);
    (cb_flag_given(arguments, "json") ? cb_build_report_emit : cb_build_report_print)(
        &def, report, cb_clock_seconds() - began_s);
    return cb_print_flush(error);
}

static cb_status build_once(const cb_arguments *arguments, const cb_build_def *def, cb_error *error)
{
    cb_build_report report = {0};
    const cb_status status = build_and_tell(arguments, *def, &report, error);
    cb_build_report_free(&report);
    return status;
}

// Ends only by a signal, or on a failure that no edit to an input could mend.
static cb_status build_on_every_save(const cb_arguments *arguments, const cb_build_def *def,
                                     cb_error *error)
{
    for (;;) {
        cb_build_report report = {0};
        const int64_t began_ns = cb_watch_begin();
        const cb_status status = build_and_tell(arguments, *def, &report, error);
        if (report.files.count == 0 || ferror(stdout)) {
            cb_build_report_free(&report);
            return status;
        }
        if (status != CB_OK) {
            cb_print_line(stderr, "citybake: error: %s", error->message);
        }
        cb_print_line(stderr, "Watching for changes (files: %s); Ctrl-C stops",
                      cb_spell_count(report.files.count).text);
        cb_watch_wait(&report.files, began_ns);
        cb_build_report_free(&report);
    }
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_build_def def;
    choices chosen;
    CB_TRY(read_def(arguments, &def, &chosen, error));
    char *default_cache = NULL;
    if (!def.cache && !cb_flag_given(arguments, "no-cache")) {
        const cb_status found = cb_cache_default_folder(&default_cache, error);
        if (found != CB_OK && (def.shard_count > 0 || cb_flag_given(arguments, "farm"))) {
            return found;
        }
        if (found != CB_OK) {
            cb_print_warning(error->message);
        }
        def.cache = default_cache;
    }
    const cb_status status = cb_flag_given(arguments, "watch")
                                 ? build_on_every_save(arguments, &def, error)
                                 : build_once(arguments, &def, error);
    free(default_cache);
    return status;
}

const cb_command cb_command_build = {
    .name = "build",
    .operands = {"INPUT"},
    .summary = "Bake a scene or a mesh into a world",
    .details = "INPUT is a scene, or a mesh (OBJ, glTF, GLB, FBX, PLY or STL) to bake with the "
               "default settings. Only the tiles whose inputs changed are baked again. The new "
               "world replaces the old one at a stroke, and a build that fails or is killed leaves "
               "the old one whole.",
    .flags = {{"output", 'o', CB_FLAG_TEXT, "WORLD", "The folder to write the world to.",
               .required = true},
              {"only", 0, CB_FLAG_TEXT, "LIST", .help = "Build only these products, such as nav."},
              {"area", 0, CB_FLAG_TEXT, "X0,Z0,X1,Z1",
               .help = "Make a world of only the tiles that overlap this rectangle."},
              {"disk", 0, CB_FLAG_TEXT, "hdd|ssd",
               .help = "The disk to lay zones out for. Default: settings.disk, or hdd."},
              {"light-quality", 0, CB_FLAG_TEXT, "quick|final",
               .help = "Default: settings.light_quality, or quick."},
              {"up", 0, CB_FLAG_TEXT, "y|z",
               .help = "The axis that points up in a bare mesh. Default: y."},
              {"scale", 0, CB_FLAG_NUMBER, "S",
               .help = "Metres in a unit of a bare mesh. Default: 1."},
              {"jobs", 'j', CB_FLAG_INTEGER, "N", "Threads to use. Default: every core.",
               .least = 1, .most = MAX_THREADS},
              {"cache", 0, CB_FLAG_TEXT, "DIR",
               .help = "The cache's folder. Default: $CITYBAKE_CACHE, or ~/.cache/citybake."},
              {"no-cache", .help = "Bake every tile, and keep nothing for next time."},
              {"shard", 0, CB_FLAG_TEXT, "I/N",
               .help = "Bake share I of N into the cache, and write no world."},
              {"farm", 0, CB_FLAG_TEXT, "slurm",
               .help = "Bake as a Slurm job array; the nodes must share the cache."},
              {"farm-partition", 0, CB_FLAG_TEXT, "NAME", .help = "The farm's partition."},
              {"farm-account", 0, CB_FLAG_TEXT, "NAME", .help = "The account to charge."},
              {"farm-time", 0, CB_FLAG_TEXT, "LIMIT",
               .help = "Each task's time limit, such as 1:30:00."},
              {"farm-threads", 0, CB_FLAG_INTEGER, "N", "Processors to ask for each task.",
               .least = 1, .most = MAX_THREADS},
              {"farm-shards", 0, CB_FLAG_INTEGER, "N",
               "Tasks in the array. Default: to suit the work.", .least = 1,
               .most = CB_FARM_MAX_SHARDS},
              {"explain", .help = "Say which input made each unit run."},
              {"watch", .help = "Keep running, and build again whenever an input is saved."},
              {"trace", 0, CB_FLAG_TEXT, "FILE", .help = "Write a timeline that Perfetto opens."}},
    .examples = {"citybake build city/city.json -o world",
                 "citybake build survey.obj -o world --up z --scale 0.3048",
                 "citybake build city/city.json -o world --cache /shared/cache --shard 2/8",
                 "citybake build city/city.json -o world --cache /shared/cache --farm slurm"},
    .run = run,
};

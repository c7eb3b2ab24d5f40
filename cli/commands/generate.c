#include "base/file.h"
#include "cli/command.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "fixtures/city.h"

#include <math.h>
#include <string.h>

static cb_status read_size(const char *text, cb_city_def *def, cb_error *error)
{
    double tiles[2];
    if (!cb_parse_numbers(text, strchr(text, 'X') ? 'X' : 'x', tiles, 2) ||
        tiles[0] != floor(tiles[0]) || tiles[1] != floor(tiles[1])) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--tiles takes two whole numbers, such as 4x4, not \"%s\"", text);
    }
    // Sizes too large for an int are just as far out of range when clamped.
    def->tiles_x = (int)fmax(0, fmin(tiles[0], CB_CITY_MAX_SIDE + 1));
    def->tiles_z = (int)fmax(0, fmin(tiles[1], CB_CITY_MAX_SIDE + 1));
    return CB_OK;
}

static void emit_report(const char *scene, const cb_city_report *report)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "scene", scene);
    cb_emit_object(&out, "counts");
    for (cb_city_feature feature = 0; feature < CB_CITY_FEATURE_COUNT; feature++) {
        cb_emit_count(&out, cb_city_feature_name(feature, true), report->counts[feature]);
    }
    cb_emit_end(&out);
    cb_emit_object(&out, "files");
    cb_emit_count(&out, "written", report->files_written);
    cb_emit_count(&out, "unchanged", report->files_unchanged);
    cb_emit_count(&out, "removed", report->files_removed);
    cb_emit_end(&out);
    cb_emit_array(&out, "warnings");
    for (size_t i = 0; i < report->warnings.count; i++) {
        cb_emit_text(&out, NULL, report->warnings.items[i]);
    }
    cb_emit_end(&out);
    cb_emit_array(&out, "landmarks");
    for (size_t i = 0; i < report->landmarks.count; i++) {
        const cb_city_landmark *landmark = &report->landmarks.items[i];
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "kind", cb_city_feature_name(landmark->feature, false));
        cb_emit_text(&out, "name", landmark->name);
        cb_emit_point(&out, "position", landmark->position);
        cb_emit_end(&out);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_feature(const cb_city_report *report, cb_city_feature feature)
{
    const size_t count = report->counts[feature];
    const char *name = cb_city_feature_name(feature, count != 1);
    for (size_t i = 0; i < report->landmarks.count; i++) {
        const cb_vec3 at = report->landmarks.items[i].position;
        if (report->landmarks.items[i].feature == feature) {
            cb_print_line(stdout, "%11s %-12s %s at %s,%s,%s", cb_spell_count(count).text, name,
                          count == 1 ? "is" : "one is", cb_spell_metres(at.x).text,
                          cb_spell_metres(at.y).text, cb_spell_metres(at.z).text);
            return;
        }
    }
    cb_print_line(stdout, "%11s %s", cb_spell_count(count).text, name);
}

static void print_report(const char *scene, const cb_city_report *report)
{
    cb_print_line(stdout, "Generated %s (files: %s written, %s unchanged, %s removed)", scene,
                  cb_spell_count(report->files_written).text,
                  cb_spell_count(report->files_unchanged).text,
                  cb_spell_count(report->files_removed).text);
    for (cb_city_feature feature = 0; feature < CB_CITY_FEATURE_COUNT; feature++) {
        print_feature(report, feature);
    }
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_city_def def = {.seed = cb_flag_integer(arguments, "seed", 1)};
    CB_TRY(read_size(cb_flag_text(arguments, "tiles", "4x4"), &def, error));
    const char *folder = cb_flag_text(arguments, "output", "");
    char *scene = cb_format("%s%scity.json", folder, *cb_path_name(folder) ? "/" : "");
    if (!scene) {
        return CB_FAIL_MEMORY(error);
    }
    cb_city_report report;
    const cb_status status = cb_city_generate(&def, folder, &report, error);
    for (size_t i = 0; i < report.warnings.count; i++) {
        cb_print_warning(report.warnings.items[i]);
    }
    if (status == CB_OK) {
        (cb_flag_given(arguments, "json") ? emit_report : print_report)(scene, &report);
    }
    cb_city_report_free(&report);
    free(scene);
    return status;
}

const cb_command cb_command_generate = {
    .name = "generate",
    .summary = "Write a seeded island city, as a scene to bake",
    .details =
        "Writes DIR/city.json, a file per block, prefabs, meshes and textures. The same size "
        "and seed give the same bytes. Put hand edits in DIR/edits.json, which generating "
        "again leaves alone.",
    .flags = {{.name = "output",
               .letter = 'o',
               .kind = CB_FLAG_TEXT,
               .value = "DIR",
               .help = "The folder to write to.",
               .required = true},
              {.name = "tiles",
               .kind = CB_FLAG_TEXT,
               .value = "WxD",
               .help = "Its size along X and Z, in tiles of 128 m. Default: 4x4."},
              {.name = "seed",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "Which city of that size. Default: 1."}},
    .examples = {"citybake generate -o city", "citybake generate -o island --tiles 14x50 --seed 7"},
    .run = run,
};

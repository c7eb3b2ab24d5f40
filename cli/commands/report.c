#include "inspect/report/report.h"
#include "base/file.h"
#include "cli/checking.h"
#include "cli/emit.h"
#include "cli/print.h"

static void tell(const cb_arguments *arguments, const cb_report_def *def, size_t bytes)
{
    const char *path = cb_flag_text(arguments, "output", NULL);
    uint64_t counts[CB_SEVERITY_ERROR + 1] = {0};
    for (size_t i = 0; i < def->results->findings.count; i++) {
        const cb_finding *finding = &def->results->findings.items[i];
        counts[finding->severity] += !finding->is_accepted;
    }
    if (cb_flag_given(arguments, "json")) {
        cb_emitter out = {0};
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "file", path);
        cb_emit_count(&out, "bytes", bytes);
        cb_emit_bool(&out, "passed", !def->fails);
        cb_emit_count(&out, "errors", counts[CB_SEVERITY_ERROR]);
        cb_emit_count(&out, "warnings", counts[CB_SEVERITY_WARNING]);
        cb_emit_end(&out);
        return;
    }
    const char *age = def->baseline ? "new " : "";
    cb_print_line(stdout, "Wrote %s (%s). The check %s (%serrors: %s, %swarnings: %s)", path,
                  cb_spell_bytes(bytes).text, def->fails ? "failed" : "passed", age,
                  cb_spell_count(counts[CB_SEVERITY_ERROR]).text, age,
                  cb_spell_count(counts[CB_SEVERITY_WARNING]).text);
}

static cb_status write_page(const cb_arguments *arguments, cb_report_def def, cb_error *error)
{
    cb_store store;
    CB_TRY(cb_store_open_path(cb_operand(arguments, 0), &store, error));
    def.store = &store;
    cb_writer page = {0};
    cb_status status = cb_report_write(&def, &page, error);
    if (status == CB_OK) {
        const char *path = cb_flag_text(arguments, "output", NULL);
        status = cb_file_write(path, cb_writer_bytes(&page), false, error);
    }
    if (status == CB_OK) {
        tell(arguments, &def, page.size);
    }
    cb_writer_free(&page);
    cb_store_close(&store);
    return status;
}

// In the one setting that was asked for, if any.
static cb_status compare(const cb_arguments *arguments, const char *old_path, cb_diff *diff,
                         cb_error *error)
{
    cb_strings states = {0};
    bool kept = true;
    const char *text;
    for (size_t i = 0; kept && (text = cb_flag_text_at(arguments, "state", i)); i++) {
        kept = cb_strings_add(&states, "%s", text);
    }
    const cb_diff_options options = {(const char *const *)states.items, states.count, NULL};
    const cb_status status =
        kept ? cb_diff_worlds(old_path, cb_operand(arguments, 0), &options, diff, error)
             : CB_FAIL_MEMORY(error);
    cb_strings_free(&states);
    return status;
}

static cb_status report(const cb_arguments *arguments, cb_check_results *results, cb_diff *diff,
                        cb_error *error)
{
    const char *old_path = cb_flag_text(arguments, "since", NULL);
    const bool is_strict = cb_flag_given(arguments, "strict");
    CB_TRY(cb_check_as_asked(arguments, results, error));
    CB_TRY(old_path ? compare(arguments, old_path, diff, error) : CB_OK);
    const cb_report_def def = {.agent = cb_flag_text(arguments, "agent", NULL),
                               .results = results,
                               .fails = cb_check_fails(results, is_strict),
                               .is_strict = is_strict,
                               .baseline = cb_flag_text(arguments, "baseline", NULL),
                               .old_path = old_path,
                               .diff = old_path ? diff : NULL};
    CB_TRY(write_page(arguments, def, error));
    return def.fails ? CB_ANSWER_NO : CB_OK;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_check_results results = {0};
    cb_diff diff = {0};
    const cb_status status = report(arguments, &results, &diff, error);
    cb_diff_free(&diff);
    cb_check_results_free(&results);
    return status;
}

const cb_command cb_command_report = {
    .name = "report",
    .operands = {"WORLD"},
    .summary = "Write one HTML page of findings, changes and a map",
    .details = "Checks the world as `check` does, and writes a page that works offline: the "
               "findings, what changed since an older world, a map with heat layers for each "
               "state, and the largest assets. Exits as `check` would, and writes the page either "
               "way.",
    .flags = {{"output", 'o', CB_FLAG_TEXT, "FILE", "The HTML file to write.", .required = true},
              {.name = "since",
               .kind = CB_FLAG_TEXT,
               .value = "OLD",
               .help = "An older world to compare with, as `diff` does."},
              {.name = "agent",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "Whose navmesh the map shows. Default: the first that walks."},
              CB_CHECK_FLAGS},
    .examples = {"citybake report world -o report.html",
                 "citybake report world -o report.html --since last-night --baseline known.json"},
    .run = run,
};

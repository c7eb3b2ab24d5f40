#include "cli/reports/check.h"
#include "cli/checking.h"
#include "inspect/check/baseline.h"
#include "inspect/check/junit.h"

static cb_status check(const cb_arguments *arguments, cb_check_results *results, cb_error *error)
{
    const char *written = cb_flag_text(arguments, "write-baseline", NULL);
    const char *junit = cb_flag_text(arguments, "junit", NULL);
    const bool is_strict = cb_flag_given(arguments, "strict");
    if (written && (cb_flag_given(arguments, "state") || cb_flag_given(arguments, "zone") ||
                    cb_flag_given(arguments, "only") || cb_flag_given(arguments, "baseline"))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--write-baseline records all that a whole check finds, so it takes no "
                       "--state, --zone, --only or --baseline");
    }
    CB_TRY(cb_check_as_asked(arguments, results, error));
    CB_TRY(written ? cb_baseline_write(written, results, error) : CB_OK);
    CB_TRY(written ? cb_baseline_apply(written, results, error) : CB_OK);
    CB_TRY(junit ? cb_junit_write(junit, results, is_strict, error) : CB_OK);
    if (cb_flag_given(arguments, "json")) {
        cb_check_emit(results, is_strict);
    } else {
        cb_check_print(results, is_strict, cb_flag_given(arguments, "all"));
    }
    return cb_check_fails(results, is_strict) ? CB_ANSWER_NO : CB_OK;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_check_results results = {0};
    const cb_status status = check(arguments, &results, error);
    cb_check_results_free(&results);
    return status;
}

const cb_command cb_command_check = {
    .name = "check",
    .operands = {"WORLD"},
    .summary = "Find what is broken in a world, in every state",
    .details = "Looks at every variant of each tile, at each state changed alone, and at the "
               "combinations that the scene lists, or with --state or --zone at that one setting. "
               "Each finding has a place, its states, a line of the scene and a command that shows "
               "it. Exits 1 if there is an error that the baseline does not accept.",
    .flags = {{.name = "write-baseline",
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "Write every finding to a baseline, and so accept them all."},
              {.name = "junit",
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "Also write the results as JUnit XML."},
              {.name = "all",
               .help = "Print every finding, accepted or not. Default: 20 new ones of each kind."},
              CB_CHECK_FLAGS},
    .examples = {"citybake check world", "citybake check world --write-baseline known.json",
                 "citybake check world --baseline known.json --junit night.xml"},
    .run = run,
};

#include "inspect/check/finding.h"

#include "inspect/check/settings.h"

static void free_finding(cb_finding *finding)
{
    free(finding->subject);
    free(finding->message);
    cb_strings_free(&finding->states);
    free(finding->holds);
    free(finding->asset);
    free(finding->source);
    free(finding->command);
}

void cb_check_results_free(cb_check_results *results)
{
    for (size_t i = 0; i < results->findings.count; i++) {
        free_finding(&results->findings.items[i]);
    }
    for (size_t i = 0; i < results->coverage.count; i++) {
        free(results->coverage.items[i].text);
    }
    if (results->store) {
        cb_store_close(results->store);
    }
    free(results->store);
    free(results->findings.items);
    free(results->coverage.items);
    cb_settings_free(&results->settings);
    cb_strings_free(&results->gone);
    *results = (cb_check_results){0};
}

bool cb_finding_fails(const cb_finding *finding, bool is_strict)
{
    return !finding->is_accepted && (is_strict || finding->severity == CB_SEVERITY_ERROR);
}

bool cb_check_fails(const cb_check_results *results, bool is_strict)
{
    bool fails = false;
    for (size_t i = 0; i < results->findings.count; i++) {
        fails |= cb_finding_fails(&results->findings.items[i], is_strict);
    }
    return fails;
}

const char *cb_severity_name(cb_severity severity)
{
    return severity == CB_SEVERITY_ERROR ? "error" : "warning";
}

void cb_finding_write_states(const cb_finding *finding, cb_writer *text)
{
    enum { MOST_SPELLED = 6 };
    const size_t count = finding->states.count;
    cb_writer_format(text, "%s", count == 0 ? "every state checked" : "");
    for (size_t i = 0; i < CB_MIN(count, MOST_SPELLED); i++) {
        cb_writer_format(text, "%s%s", i > 0 ? ", or " : "", finding->states.items[i]);
    }
    if (count > MOST_SPELLED) {
        cb_writer_format(text, ", or %zu more", count - MOST_SPELLED);
    }
}

#include "inspect/check/log.h"

#include "inspect/check/settings.h"
#include "inspect/check/shell.h"

#include <string.h>

static char *spell_command(const cb_checker *checker, const cb_sighting *sighting, size_t setting)
{
    const cb_finding_log *log = checker->log;
    cb_writer line = {0};
    cb_writer_format(&line, "citybake %s", sighting->command ? sighting->command : "check");
    char *folder = cb_format("%s%s", log->path[0] == '-' ? "./" : "", log->path);
    cb_shell_word(&line, folder ? folder : "");
    line.failed |= !folder;
    free(folder);
    if (!sighting->command) {
        cb_shell_flag(&line, "--only", log->kind);
    } else if (sighting->arguments && sighting->arguments[0]) {
        cb_writer_format(&line, " %s", sighting->arguments);
    }
    if (!sighting->is_stateless) {
        cb_setting_write_flags(&checker->store->table.states, checker->settings[setting].values,
                               &line);
    }
    if (line.failed) {
        cb_writer_free(&line);
    }
    return (char *)line.data;
}

static bool replace(char **text, const char *with)
{
    free(*text);
    *text = cb_format("%s", with ? with : "");
    return *text != NULL;
}

static bool take_words(const cb_checker *checker, const cb_sighting *sighting, size_t setting,
                       cb_finding *finding)
{
    finding->has_place = sighting->has_place || sighting->is_known_by_place;
    finding->is_known_by_place = sighting->is_known_by_place;
    finding->at = sighting->at;
    free(finding->command);
    finding->command = spell_command(checker, sighting, setting);
    return finding->command && replace(&finding->subject, sighting->subject) &&
           replace(&finding->message, sighting->message) &&
           replace(&finding->asset, sighting->asset) && replace(&finding->source, sighting->source);
}

static void keep_earliest(void *user, uint32_t number)
{
    uint32_t *earliest = user;
    *earliest = CB_MIN(*earliest, number);
}

// The finding that a sighting belongs to, which may be new. NULL if memory ran out.
static cb_finding *enter(cb_checker *checker, const cb_sighting *sighting, size_t setting)
{
    cb_finding_log *log = checker->log;
    const cb_identity identity = {log->kind, sighting->subject, sighting->is_known_by_place,
                                  sighting->at};
    uint32_t number = CB_NO_INDEX;
    cb_identity_visit(&log->index, identity, keep_earliest, &number);
    if (number == CB_NO_INDEX) {
        number = (uint32_t)log->results->findings.count;
        if (!cb_identity_add(&log->index, identity) ||
            !CB_PUSH(log->results->findings, (cb_finding){.kind = log->kind})) {
            return NULL;
        }
        log->results->findings.items[number].holds = calloc(checker->setting_count, 1);
    }
    cb_finding *finding = &log->results->findings.items[number];
    if (!finding->holds || (!memchr(finding->holds, 1, setting + 1) &&
                            !take_words(checker, sighting, setting, finding))) {
        return NULL;
    }
    finding->severity = CB_MAX(finding->severity, sighting->severity);
    finding->holds[setting] = 1;
    return finding;
}

cb_status cb_checker_report(cb_checker *checker, const cb_sighting *sighting, size_t setting,
                            cb_error *error)
{
    return enter(checker, sighting, setting) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_checker_report_when(cb_checker *checker, const cb_sighting *sighting, uint32_t when,
                                 cb_error *error)
{
    const size_t first = cb_checker_first_setting(checker, when);
    if (first == checker->setting_count) {
        return CB_OK;
    }
    cb_finding *finding = enter(checker, sighting, first);
    for (size_t i = first; finding && i < checker->setting_count; i++) {
        finding->holds[i] |=
            cb_when_holds(&checker->store->table.states, when, checker->settings[i].values);
    }
    return finding ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_finding_log_finish(cb_finding_log *log, cb_error *error)
{
    cb_check_results *results = log->results;
    const size_t count = results->findings.count;
    for (size_t i = 0; i < count; i++) {
        cb_finding *finding = &results->findings.items[i];
        if (!cb_settings_describe(&results->store->table.states, &results->settings, finding->holds,
                                  &finding->states)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    cb_finding *sorted = cb_allocate(NULL, count, sizeof *sorted);
    if (!sorted) {
        return CB_FAIL_MEMORY(error);
    }
    size_t filled = 0;
    for (int severity = CB_SEVERITY_ERROR; severity >= CB_SEVERITY_WARNING; severity--) {
        for (size_t i = 0; i < count; i++) {
            if ((int)results->findings.items[i].severity == severity) {
                sorted[filled++] = results->findings.items[i];
            }
        }
    }
    free(results->findings.items);
    results->findings.items = sorted;
    results->findings.capacity = count;
    return CB_OK;
}

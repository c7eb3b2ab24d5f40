#include "cli/reports/check.h"

#include "cli/emit.h"
#include "cli/print.h"

#include <string.h>

enum { MOST_OF_A_KIND = 20 };

static const char *const reason_names[CB_SETTING_REASONS] = {"base", "alone", "listed", "variant"};

typedef struct tally {
    size_t errors, warnings, accepted; // The first two are not accepted.
} tally;

static tally count_findings(const cb_check_results *results)
{
    tally counts = {0};
    for (size_t i = 0; i < results->findings.count; i++) {
        const cb_finding *finding = &results->findings.items[i];
        counts.accepted += finding->is_accepted;
        counts.errors += !finding->is_accepted && finding->severity == CB_SEVERITY_ERROR;
        counts.warnings += !finding->is_accepted && finding->severity == CB_SEVERITY_WARNING;
    }
    return counts;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void print_finding(const cb_finding *finding)
{
    cb_writer states = {0};
    cb_finding_write_states(finding, &states);
    cb_print_line(stdout, "%s [%s]: %s",
                  finding->is_accepted ? "accepted" : cb_severity_name(finding->severity),
                  finding->kind, finding->message);
    cb_print_line(stdout, "  In     %s", states.failed ? "?" : (const char *)states.data);
    if (finding->has_place) {
        cb_print_line(stdout, "  At     %s", cb_spell_point(finding->at).text);
    }
    if (finding->asset[0]) {
        cb_print_line(stdout, "  Asset  %s", finding->asset);
    }
    if (finding->source[0]) {
        cb_print_line(stdout, "  Scene  %s", finding->source);
    }
    cb_print_line(stdout, "  Run    %s", finding->command);
    putchar('\n');
    cb_writer_free(&states);
}

static void print_findings(const cb_check_results *results, bool all)
{
    const cb_finding *findings = results->findings.items;
    size_t in_run = 0;
    for (size_t i = 0; i < results->findings.count; i++) {
        const cb_finding *finding = &findings[i];
        if (all || (!finding->is_accepted && ++in_run <= MOST_OF_A_KIND)) {
            print_finding(finding);
        }
        if (i + 1 == results->findings.count || finding[1].severity != finding->severity ||
            strcmp(finding[1].kind, finding->kind) != 0) {
            if (in_run > MOST_OF_A_KIND) {
                printf("%s [%s]: %s more, which --all shows.\n\n",
                       cb_severity_name(finding->severity), finding->kind,
                       cb_spell_count(in_run - MOST_OF_A_KIND).text);
            }
            in_run = 0;
        }
    }
}

static void print_settings(const cb_check_results *results)
{
    static const char *const words[CB_SETTING_REASONS] = {
        NULL, "with one state changed", "that the scene asks for", "for further variants"};
    size_t counts[CB_SETTING_REASONS] = {0};
    for (size_t i = 0; i < results->settings.count; i++) {
        counts[results->settings.items[i].reason]++;
    }
    const char *first = results->settings.items[0].name;
    if (results->is_one_setting) {
        cb_print_line(stdout, "  %-8s only %s", "states", first[0] ? first : "the first values");
        return;
    }
    printf("  %-8s %s setting%s: the first values", "states",
           cb_spell_count(results->settings.count).text, plural(results->settings.count));
    for (int reason = CB_SETTING_ALONE; reason < CB_SETTING_REASONS; reason++) {
        if (counts[reason] > 0) {
            printf(", %s %s", cb_spell_count(counts[reason]).text, words[reason]);
        }
    }
    putchar('\n');
}

void cb_check_print(const cb_check_results *results, bool is_strict, bool all)
{
    print_findings(results, all);
    for (size_t i = 0; i < results->gone.count; i++) {
        cb_print_line(stdout, "gone since the baseline: %s", results->gone.items[i]);
    }
    printf("%sCovered\n", results->gone.count > 0 ? "\n" : "");
    print_settings(results);
    printf("  %-8s %s, in %s variant%s of the navmesh\n", "tiles",
           cb_spell_count(results->tile_count).text, cb_spell_count(results->variant_count).text,
           plural(results->variant_count));
    for (size_t i = 0; i < results->coverage.count; i++) {
        const cb_coverage *check = &results->coverage.items[i];
        cb_print_line(stdout, "  %-8s %s", check->kind, check->text);
    }
    const tally counts = count_findings(results);
    printf("%s: %s error%s and %s warning%s",
           cb_check_fails(results, is_strict) ? "FAILED" : "Passed",
           cb_spell_count(counts.errors).text, plural(counts.errors),
           cb_spell_count(counts.warnings).text, plural(counts.warnings));
    if (counts.accepted > 0) {
        printf(", beside %s that the baseline accepts", cb_spell_count(counts.accepted).text);
    }
    puts(".");
}

static void emit_finding(cb_emitter *out, const cb_finding *finding)
{
    cb_emit_object(out, NULL);
    cb_emit_text(out, "kind", finding->kind);
    cb_emit_text(out, "severity", cb_severity_name(finding->severity));
    cb_emit_bool(out, "accepted", finding->is_accepted);
    cb_emit_text(out, "subject", finding->subject);
    cb_emit_text(out, "message", finding->message);
    cb_emit_texts(out, "states", &finding->states);
    if (finding->has_place) {
        cb_emit_point(out, "at", finding->at);
    } else {
        cb_emit_text(out, "at", NULL);
    }
    cb_emit_text(out, "asset", finding->asset[0] ? finding->asset : NULL);
    cb_emit_text(out, "source", finding->source[0] ? finding->source : NULL);
    cb_emit_text(out, "command", finding->command);
    cb_emit_end(out);
}

static void emit_coverage(cb_emitter *out, const cb_check_results *results)
{
    cb_emit_object(out, "coverage");
    cb_emit_count(out, "tiles", results->tile_count);
    cb_emit_count(out, "variants", results->variant_count);
    cb_emit_array(out, "settings");
    for (size_t i = 0; i < results->settings.count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "states", results->settings.items[i].name);
        cb_emit_text(out, "reason", reason_names[results->settings.items[i].reason]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_emit_object(out, "checks");
    for (size_t i = 0; i < results->coverage.count; i++) {
        cb_emit_text(out, results->coverage.items[i].kind, results->coverage.items[i].text);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

void cb_check_emit(const cb_check_results *results, bool is_strict)
{
    const tally counts = count_findings(results);
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", cb_check_fails(results, is_strict) ? "failed" : "passed");
    cb_emit_count(&out, "errors", counts.errors);
    cb_emit_count(&out, "warnings", counts.warnings);
    cb_emit_count(&out, "accepted", counts.accepted);
    cb_emit_array(&out, "findings");
    for (size_t i = 0; i < results->findings.count; i++) {
        emit_finding(&out, &results->findings.items[i]);
    }
    cb_emit_end(&out);
    cb_emit_texts(&out, "gone", &results->gone);
    emit_coverage(&out, results);
    cb_emit_end(&out);
}

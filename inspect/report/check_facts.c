#include "inspect/report/facts.h"

static void add_finding(cb_facts *facts, cJSON *list, const cb_finding *finding,
                        size_t setting_count)
{
    cJSON *item = cb_facts_object(facts, list, NULL);
    cb_facts_text(facts, item, "kind", finding->kind);
    cb_facts_text(facts, item, "severity", cb_severity_name(finding->severity));
    cb_facts_flag(facts, item, "accepted", finding->is_accepted);
    cb_facts_text(facts, item, "message", finding->message);
    if (finding->has_place) {
        cb_facts_point(facts, item, "at", finding->at);
    }
    cb_writer states = {0};
    cb_finding_write_states(finding, &states);
    facts->failed |= states.failed;
    cb_facts_text(facts, item, "states", (const char *)states.data);
    cb_writer_free(&states);
    cb_facts_holds(facts, item, finding->holds, setting_count);
    cb_facts_text(facts, item, "asset", finding->asset);
    cb_facts_text(facts, item, "source", finding->source);
    cb_facts_text(facts, item, "command", finding->command);
}

void cb_facts_add_check(cb_facts *facts, const cb_report_def *def)
{
    const cb_check_results *results = def->results;
    cJSON *check = cb_facts_object(facts, facts->root, "check");
    cb_facts_flag(facts, check, "fails", def->fails);
    cb_facts_flag(facts, check, "strict", def->is_strict);
    cb_facts_text(facts, check, "baseline", def->baseline);
    cb_facts_texts(facts, check, "gone", &results->gone);
    cb_facts_number(facts, check, "tiles", (double)results->tile_count);
    cb_facts_number(facts, check, "variants", (double)results->variant_count);

    cJSON *settings = cb_facts_array(facts, check, "settings");
    for (size_t i = 0; i < results->settings.count; i++) {
        cb_facts_text(facts, settings, NULL, results->settings.items[i].name);
    }
    cJSON *coverage = cb_facts_array(facts, check, "coverage");
    for (size_t i = 0; i < results->coverage.count; i++) {
        cJSON *item = cb_facts_object(facts, coverage, NULL);
        cb_facts_text(facts, item, "kind", results->coverage.items[i].kind);
        cb_facts_text(facts, item, "text", results->coverage.items[i].text);
    }
    cJSON *findings = cb_facts_array(facts, check, "findings");
    for (size_t i = 0; i < results->findings.count; i++) {
        add_finding(facts, findings, &results->findings.items[i], results->settings.count);
    }
}

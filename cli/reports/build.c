#include "cli/reports/build.h"

#include "cli/emit.h"
#include "cli/print.h"
#include "cli/reports/sizes.h"

static void emit_reasons(cb_emitter *out, const cb_build_report *report)
{
    cb_emit_array(out, "explain");
    for (size_t i = 0; i < report->reasons.count; i++) {
        const cb_reason *reason = &report->reasons.items[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "builder", reason->builder);
        if (reason->asset) {
            cb_emit_text(out, "asset", reason->asset);
        } else {
            cb_emit_array(out, "tile");
            cb_emit_number(out, NULL, reason->tile_x);
            cb_emit_number(out, NULL, reason->tile_z);
            cb_emit_end(out);
        }
        cb_emit_count(out, "layer", reason->layer);
        if (reason->state) {
            cb_emit_text(out, "state", reason->state);
        }
        cb_emit_text(out, "reason", reason->text);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_build_report_emit(const cb_build_def *def, const cb_build_report *report, double seconds)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_object(&out, "units");
    cb_emit_count(&out, "run", report->units_run);
    cb_emit_count(&out, "cached", report->units_cached);
    cb_emit_end(&out);
    cb_emit_object(&out, "assets");
    cb_emit_count(&out, "run", report->assets_run);
    cb_emit_count(&out, "cached", report->assets_cached);
    cb_emit_end(&out);
    if (def->shard_count == 0) {
        cb_emit_object(&out, "zones");
        cb_emit_count(&out, "written", report->zones_written);
        cb_emit_count(&out, "unchanged", report->zones_kept);
        cb_emit_end(&out);
        cb_emit_count(&out, "bytes", report->world_bytes);
        cb_sizes_emit_summary(&out, &report->sizes, report->world_bytes);
    }
    cb_emit_number(&out, "seconds", round(seconds * 1000) / 1000);
    cb_emit_array(&out, "warnings");
    for (size_t i = 0; i < report->warnings.count; i++) {
        cb_emit_text(&out, NULL, report->warnings.items[i]);
    }
    cb_emit_end(&out);
    if (def->explain) {
        emit_reasons(&out, report);
    }
    cb_emit_end(&out);
}

void cb_build_report_print(const cb_build_def *def, const cb_build_report *report, double seconds)
{
    for (size_t i = 0; i < report->reasons.count; i++) {
        const cb_reason *reason = &report->reasons.items[i];
        if (reason->asset) {
            cb_print_line(stdout, "%s, %s: %s", reason->builder, reason->asset, reason->text);
            continue;
        }
        char layer[24] = "";
        if (reason->layer > 0) {
            snprintf(layer, sizeof layer, ", layer %u", reason->layer);
        }
        cb_print_line(stdout, "%s (%d, %d)%s%s%s: %s", reason->builder, reason->tile_x,
                      reason->tile_z, layer, reason->state ? ", with " : "",
                      reason->state ? reason->state : "", reason->text);
    }
    if (def->shard_count > 0) {
        cb_print_line(stdout, "Baked shard %u/%u into %s in %s", def->shard, def->shard_count,
                      def->cache, cb_spell_seconds(seconds).text);
    } else {
        cb_print_line(stdout, "Built %s (%s) in %s", def->output,
                      cb_spell_bytes(report->world_bytes).text, cb_spell_seconds(seconds).text);
    }
    cb_print_line(stdout, "  units: %s run, %s cached", cb_spell_count(report->units_run).text,
                  cb_spell_count(report->units_cached).text);
    if (report->assets_run + report->assets_cached > 0) {
        cb_print_line(stdout, "  assets: %s run, %s cached",
                      cb_spell_count(report->assets_run).text,
                      cb_spell_count(report->assets_cached).text);
    }
    if (def->shard_count == 0) {
        cb_print_line(stdout, "  zones: %s written, %s unchanged",
                      cb_spell_count(report->zones_written).text,
                      cb_spell_count(report->zones_kept).text);
        cb_sizes_print_summary(&report->sizes, report->world_bytes);
    }
}

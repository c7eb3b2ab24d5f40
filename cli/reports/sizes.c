#include "cli/reports/sizes.h"

#include "cli/print.h"

typedef struct standing {
    uint64_t largest_bytes, tiles_over;
} standing;

static standing standing_of(const cb_sizes *sizes, cb_load load)
{
    standing found = {0};
    for (size_t i = 0; i < sizes->tiles.count; i++) {
        const uint64_t bytes = sizes->tiles.items[i].loads[load].bytes;
        found.largest_bytes = CB_MAX(found.largest_bytes, bytes);
        found.tiles_over += bytes > cb_sizes_budget(sizes, load);
    }
    return found;
}

void cb_sizes_emit_summary(cb_emitter *out, const cb_sizes *sizes, uint64_t world_bytes)
{
    const cb_duplication trade = cb_sizes_duplication(sizes);
    cb_emit_text(out, "disk", cb_disk_names[sizes->packaging.disk]);
    cb_emit_object(out, "duplication");
    cb_emit_count(out, "assets_copied", trade.copied_assets);
    cb_emit_count(out, "assets_stored_once", trade.single_assets);
    cb_emit_count(out, "extra_bytes", trade.extra_bytes);
    cb_emit_count(out, "seeks", trade.seeks);
    cb_emit_count(out, "seeks_saved", trade.seeks_saved);
    cb_emit_end(out);
    cb_emit_object(out, "budgets");
    for (cb_load load = 0; load < CB_LOAD_COUNT; load++) {
        const standing found = standing_of(sizes, load);
        cb_emit_object(out, cb_load_names[load]);
        cb_emit_count(out, "budget_bytes", cb_sizes_budget(sizes, load));
        cb_emit_count(out, "largest_bytes", found.largest_bytes);
        cb_emit_count(out, "tiles_over", found.tiles_over);
        cb_emit_end(out);
    }
    cb_emit_object(out, "background");
    cb_emit_count(out, "budget_bytes", cb_sizes_background_budget(sizes));
    cb_emit_count(out, "bytes", sizes->background_bytes);
    cb_emit_bool(out, "over", sizes->background_bytes > cb_sizes_background_budget(sizes));
    cb_emit_end(out);
    cb_emit_object(out, "disc");
    cb_emit_count(out, "budget_bytes", cb_sizes_disc_budget(sizes));
    cb_emit_bool(out, "over", world_bytes > cb_sizes_disc_budget(sizes));
    cb_emit_end(out);
    cb_emit_end(out);
}

void cb_sizes_print_summary(const cb_sizes *sizes, uint64_t world_bytes)
{
    const cb_duplication trade = cb_sizes_duplication(sizes);
    if (sizes->assets.count > 0) {
        cb_print_line(
            stdout,
            "  %s layout: assets copied %s, stored once %s; copies cost %s and save %s of %s seeks",
            cb_disk_names[sizes->packaging.disk], cb_spell_count(trade.copied_assets).text,
            cb_spell_count(trade.single_assets).text, cb_spell_bytes(trade.extra_bytes).text,
            cb_spell_count(trade.seeks_saved).text,
            cb_spell_count(trade.seeks + trade.seeks_saved).text);
    }
    cb_print_line(
        stdout, "  budgets: base %s of %s and detail %s of %s in the fullest tiles; disc %s of %s",
        cb_spell_bytes(standing_of(sizes, CB_LOAD_BASE).largest_bytes).text,
        cb_spell_bytes(cb_sizes_budget(sizes, CB_LOAD_BASE)).text,
        cb_spell_bytes(standing_of(sizes, CB_LOAD_DETAIL).largest_bytes).text,
        cb_spell_bytes(cb_sizes_budget(sizes, CB_LOAD_DETAIL)).text,
        cb_spell_bytes(world_bytes).text, cb_spell_bytes(cb_sizes_disc_budget(sizes)).text);
    if (sizes->background_bytes > 0) {
        cb_print_line(stdout, "  background: %s of %s",
                      cb_spell_bytes(sizes->background_bytes).text,
                      cb_spell_bytes(cb_sizes_background_budget(sizes)).text);
    }
}

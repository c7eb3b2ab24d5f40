#include "cli/info/walks.h"

#include "cli/print.h"

void cb_walk_info_emit(cb_emitter *out, const cb_walk_totals *totals)
{
    if (totals->tile_count == 0) {
        cb_emit_text(out, "walks", NULL);
        return;
    }
    cb_emit_object(out, "walks");
    cb_emit_count(out, "tiles", totals->tile_count);
    cb_emit_number(out, "length", round(totals->walks_m));
    cb_emit_number(out, "crossing_length", round(totals->crossings_m));
    cb_emit_number(out, "pedestrians", round(totals->people));
    cb_emit_number(out, "birds", round(totals->birds));
    cb_emit_number(out, "rats", round(totals->rats));
    cb_emit_end(out);
}

static cb_spelled spell(double figure)
{
    return cb_spell_count((uint64_t)fmin(figure + 0.5, 1e18));
}

void cb_walk_info_print(const cb_walk_totals *totals)
{
    if (totals->tile_count > 0) {
        printf("Walks      %s m, and %s m of crossings, in the default state\n"
               "           pedestrians: %s, birds: %s, rats: %s\n",
               spell(totals->walks_m).text, spell(totals->crossings_m).text,
               spell(totals->people).text, spell(totals->birds).text, spell(totals->rats).text);
    }
}

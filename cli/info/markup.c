#include "cli/info/markup.h"

#include "cli/print.h"

void cb_markup_info_emit(cb_emitter *out, const cb_markup_totals *totals)
{
    if (totals->tiles == 0) {
        cb_emit_text(out, "markup", NULL);
        return;
    }
    cb_emit_object(out, "markup");
    cb_emit_count(out, "tiles", totals->tiles);
    cb_emit_count(out, "ledges", totals->counts[CB_MARK_LEDGE]);
    cb_emit_metres(out, "ledge_length", totals->ledges_m);
    cb_emit_count(out, "perches", totals->counts[CB_MARK_PERCH]);
    cb_emit_count(out, "swing_points", totals->counts[CB_MARK_SWING]);
    cb_emit_count(out, "walls", totals->counts[CB_MARK_WALL]);
    cb_emit_metres(out, "wall_area", totals->walls_m2);
    cb_emit_count(out, "bytes", totals->bytes);
    cb_emit_end(out);
}

void cb_markup_info_print(const cb_markup_totals *totals)
{
    if (totals->tiles > 0) {
        printf("Markup     ledges: %s, perches: %s, swing points: %s, walls: %s (%s)\n",
               cb_spell_count(totals->counts[CB_MARK_LEDGE]).text,
               cb_spell_count(totals->counts[CB_MARK_PERCH]).text,
               cb_spell_count(totals->counts[CB_MARK_SWING]).text,
               cb_spell_count(totals->counts[CB_MARK_WALL]).text,
               cb_spell_bytes(totals->bytes).text);
    }
}

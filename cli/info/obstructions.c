#include "cli/info/obstructions.h"

#include "cli/print.h"

void cb_obstruction_info_emit(cb_emitter *out, const cb_obstruction_totals *totals)
{
    if (totals->grids == 0) {
        cb_emit_text(out, "obstructions", NULL);
        return;
    }
    cb_emit_object(out, "obstructions");
    cb_emit_number(out, "cell_size", totals->cell_m);
    cb_emit_number(out, "reach", totals->tip.reach_m);
    cb_emit_number(out, "radius", totals->tip.radius_m);
    cb_emit_number(out, "height", totals->tip.height_m);
    cb_emit_count(out, "grids", totals->grids);
    cb_emit_count(out, "floors", totals->floors);
    cb_emit_count(out, "bytes", totals->bytes);
    cb_emit_end(out);
}

void cb_obstruction_info_print(const cb_obstruction_totals *totals)
{
    if (totals->grids > 0) {
        printf("Arm grids  %s, with floors: %s (%s), in cells of %g m\n"
               "           for a tip of reach %g m, radius %g m, height %g m\n",
               cb_spell_count(totals->grids).text, cb_spell_count(totals->floors).text,
               cb_spell_bytes(totals->bytes).text, totals->cell_m, totals->tip.reach_m,
               totals->tip.radius_m, totals->tip.height_m);
    }
}

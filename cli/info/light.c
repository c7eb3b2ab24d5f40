#include "cli/info/light.h"

#include "cli/print.h"

void cb_light_info_emit(cb_emitter *out, const cb_light_totals *totals)
{
    if (totals->lightings == 0) {
        cb_emit_text(out, "light", NULL);
        return;
    }
    cb_emit_object(out, "light");
    cb_emit_number(out, "spacing", totals->spacing_m);
    cb_emit_count(out, "lightings", totals->lightings);
    cb_emit_count(out, "tiles", totals->tiles);
    cb_emit_count(out, "bricks", totals->bricks);
    cb_emit_count(out, "probes", totals->probes);
    cb_emit_count(out, "walls", totals->walls);
    cb_emit_count(out, "bytes", totals->bytes);
    cb_emit_end(out);
}

void cb_light_info_print(const cb_light_totals *totals)
{
    if (totals->lightings == 0) {
        puts("Light      none");
        return;
    }
    printf("Light      %s probe%s in %s tile%s (%s), %g m apart, for %s lighting%s\n",
           cb_spell_count(totals->probes).text, totals->probes == 1 ? "" : "s",
           cb_spell_count(totals->tiles).text, totals->tiles == 1 ? "" : "s",
           cb_spell_bytes(totals->bytes).text, totals->spacing_m,
           cb_spell_count(totals->lightings).text, totals->lightings == 1 ? "" : "s");
}

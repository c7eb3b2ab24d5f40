#include "cli/views/far.h"

#include "base/file.h"
#include "cli/print.h"
#include "cli/states.h"
#include "cli/views/art.h"
#include "inspect/export/far.h"

cb_status cb_far_export_file(const cb_arguments *arguments, uint64_t *triangles, cb_error *error)
{
    cb_far_export order = {.mip = (uint32_t)cb_flag_integer(arguments, "level", 0),
                           .path = cb_flag_text(arguments, "output", "")};
    order.mip = CB_MIN(order.mip, CB_IMPOSTOR_MIPS - 1);
    CB_TRY(cb_export_area(arguments, &order.area, error));
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    order.world = world;
    cb_status status = cb_far_load(world, order.area, order.mip < CB_IMPOSTOR_MIPS / 2, error);
    if (status == CB_OK) {
        status = cb_path_has_extension(order.path, ".glb")
                     ? cb_export_far_glb(&order, triangles, error)
                     : cb_export_far_obj(&order, triangles, error);
    }
    cb_world_close(world);
    return status;
}

cb_status cb_far_info_measure(const cb_arguments *arguments, cb_far_totals *totals, cb_error *error)
{
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    const cb_status status = cb_far_measure(world, totals, error);
    cb_world_close(world);
    return status;
}

static bool is_empty(const cb_far_totals *totals)
{
    return totals->blocks == 0 && totals->backdrop_instances == 0;
}

void cb_far_info_emit(cb_emitter *out, const cb_far_totals *totals)
{
    if (is_empty(totals)) {
        cb_emit_text(out, "impostors", NULL);
        return;
    }
    cb_emit_object(out, "impostors");
    cb_emit_count(out, "blocks", totals->blocks);
    cb_emit_count(out, "buildings", totals->buildings);
    cb_emit_count(out, "shining", totals->shining);
    cb_emit_count(out, "triangles", totals->triangles);
    cb_emit_count(out, "atlas_texels", totals->atlas_texels);
    cb_emit_count(out, "largest_atlas_side", totals->largest_side);
    cb_emit_count(out, "backdrop_instances", totals->backdrop_instances);
    cb_emit_count(out, "background_bytes", totals->background_bytes);
    cb_emit_end(out);
}

void cb_far_info_print(const cb_far_totals *totals)
{
    if (is_empty(totals)) {
        puts("Impostors  none");
        return;
    }
    printf("Impostors  blocks: %s, buildings: %s (%s glow or reflect), triangles: %s\n",
           cb_spell_count(totals->blocks).text, cb_spell_count(totals->buildings).text,
           cb_spell_count(totals->shining).text, cb_spell_count(totals->triangles).text);
    printf("           atlas texels: %s, longest side: %s\n",
           cb_spell_count(totals->atlas_texels).text, cb_spell_count(totals->largest_side).text);
    printf("Background %s in memory, backdrop instances: %s\n",
           cb_spell_bytes(totals->background_bytes).text,
           cb_spell_count(totals->backdrop_instances).text);
}

#include "cli/views/art.h"

#include "base/file.h"
#include "cli/agents.h"
#include "cli/print.h"
#include "cli/states.h"
#include "inspect/export/art.h"
#include "runtime/world.h"

cb_status cb_export_area(const cb_arguments *arguments, cb_box *area, cb_error *error)
{
    static const char *const of_octree[] = {"from",  "to",      "slice",  "above",
                                            "below", "heading", "medium", NULL};
    CB_TRY(cb_refuse_flags(arguments, of_octree, "applies to --what svo", error));
    if (cb_flag_given(arguments, "radius") && !cb_flag_given(arguments, "at")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--radius needs --at");
    }
    const bool given = cb_flag_given(arguments, "at");
    const cb_vec3 at = given ? cb_flag_point(arguments, "at") : (cb_vec3){0, 0, 0};
    const double radius_m = given ? cb_flag_number(arguments, "radius", 64) : INFINITY;
    const cb_vec3 half = {radius_m, INFINITY, radius_m};
    *area = (cb_box){cb_sub(at, half), cb_add(at, half)};
    return CB_OK;
}

static cb_status load_art(cb_world *world, cb_box area, cb_error *error)
{
    CB_TRY(cb_world_update(world, error));
    const cb_table *table = &cb_world_store(world)->table;
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        if (cb_zone_shows_art(world, zone) && cb_box_reaches(table->zones[zone].bounds, area)) {
            CB_TRY(cb_world_load_zone(world, zone, error));
        }
    }
    return cb_world_update(world, error);
}

cb_status cb_art_export(const cb_arguments *arguments, uint64_t *triangles, cb_error *error)
{
    cb_box area;
    CB_TRY(cb_export_area(arguments, &area, error));
    const char *output = cb_flag_text(arguments, "output", "");
    if (!cb_path_has_extension(output, ".glb")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "%s: art has instances, so the name must end in .glb", output);
    }
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    cb_status status = load_art(world, area, error);
    if (status == CB_OK) {
        const uint32_t level = (uint32_t)cb_flag_integer(arguments, "level", 0);
        status = cb_export_art_glb(world, level, output, triangles, error);
    }
    cb_world_close(world);
    return status;
}

cb_status cb_art_info_measure(const cb_arguments *arguments, cb_art_totals *totals, cb_error *error)
{
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    const cb_status status = cb_art_measure(world, totals, error);
    cb_world_close(world);
    return status;
}

void cb_art_info_emit(cb_emitter *out, const cb_art_totals *totals)
{
    if (totals->zones == 0) {
        cb_emit_text(out, "art", NULL);
        return;
    }
    cb_emit_object(out, "art");
    cb_emit_count(out, "zones", totals->zones);
    cb_emit_count(out, "batches", totals->batches);
    cb_emit_count(out, "instances", totals->instances);
    cb_emit_count(out, "triangles", totals->triangles);
    cb_emit_count(out, "coarsest_triangles", totals->coarsest_triangles);
    cb_emit_count(out, "shared_meshes", totals->shared_meshes);
    cb_emit_count(out, "textures", totals->textures);
    cb_emit_end(out);
}

void cb_art_info_print(const cb_art_totals *totals)
{
    if (totals->zones == 0) {
        puts("Art        none");
        return;
    }
    printf("Art        instances: %s, batches: %s, shared meshes: %s, textures: %s\n",
           cb_spell_count(totals->instances).text, cb_spell_count(totals->batches).text,
           cb_spell_count(totals->shared_meshes).text, cb_spell_count(totals->textures).text);
    printf("           triangles: %s, or %s at the coarsest levels\n",
           cb_spell_count(totals->triangles).text, cb_spell_count(totals->coarsest_triangles).text);
}

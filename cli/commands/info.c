#include "base/text.h"
#include "cli/info/animation.h"
#include "cli/info/bots.h"
#include "cli/info/lanes.h"
#include "cli/info/light.h"
#include "cli/info/markup.h"
#include "cli/info/obstructions.h"
#include "cli/info/octree.h"
#include "cli/info/spawns.h"
#include "cli/info/walks.h"
#include "cli/print.h"
#include "cli/queries/collision.h"
#include "cli/queries/navigator.h"
#include "cli/views/art.h"
#include "cli/views/far.h"
#include "inspect/totals/hibernates.h"
#include "inspect/totals/summary.h"

static void emit_source(cb_emitter *out, const cb_source_facts *source)
{
    cb_emit_object(out, "source");
    cb_emit_count(out, "triangles", source->triangle_count);
    cb_emit_count(out, "instances", source->instance_count);
    cb_emit_array(out, "bounds");
    cb_emit_point(out, NULL, source->bounds.min);
    cb_emit_point(out, NULL, source->bounds.max);
    cb_emit_end(out);
    cb_emit_end(out);
    cb_emit_number(out, "tile_size", source->tile_size_m);
}

static void emit_totals(cb_emitter *out, const cb_zone_totals *totals)
{
    cb_emit_count(out, "count", totals->count);
    cb_emit_count(out, "bytes", totals->bytes);
    cb_emit_count(out, "largest_bytes", totals->largest_bytes);
}

static void emit_zones(cb_emitter *out, const cb_summary *summary)
{
    cb_emit_object(out, "zones");
    emit_totals(out, &summary->zones);
    cb_emit_array(out, "kinds");
    for (size_t i = 0; i < summary->kinds.count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", summary->kinds.items[i].kind);
        emit_totals(out, &summary->kinds.items[i]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

static void emit_states(cb_emitter *out, const cb_store *store, const cb_variety *variety)
{
    cb_emit_object(out, "tiles");
    cb_emit_count(out, "count", variety->tiles);
    cb_emit_count(out, "varying", variety->varying_tiles);
    cb_emit_end(out);
    cb_emit_array(out, "states");
    for (uint32_t i = 0; i < cb_states_own_count(&store->table.states); i++) {
        const cb_state_entry *state = &store->table.states.states[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", state->name);
        cb_emit_text(out, "value", state->values[store->state_values[i]]);
        cb_emit_array(out, "values");
        for (uint32_t j = 0; j < state->value_count; j++) {
            cb_emit_text(out, NULL, state->values[j]);
        }
        cb_emit_end(out);
        cb_emit_count(out, "tiles", variety->state_tiles[i]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void emit_agents(cb_emitter *out, const cb_nav_settings *settings)
{
    cb_emit_array(out, "agents");
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_nav_agent *agent = &settings->agents[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", agent->name);
        cb_emit_number(out, "radius", agent->radius_m);
        cb_emit_number(out, "height", agent->height_m);
        cb_emit_number(out, "climb", agent->climb_m);
        cb_emit_number(out, "slope", agent->slope_degrees);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void emit_nav(cb_emitter *out, const cb_nav_source *source, const cb_summary *summary)
{
    const cb_nav_settings *settings = &source->settings;
    cb_emit_object(out, "nav");
    cb_emit_text(out, "agent", settings->agent_count ? settings->agents[source->agent].name : NULL);
    cb_emit_metres(out, "area", summary->nav_m2);
    cb_emit_count(out, "tiles", summary->nav_tiles);
    cb_emit_count(out, "polygons", summary->nav_polygons);
    cb_emit_array(out, "areas");
    for (uint32_t i = 0; i < settings->area_count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", cb_nav_area_name(source, i));
        cb_emit_number(out, "cost", settings->areas[i].cost);
        cb_emit_metres(out, "area", summary->area_m2[i]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_marks_emit(out, source, summary);
    cb_emit_end(out);
}

// All that `info` tells of a world. It starts zeroed.
typedef struct facts {
    cb_store store;
    cb_nav_source nav;
    cb_summary summary;
    cb_air_source air;
    cb_air_totals octree;
    cb_art_totals art;
    cb_far_totals far;
    cb_hibernate_totals hibernates;
    cb_collision_totals collision;
    cb_light_totals light;
    cb_spawn_tree *spawns;
    cb_lanes *lanes;
    cb_walk_totals walks;
    cb_markup_totals markup;
    cb_ai_held bots;
    cb_obstruction_totals obstructions;
    cb_animation_totals animations;
} facts;

static void emit_info(const facts *f)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    emit_source(&out, &f->store.table.source);
    emit_zones(&out, &f->summary);
    emit_states(&out, &f->store, &f->summary.variety);
    emit_agents(&out, &f->nav.settings);
    emit_nav(&out, &f->nav, &f->summary);
    cb_octree_info_emit(&out, &f->air, &f->octree);
    cb_collision_info_emit(&out, &f->collision);
    cb_art_info_emit(&out, &f->art);
    cb_light_info_emit(&out, &f->light);
    cb_far_info_emit(&out, &f->far);
    cb_emit_object(&out, "hibernates");
    cb_emit_count(&out, "count", f->hibernates.count);
    cb_emit_count(&out, "bytes", f->hibernates.bytes);
    cb_emit_end(&out);
    cb_spawn_info_emit(&out, f->spawns, &f->store);
    cb_lane_info_emit(&out, f->lanes, &f->store);
    cb_walk_info_emit(&out, &f->walks);
    cb_markup_info_emit(&out, &f->markup);
    cb_bot_info_emit(&out, f->bots.data);
    cb_obstruction_info_emit(&out, &f->obstructions);
    cb_animation_info_emit(&out, &f->animations);
    cb_platforms_emit(&out, &f->nav);
    cb_emit_end(&out);
}

static cb_spelled spell_area(double area_m2)
{
    return cb_spell_count((uint64_t)CB_MIN(area_m2 + 0.5, 1e18));
}

static void print_world(const cb_source_facts *source, const cb_summary *summary)
{
    const cb_vec3 size = cb_sub(source->bounds.max, source->bounds.min);
    printf("Triangles  %s\n", cb_spell_count(source->triangle_count).text);
    printf("Instances  %s\n", cb_spell_count(source->instance_count).text);
    printf("Bounds     %s to %s\n", cb_spell_point(source->bounds.min).text,
           cb_spell_point(source->bounds.max).text);
    printf("Size       %.1f by %.1f m, and %.1f m high, in tiles of %g m\n", size.x, size.z, size.y,
           source->tile_size_m);
    printf("Zones      %s (%s)\n", cb_spell_count(summary->zones.count).text,
           cb_spell_bytes(summary->zones.bytes).text);
    for (size_t i = 0; i < summary->kinds.count; i++) {
        const cb_zone_totals *kind = &summary->kinds.items[i];
        cb_print_line(stdout, "           %s: %s (%s, the largest %s)", kind->kind,
                      cb_spell_count(kind->count).text, cb_spell_bytes(kind->bytes).text,
                      cb_spell_bytes(kind->largest_bytes).text);
    }
}

// The value that the other figures are for stands in brackets.
static void print_states(const cb_store *store, const cb_variety *variety)
{
    printf("Tiles      %s, with %s that the states change\n", cb_spell_count(variety->tiles).text,
           cb_spell_count(variety->varying_tiles).text);
    for (uint32_t i = 0; i < cb_states_own_count(&store->table.states); i++) {
        const cb_state_entry *state = &store->table.states.states[i];
        cb_writer values = {0};
        for (uint32_t j = 0; j < state->value_count; j++) {
            const bool chosen = j == store->state_values[i];
            cb_writer_format(&values, "%s%s%s%s", j ? ", " : "", chosen ? "[" : "",
                             state->values[j], chosen ? "]" : "");
        }
        cb_print_line(stdout, "%-10s %s: %s (%s tile%s)", i ? "" : "States", state->name,
                      values.data ? (const char *)values.data : "",
                      cb_spell_count(variety->state_tiles[i]).text,
                      variety->state_tiles[i] == 1 ? "" : "s");
        cb_writer_free(&values);
    }
}

static void print_nav(const cb_nav_source *source, const cb_summary *summary)
{
    const cb_nav_settings *settings = &source->settings;
    if (settings->agent_count == 0) {
        puts("Navmesh    none");
        return;
    }
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_nav_agent *agent = &settings->agents[i];
        cb_print_line(stdout, "%-10s %s: radius %g m, height %g m, climb %g m, slope %g degrees",
                      i ? "" : "Agents", agent->name, agent->radius_m, agent->height_m,
                      agent->climb_m, agent->slope_degrees);
    }
    cb_print_line(stdout, "Navmesh    %s: %s m2, %s polygon%s in %s tile%s",
                  settings->agents[source->agent].name, spell_area(summary->nav_m2).text,
                  cb_spell_count(summary->nav_polygons).text, summary->nav_polygons == 1 ? "" : "s",
                  cb_spell_count(summary->nav_tiles).text, summary->nav_tiles == 1 ? "" : "s");
    for (uint32_t i = 0; i < settings->area_count; i++) {
        cb_print_line(stdout, "%-10s %s: %s m2, cost %g", i ? "" : "Areas",
                      cb_nav_area_name(source, i), spell_area(summary->area_m2[i]).text,
                      settings->areas[i].cost);
    }
    cb_marks_print(source, summary);
}

static void print_hibernates(const cb_hibernate_totals *totals)
{
    if (totals->count > 0) {
        printf("Hibernates %s (%s, %.1f bytes each)\n", cb_spell_count(totals->count).text,
               cb_spell_bytes(totals->bytes).text, (double)totals->bytes / (double)totals->count);
    }
}

static void print_info(const facts *f)
{
    print_world(&f->store.table.source, &f->summary);
    print_states(&f->store, &f->summary.variety);
    print_nav(&f->nav, &f->summary);
    cb_platforms_print(&f->nav);
    cb_octree_info_print(&f->air, &f->octree);
    cb_art_info_print(&f->art);
    cb_far_info_print(&f->far);
    print_hibernates(&f->hibernates);
    cb_light_info_print(&f->light);
    cb_collision_info_print(&f->collision);
    cb_spawn_info_print(f->spawns, &f->store);
    cb_lane_info_print(f->lanes, &f->store);
    cb_walk_info_print(&f->walks);
    cb_markup_info_print(&f->markup);
    cb_bot_info_print(f->bots.data);
    cb_obstruction_info_print(&f->obstructions);
    cb_animation_info_print(&f->animations);
}

static cb_status gather(const cb_arguments *arguments, const cb_agent_choice *choice, facts *f,
                        cb_error *error)
{
    CB_TRY(cb_nav_source_open(&f->store, choice->walks ? choice->name : NULL, &f->nav, error));
    CB_TRY(cb_summary_make(&f->nav, &f->summary, error));
    CB_TRY(cb_air_source_open(&f->store, &f->air, error));
    CB_TRY(cb_air_source_measure(&f->air, &f->octree, error));
    CB_TRY(cb_collision_measure(&f->store, &f->collision, error));
    CB_TRY(cb_art_info_measure(arguments, &f->art, error));
    CB_TRY(cb_far_info_measure(arguments, &f->far, error));
    CB_TRY(cb_hibernates_measure(&f->store, &f->hibernates, error));
    CB_TRY(cb_light_measure(&f->store, &f->light, error));
    CB_TRY(cb_spawn_tree_open(&f->store, &f->spawns, error));
    CB_TRY(cb_lanes_load(&f->store, &f->lanes, error));
    CB_TRY(cb_walk_totals_open(&f->store, &f->walks, error));
    CB_TRY(cb_markup_measure(&f->store, &f->markup, error));
    CB_TRY(cb_obstructions_measure(&f->store, &f->obstructions, error));
    CB_TRY(cb_animations_measure(&f->store, &f->animations, error));
    return cb_ai_data_load(&f->store, &f->bots, error);
}

static void free_facts(facts *f)
{
    cb_ai_data_free(&f->bots);
    cb_animation_totals_free(&f->store, &f->animations);
    cb_lanes_destroy(&f->store.allocator, f->lanes);
    cb_spawn_tree_destroy(&f->store.allocator, f->spawns);
    cb_air_source_close(&f->air);
    cb_summary_free(&f->summary);
    cb_nav_source_close(&f->nav);
    cb_store_close(&f->store);
}

static cb_status answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_error *error)
{
    facts f = {0};
    CB_TRY(cb_open_store_in_states(arguments, &f.store, error));
    const cb_status status = gather(arguments, choice, &f, error);
    if (status == CB_OK) {
        (cb_flag_given(arguments, "json") ? emit_info : print_info)(&f);
    }
    free_facts(&f);
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    if (cb_flag_given(arguments, "class") || cb_flag_given(arguments, "swarm") ||
        cb_flag_given(arguments, "difficulty")) {
        return cb_bot_info_show_one(arguments, error);
    }
    return cb_answer_for_agent(arguments, answer, error);
}

const cb_command cb_command_info = {
    .name = "info",
    .operands = {"WORLD"},
    .summary = "Describe a world: its source, zones, states and agents, and each product",
    .flags = {CB_STATE_FLAG,
              CB_AGENT_FLAG,
              {.name = "class",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "Print only this class of bot, with all that it inherits, and its timings."},
              {.name = "swarm",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "Print only this swarm, with all that it inherits."},
              {.name = "difficulty",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "The difficulty for --class or --swarm. Default: the data's own."}},
    .examples = {"citybake info world", "citybake info world --state act=3 --json",
                 "citybake info world --class dockers_heavy --difficulty hard"},
    .run = run,
};

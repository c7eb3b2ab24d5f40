#include "base/text.h"
#include "cli/art_views.h"
#include "cli/bot_info.h"
#include "cli/collision.h"
#include "cli/far_views.h"
#include "cli/lane_info.h"
#include "cli/light_info.h"
#include "cli/markup_info.h"
#include "cli/navigator.h"
#include "cli/octree_info.h"
#include "cli/print.h"
#include "cli/spawn_info.h"
#include "cli/walk_info.h"
#include "inspect/hibernate_totals.h"
#include "inspect/summary.h"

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

static void emit_info(const cb_nav_source *source, const cb_summary *summary,
                      const cb_air_source *air, const cb_air_totals *totals,
                      const cb_art_totals *art, const cb_far_totals *far,
                      const cb_hibernate_totals *hibernates, const cb_collision_totals *collision,
                      const cb_light_totals *light, const cb_walk_totals *walks,
                      const cb_markup_totals *markup, const cb_lanes *lanes,
                      const cb_spawn_tree *spawns, const cb_ai_data *bots)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    emit_source(&out, &source->store->table.source);
    emit_zones(&out, summary);
    emit_states(&out, source->store, &summary->variety);
    emit_agents(&out, &source->settings);
    emit_nav(&out, source, summary);
    cb_octree_info_emit(&out, air, totals);
    cb_collision_info_emit(&out, collision);
    cb_art_info_emit(&out, art);
    cb_light_info_emit(&out, light);
    cb_far_info_emit(&out, far);
    cb_emit_object(&out, "hibernates");
    cb_emit_count(&out, "count", hibernates->count);
    cb_emit_count(&out, "bytes", hibernates->bytes);
    cb_emit_end(&out);
    cb_spawn_info_emit(&out, spawns, source->store);
    cb_lane_info_emit(&out, lanes, source->store);
    cb_walk_info_emit(&out, walks);
    cb_markup_info_emit(&out, markup);
    cb_bot_info_emit(&out, bots);
    cb_platforms_emit(&out, source);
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

static cb_status answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_error *error)
{
    cb_store store;
    CB_TRY(cb_open_store_in_states(arguments, &store, error));
    cb_nav_source source;
    cb_summary summary = {0};
    cb_air_source air = {0};
    cb_air_totals totals = {0};
    cb_art_totals art = {0};
    cb_far_totals far = {0};
    cb_hibernate_totals hibernates = {0};
    cb_collision_totals collision = {0};
    cb_light_totals light = {0};
    cb_spawn_tree *spawns = NULL;
    cb_lanes *lanes = NULL;
    cb_walk_totals walks = {0};
    cb_ai_held bots = {0};
    cb_markup_totals markup = {0};
    cb_status status =
        cb_nav_source_open(&store, choice->walks ? choice->name : NULL, &source, error);
    if (status == CB_OK) {
        status = cb_summary_make(&source, &summary, error);
    }
    if (status == CB_OK) {
        status = cb_air_source_open(&store, &air, error);
    }
    if (status == CB_OK) {
        status = cb_air_source_measure(&air, &totals, error);
    }
    if (status == CB_OK) {
        status = cb_collision_measure(&store, &collision, error);
    }
    if (status == CB_OK) {
        status = cb_art_info_measure(arguments, &art, error);
    }
    if (status == CB_OK) {
        status = cb_far_info_measure(arguments, &far, error);
    }
    if (status == CB_OK) {
        status = cb_hibernates_measure(&store, &hibernates, error);
    }
    if (status == CB_OK) {
        status = cb_light_measure(&store, &light, error);
    }
    if (status == CB_OK) {
        status = cb_spawn_tree_open(&store, &spawns, error);
    }
    if (status == CB_OK) {
        status = cb_lanes_load(&store, &lanes, error);
    }
    if (status == CB_OK) {
        status = cb_walk_totals_open(&store, &walks, error);
    }
    if (status == CB_OK) {
        status = cb_markup_measure(&store, &markup, error);
    }
    if (status == CB_OK) {
        status = cb_ai_data_load(&store, &bots, error);
    }
    if (status == CB_OK && cb_flag_given(arguments, "json")) {
        emit_info(&source, &summary, &air, &totals, &art, &far, &hibernates, &collision, &light,
                  &walks, &markup, lanes, spawns, bots.data);
    } else if (status == CB_OK) {
        print_world(&store.table.source, &summary);
        print_states(&store, &summary.variety);
        print_nav(&source, &summary);
        cb_platforms_print(&source);
        cb_octree_info_print(&air, &totals);
        cb_art_info_print(&art);
        cb_far_info_print(&far);
        print_hibernates(&hibernates);
        cb_light_info_print(&light);
        cb_collision_info_print(&collision);
        cb_spawn_info_print(spawns, &store);
        cb_lane_info_print(lanes, &store);
        cb_walk_info_print(&walks);
        cb_markup_info_print(&markup);
        cb_bot_info_print(bots.data);
    }
    cb_ai_data_free(&bots);
    cb_lanes_destroy(&store.allocator, lanes);
    cb_spawn_tree_destroy(&store.allocator, spawns);
    cb_air_source_close(&air);
    cb_summary_free(&summary);
    cb_nav_source_close(&source);
    cb_store_close(&store);
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    if (cb_flag_given(arguments, "class") || cb_flag_given(arguments, "difficulty")) {
        return cb_bot_info_show_class(arguments, error);
    }
    return cb_answer_for_agent(arguments, answer, error);
}

const cb_command cb_command_info = {
    .name = "info",
    .operands = {"WORLD"},
    .summary =
        "Describe a world: its source, zones, states, agents, navmesh, octree, collision and art",
    .flags = {CB_STATE_FLAG,
              CB_AGENT_FLAG,
              {.name = "class",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "Print only this class of bot, with all that it inherits, and its timings."},
              {.name = "difficulty",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "The difficulty for --class. Default: the data's own."}},
    .examples = {"citybake info world", "citybake info world --state act=3 --json",
                 "citybake info world --class dockers_heavy --difficulty hard"},
    .run = run,
};

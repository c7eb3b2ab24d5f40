#include "cli/info/lanes.h"

#include "cli/print.h"

// Of the lanes that exist in the store's state.
typedef struct totals {
    uint64_t lanes, turns, junctions, signals;
    double length_m;
    uint64_t memory_bytes; // Of the whole graph.
} totals;

static bool exists(const cb_lanes *lanes, const cb_store *store, uint32_t lane)
{
    return cb_when_holds(&store->table.states, lanes->lanes[lane].when, store->state_values);
}

static totals measure(const cb_lanes *lanes, const cb_store *store)
{
    totals sum = {0};
    if (!lanes) {
        return sum;
    }
    for (uint32_t i = 0; i < lanes->lane_count; i++) {
        sum.lanes += exists(lanes, store, i);
        sum.length_m += exists(lanes, store, i) ? lanes->lanes[i].length_m : 0;
    }
    for (uint32_t i = 0; i < lanes->junction_count; i++) {
        const cb_turn *turns = &lanes->turns[lanes->junctions[i].first_turn];
        const uint64_t before = sum.turns;
        bool has_lights = false;
        for (uint32_t k = 0; k < lanes->junctions[i].turn_count; k++) {
            if (exists(lanes, store, turns[k].from) && exists(lanes, store, turns[k].to)) {
                sum.turns++;
                has_lights = has_lights || lanes->lanes[turns[k].from].signals[1].phase_count;
            }
        }
        sum.junctions += sum.turns > before;
        sum.signals += has_lights;
    }
    sum.memory_bytes = cb_lanes_memory_bytes(lanes);
    return sum;
}

void cb_lane_info_emit(cb_emitter *out, const cb_lanes *lanes, const cb_store *store)
{
    const totals sum = measure(lanes, store);
    cb_emit_object(out, "lanes");
    cb_emit_count(out, "count", sum.lanes);
    cb_emit_metres(out, "length", sum.length_m);
    cb_emit_count(out, "turns", sum.turns);
    cb_emit_count(out, "junctions", sum.junctions);
    cb_emit_count(out, "signals", sum.signals);
    cb_emit_count(out, "bytes", sum.memory_bytes);
    cb_emit_end(out);
}

void cb_lane_info_print(const cb_lanes *lanes, const cb_store *store)
{
    const totals sum = measure(lanes, store);
    if (lanes) {
        printf("Lanes      %s (%.1f km, %s in memory); junctions: %s, with lights: %s\n",
               cb_spell_count(sum.lanes).text, sum.length_m / 1000,
               cb_spell_bytes(sum.memory_bytes).text, cb_spell_count(sum.junctions).text,
               cb_spell_count(sum.signals).text);
    }
}

// Takes ways out of a draft, and numbers the rest again.
#include "builders/lanes/draft.h"

#include <string.h>

// A lane that is left with no turn, or only the turn back, is worth a warning.
static bool warn_of_traps(cb_lane_draft *draft, const bool *dropped)
{
    const cb_lanes graph = cb_lane_draft_graph(draft);
    bool had_way_on = false, has_way_on = false;
    for (uint32_t i = 0; i < graph.turn_count; i++) {
        const cb_turn *turn = &graph.turns[i];
        const bool goes_on = !graph.shapes[turn->shape].turns_back;
        had_way_on = had_way_on || (goes_on && !dropped[turn->to]);
        has_way_on = has_way_on || (goes_on && !dropped[graph.lane_count + i]);
        if (i + 1 < graph.turn_count && turn[1].from == turn->from) {
            continue;
        }
        const cb_vec3 at = cb_add(cb_course_of_turn(&graph, turn).controls[0], graph.origin);
        if (had_way_on && !has_way_on && !dropped[turn->from] &&
            !cb_road_warn(draft, cb_road_of_lane(draft, turn->from), CB_ROAD_BLOCKED, at)) {
            return false;
        }
        had_way_on = has_way_on = false;
    }
    return true;
}

// A lane that has lost every turn would trap its cars, so it goes too, with the turns into it.
static void drop_traps(const cb_lanes *graph, bool *dropped)
{
    for (bool is_changed = true; is_changed;) {
        is_changed = false;
        bool has_exit = false;
        for (uint32_t i = 0; i < graph->turn_count; i++) {
            const cb_turn *turn = &graph->turns[i];
            bool *is_dropped = &dropped[graph->lane_count + i];
            *is_dropped = *is_dropped || dropped[turn->to];
            has_exit = has_exit || !*is_dropped;
            if (i + 1 == graph->turn_count || turn[1].from != turn->from) {
                is_changed = is_changed || (!has_exit && !dropped[turn->from]);
                dropped[turn->from] = dropped[turn->from] || !has_exit;
                has_exit = false;
            }
        }
    }
}

static void drop_lanes(cb_lane_draft *draft, const bool *dropped, uint32_t *numbers)
{
    uint32_t kept = 0, points = 0;
    for (size_t i = 0; i < draft->lanes.count; i++) {
        cb_lane lane = draft->lanes.items[i];
        if (!dropped[i]) {
            memmove(&draft->points.items[points], &draft->points.items[lane.first_point],
                    lane.point_count * sizeof(cb_lane_point));
            lane.first_point = points;
            points += lane.point_count;
            numbers[i] = kept;
            draft->sources.items[kept] = draft->sources.items[i];
            draft->lanes.items[kept++] = lane;
        }
    }
    draft->lanes.count = draft->sources.count = kept;
    draft->points.count = points;
}

static void drop_turns(cb_lane_draft *draft, const bool *dropped, const uint32_t *numbers)
{
    uint32_t kept = 0, clearances = 0;
    for (size_t i = 0; i < draft->junctions.count; i++) {
        cb_junction *junction = &draft->junctions.items[i];
        const cb_junction was = *junction;
        junction->first_turn = kept;
        junction->first_clearance = clearances;
        for (uint32_t row = 0; row < was.turn_count; row++) {
            if (dropped[was.first_turn + row]) {
                continue;
            }
            cb_turn turn = draft->turns.items[was.first_turn + row];
            turn.from = numbers[turn.from];
            turn.to = numbers[turn.to];
            draft->turns.items[kept++] = turn;
            for (uint32_t k = 0; k < was.turn_count; k++) {
                if (!dropped[was.first_turn + k]) {
                    draft->clearances.items[clearances++] =
                        draft->clearances.items[was.first_clearance + row * was.turn_count + k];
                }
            }
        }
        junction->turn_count = kept - junction->first_turn;
    }
    draft->turns.count = kept;
    draft->clearances.count = clearances;
}

bool cb_lane_draft_drop(cb_lane_draft *draft, bool *dropped)
{
    uint32_t *numbers = cb_allocate(NULL, draft->lanes.count, sizeof *numbers);
    const bool ok = numbers && warn_of_traps(draft, dropped);
    if (ok) {
        const cb_lanes graph = cb_lane_draft_graph(draft);
        drop_traps(&graph, dropped);
        const bool *dropped_turns = dropped + draft->lanes.count;
        drop_lanes(draft, dropped, numbers);
        drop_turns(draft, dropped_turns, numbers);
    }
    free(numbers);
    return ok;
}

#include "builders/lanes/draft.h"

void cb_lane_draft_free(cb_lane_draft *draft)
{
    void *parts[] = {draft->faults,          draft->along_m,          draft->parents,
                     draft->stretches.items, draft->arms.items,       draft->points.items,
                     draft->lanes.items,     draft->sources.items,    draft->turns.items,
                     draft->junctions.items, draft->clearances.items, draft->spans.items,
                     draft->shapes.items};
    for (size_t i = 0; i < CB_COUNT_OF(parts); i++) {
        free(parts[i]);
    }
}

cb_lanes cb_lane_draft_graph(const cb_lane_draft *draft)
{
    return (cb_lanes){.origin = draft->origin,
                      .point_count = (uint32_t)draft->points.count,
                      .lane_count = (uint32_t)draft->lanes.count,
                      .shape_count = (uint32_t)draft->shapes.count,
                      .turn_count = (uint32_t)draft->turns.count,
                      .junction_count = (uint32_t)draft->junctions.count,
                      .clearance_count = (uint32_t)draft->clearances.count,
                      .span_count = (uint32_t)draft->spans.count,
                      .points = draft->points.items,
                      .lanes = draft->lanes.items,
                      .shapes = draft->shapes.items,
                      .turns = draft->turns.items,
                      .junctions = draft->junctions.items,
                      .clearances = draft->clearances.items,
                      .spans = draft->spans.items};
}

bool cb_lane_draft_warn(cb_lane_draft *draft, uint32_t source, const char *trouble, cb_vec3 at)
{
    cb_writer place = {0};
    cb_scene_describe(draft->input->scene, source, &place);
    const bool ok =
        !place.failed && cb_strings_add(draft->warnings, "%s: near %.1f,%.1f,%.1f %s",
                                        (const char *)place.data, at.x, at.y, at.z, trouble);
    cb_writer_free(&place);
    return ok;
}

bool cb_road_warn(cb_lane_draft *draft, uint32_t road, cb_road_fault fault, cb_vec3 at)
{
    static const char *const troubles[] = {
        [CB_ROAD_TOO_SHORT] = "this road has no room for a lane outside its junctions; it needs "
                              "21 m or more",
        [CB_ROAD_DOUBLED] = "this road runs along another, so it gets no lanes there; move or "
                            "remove one of them",
        [CB_ROAD_CRAMPED] = "a lane of this road is left out, because its cars would touch others; "
                            "widen its lanes, ease its bend, or move it from the road beside it",
        [CB_ROAD_SPRAWLS] = "this road's junctions and sharp corners are so close that they make "
                            "one junction over 150 m wide, which cars cut across",
        [CB_ROAD_TANGLED] = "this road has a junction of more than 16 roads or 1,024 turns, which "
                            "no car enters",
        [CB_ROAD_TRAPS] = "a lane of this road reaches a junction that it cannot leave; check "
                          "which way the roads there run",
        [CB_ROAD_BLOCKED] =
            "a lane of this road cannot cross its junction, because every turn would "
            "touch cars on other lanes; give the roads more room there"};
    const bool is_new = !(draft->faults[road] >> fault & 1);
    draft->faults[road] |= (uint8_t)(1U << fault);
    return !is_new ||
           cb_lane_draft_warn(draft, cb_road_of(draft, road)->source, troubles[fault], at);
}

bool cb_roads_coexist(const cb_lane_draft *draft, uint32_t a, uint32_t b)
{
    const cb_scene *scene = draft->input->scene;
    const cb_condition first = scene->conditions.items[cb_road_of(draft, a)->condition];
    const cb_condition second = scene->conditions.items[cb_road_of(draft, b)->condition];
    for (uint32_t i = 0; i < first.clause_count; i++) {
        for (uint32_t k = 0; k < second.clause_count; k++) {
            const cb_clause x = scene->clauses.items[first.first_clause + i];
            const cb_clause y = scene->clauses.items[second.first_clause + k];
            if (x.state == y.state && !(x.values & y.values)) {
                return false;
            }
        }
    }
    return true;
}

uint32_t cb_road_segment(const cb_lane_draft *draft, uint32_t road, double along_m)
{
    uint32_t low = cb_road_of(draft, road)->first_point;
    uint32_t high = low + cb_road_of(draft, road)->point_count - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(draft->along_m[middle] <= along_m ? &low : &high) = middle;
    }
    return low;
}

cb_way_pose cb_road_pose(const cb_lane_draft *draft, uint32_t road, double along_m)
{
    const uint32_t i = cb_road_segment(draft, road, along_m);
    const cb_vec3 from = draft->life->points.items[i], to = draft->life->points.items[i + 1];
    const double share = (along_m - draft->along_m[i]) / cb_level_length(cb_sub(to, from));
    return (cb_way_pose){cb_lerp(from, to, share), cb_level_unit(cb_sub(to, from))};
}

cb_way_pose cb_arm_pose(const cb_lane_draft *draft, cb_junction_arm arm, double out_m)
{
    const cb_draft_stretch *stretch = &draft->stretches.items[arm.stretch];
    const double sign = arm.end ? -1 : 1;
    const cb_way_pose pose =
        cb_road_pose(draft, stretch->road, stretch->ends_m[arm.end] + sign * out_m);
    return (cb_way_pose){pose.at, cb_scale(pose.facing, sign)};
}

size_t cb_arms_of_node(const cb_lane_draft *draft, size_t first)
{
    size_t end = first;
    while (end < draft->arms.count &&
           draft->arms.items[end].node == draft->arms.items[first].node) {
        end++;
    }
    return end - first;
}

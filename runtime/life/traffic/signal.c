#include "runtime/edition.h"
#include "runtime/life/traffic/lanes.h"

#define REACH_M 12.0

typedef struct search {
    const cb_lanes *lanes;
    cb_vec3 at;
    double best_m;
    cb_signal best;
} search;

// A lane may stop far short of its junction, so it counts as running on to the middle of that.
static void try_end(search *s, cb_vec3 middle, uint32_t index, int end)
{
    const cb_lane *lane = &s->lanes->lanes[index];
    const cb_lane_point *last =
        &s->lanes->points[lane->first_point + (end ? lane->point_count - 1 : 0)];
    const cb_vec3 from = cb_vec3_of_floats(last->at);
    cb_vec3 way = cb_sub(from, cb_vec3_of_floats(last[end ? -1 : 1].at));
    way.y = 0;
    way = cb_scale(way, 1 / CB_MAX(cb_length(way), 1e-9));
    const double along_m =
        CB_MIN(cb_dot(cb_sub(s->at, from), way), cb_dot(cb_sub(middle, from), way));
    const double distance_m = cb_distance(cb_add(from, cb_scale(way, CB_MAX(along_m, 0))), s->at);
    if (distance_m < s->best_m) {
        s->best_m = distance_m;
        s->best = lane->signals[end];
    }
}

cb_signal cb_signal_at(const cb_world *world, cb_vec3 at)
{
    const cb_lanes *lanes = world->now->lanes;
    if (!lanes) {
        return (cb_signal){0};
    }
    search s = {lanes, cb_sub(at, lanes->origin), REACH_M, {0}};
    for (uint32_t i = 0; i < lanes->junction_count; i++) {
        const cb_junction *junction = &lanes->junctions[i];
        const cb_vec3 middle = cb_vec3_of_floats(junction->at), offset = cb_sub(middle, s.at);
        const double reach_m = junction->reach_m + REACH_M;
        if (cb_dot(offset, offset) < reach_m * reach_m) {
            for (uint32_t k = 0; k < junction->turn_count; k++) {
                try_end(&s, middle, lanes->turns[junction->first_turn + k].from, 1);
                try_end(&s, middle, lanes->turns[junction->first_turn + k].to, 0);
            }
        }
    }
    return s.best;
}

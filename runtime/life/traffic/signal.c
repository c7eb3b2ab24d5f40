#include "runtime/edition.h"
#include "runtime/life/traffic/lanes.h"

#define REACH_M 12.0

typedef struct search {
    const cb_lanes *lanes;
    cb_vec3 at;
    double best_m;
    cb_signal best;
} search;

static void try_end(search *s, uint32_t index, int end)
{
    const cb_lane *lane = &s->lanes->lanes[index];
    const uint32_t point = lane->first_point + (end ? lane->point_count - 1 : 0);
    const double distance_m = cb_distance(cb_vec3_of_floats(s->lanes->points[point].at), s->at);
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
        const cb_vec3 offset = cb_sub(cb_vec3_of_floats(junction->at), s.at);
        const double reach_m = junction->reach_m + REACH_M;
        if (cb_dot(offset, offset) < reach_m * reach_m) {
            for (uint32_t k = 0; k < junction->turn_count; k++) {
                try_end(&s, lanes->turns[junction->first_turn + k].from, 1);
                try_end(&s, lanes->turns[junction->first_turn + k].to, 0);
            }
        }
    }
    return s.best;
}

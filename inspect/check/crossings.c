#include "inspect/check/crossings.h"

#include "inspect/check/passage.h"

typedef struct scanner {
    const cb_shores *shores;
    double reach_m, step_m, rise_m, detour_m, least_area_m2;
    cb_shore_list near;
    cb_crossings *crossings;
} scanner;

// A point of an edge.
typedef struct spot {
    const cb_shore *shore;
    cb_vec3 at;
} spot;

static double along_chain(spot place)
{
    return place.shore->along_m + cb_distance(place.shore->from, place.at);
}

// It is left out if `to` has no edge, or if their chain is a short way round.
static bool add_crossing(const scanner *self, spot from, spot to)
{
    if (!to.shore) {
        return true;
    }
    const double apart_m = fabs(along_chain(from) - along_chain(to));
    const bool is_near = from.shore->chain == to.shore->chain &&
                         CB_MIN(apart_m, from.shore->loop_m - apart_m) <= self->detour_m;
    return is_near ||
           CB_PUSH(*self->crossings,
                   (cb_check_crossing){from.at, to.at, from.shore->piece != to.shore->piece});
}

static bool could_face(const scanner *self, const cb_shore *shore, const cb_shore *other)
{
    const cb_vec3 ours = cb_sub(shore->to, shore->from), theirs = cb_sub(other->to, other->from);
    return ours.x * theirs.x + ours.z * theirs.z < 0 &&
           self->shores->areas_m2[other->piece] >= self->least_area_m2 &&
           other->loop_m / 2 > (other->chain == shore->chain ? self->detour_m : 0);
}

static void keep_nearer(const scanner *self, cb_vec3 from, spot other, spot *best)
{
    const double gap_m = hypot(other.at.x - from.x, other.at.z - from.z);
    const double best_m =
        best->shore ? hypot(best->at.x - from.x, best->at.z - from.z) : self->reach_m;
    if (gap_m > 1e-3 && gap_m < best_m && fabs(other.at.y - from.y) <= self->rise_m) {
        *best = other;
    }
}

// Goes straight out from a point of the edge to the first edge that faces it.
static bool cross_straight(const scanner *self, const cb_shore *shore, double share)
{
    const cb_vec3 from = cb_lerp(shore->from, shore->to, share), outward = cb_shore_outward(shore);
    spot best = {0};
    for (size_t i = 0; i < self->near.count; i++) {
        const cb_shore *other = self->near.items[i];
        const cb_vec3 way = cb_sub(other->to, other->from), offset = cb_sub(from, other->from);
        const double where = cb_cross(offset, outward).y / cb_cross(way, outward).y;
        const cb_vec3 met = cb_lerp(other->from, other->to, where);
        if (where >= 0 && where <= 1 && cb_dot(cb_sub(met, from), outward) > 0) {
            keep_nearer(self, from, (spot){other, met}, &best);
        }
    }
    return add_crossing(self, (spot){shore, from}, best);
}

// The navmesh may poke into a doorway with a sharp tip, whose edges face the jambs.
static bool cross_from_corner(const scanner *self, const cb_shore *shore)
{
    spot best = {0};
    for (size_t i = 0; i < self->near.count; i++) {
        const spot other = {self->near.items[i],
                            cb_shore_nearest(self->near.items[i], shore->from)};
        const cb_vec3 gap = cb_sub(other.at, shore->from);
        if (cb_dot(gap, cb_shore_outward(shore)) > 0 &&
            cb_dot(gap, cb_shore_outward(other.shore)) < 0) {
            keep_nearer(self, shore->from, other, &best);
        }
    }
    return add_crossing(self, (spot){shore, shore->from}, best);
}

static bool scan_edge(scanner *self, const cb_shore *shore)
{
    const cb_box around = cb_box_around(cb_shore_bounds(shore), self->reach_m, self->rise_m);
    if (!cb_shores_near(self->shores, around, &self->near)) {
        return false;
    }
    size_t facing = 0;
    for (size_t i = 0; i < self->near.count; i++) {
        if (could_face(self, shore, self->near.items[i])) {
            self->near.items[facing++] = self->near.items[i];
        }
    }
    self->near.count = facing;
    const int steps = facing > 0 ? (int)ceil(cb_shore_length(shore) / self->step_m) : 0;
    for (int i = 0; i < steps; i++) {
        if (!cross_straight(self, shore, (i + 0.5) / steps)) {
            return false;
        }
    }
    return cross_from_corner(self, shore);
}

bool cb_crossings_find(const cb_ground_survey *survey, const cb_shore_tile *tile,
                       cb_crossings *crossings)
{
    const cb_nav_settings *settings = &survey->source->settings;
    const cb_check_limits *limits = &survey->origins->head.limits;
    const double cell_m = settings->tile_size_m / settings->tile_cells;
    const double radius_m = survey->agent->radius_m;
    scanner self = {.shores = survey->shores,
                    .reach_m =
                        limits->doorway_depth_m + cb_passage_sure_width(radius_m, cell_m, false),
                    .step_m = CB_MAX(radius_m, cell_m / 2),
                    .rise_m = cb_nav_step_m(settings, survey->source->agent),
                    .detour_m = limits->doorway_detour_m,
                    .least_area_m2 = cb_least_room_m2(radius_m),
                    .crossings = crossings};
    crossings->count = 0;
    bool kept = true;
    for (size_t i = tile->first; kept && i < tile->end; i++) {
        const cb_shore *shore = &survey->shores->edges.items[i];
        kept = shore->piece != survey->shores->reached || scan_edge(&self, shore);
    }
    free(self.near.items);
    return kept;
}

#include "builders/spawns/surroundings.h"

// How far the floor goes on in a straight line, up to a limit. Leaves `at` at its last point.
static double run_m(cb_footing *footing, cb_vec3 *at, cb_vec3 way, double limit_m)
{
    double gone_m = 0;
    while (gone_m < limit_m) {
        cb_vec3 next = cb_add(*at, cb_scale(way, footing->cell_m));
        if (!cb_footing_settle(footing, &next, footing->step_m, footing->step_m)) {
            break;
        }
        *at = next;
        gone_m += footing->cell_m;
    }
    return gone_m;
}

// From wall to wall. One that is over the limit is not measured to its end.
static double span_m(cb_footing *footing, cb_vec3 at, cb_vec3 way, double limit_m)
{
    cb_vec3 back = at;
    const double ahead_m = run_m(footing, &at, way, limit_m);
    return ahead_m + run_m(footing, &back, cb_scale(way, -1), limit_m - ahead_m) + footing->cell_m +
           2 * footing->radius_m;
}

// It is measured square to the nearest wall, so the corner of a square is wide. It must stay narrow
// a little way along that wall too, so the gap beside a post is no passage.
bool cb_has_width(cb_surveyor *surveyor, cb_vec3 at, const double width_m[2], double slack_m)
{
    cb_footing *footing = &surveyor->footing;
    const double limit_m = cb_clearance_reach_m(width_m);
    const bool has_most = width_m[1] < CB_ANY_CLEARANCE_M;
    const cb_nearest_rim rim = cb_footing_rim(footing, at, limit_m / 2);
    if (rim.distance_m == INFINITY) {
        return !has_most;
    }
    const cb_vec3 level = {rim.along.x, 0, rim.along.z};
    const cb_vec3 along = cb_normalise(level), across = {along.z, 0, -along.x};
    bool fits = span_m(footing, at, across, width_m[0]) + slack_m >= width_m[0];
    for (int side = -1; fits && has_most && side <= 1; side++) {
        cb_vec3 station = at;
        run_m(footing, &station, cb_scale(along, side), side ? CB_PASSAGE_M : 0);
        fits = span_m(footing, station, across, limit_m + slack_m) - slack_m <= width_m[1];
    }
    return fits;
}

typedef CB_ARRAY(const cb_tile_island *) island_list;

static bool add_once(island_list *list, const cb_tile_island *island)
{
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == island) {
            return true;
        }
    }
    return CB_PUSH(*list, island);
}

static bool add_neighbours(cb_footing *footing, const cb_tile_island *island, island_list *list)
{
    bool kept = true;
    for (size_t i = 0; kept && i < island->seams.count; i++) {
        const cb_footing_edge seam = island->seams.items[i];
        const int count = (int)ceil(cb_distance(seam.from, seam.to) / footing->cell_m);
        for (int k = 0; kept && k < count; k++) {
            const cb_tile_island *beyond =
                cb_footing_island(footing, cb_lerp(seam.from, seam.to, (k + 0.5) / count));
            kept = !beyond || add_once(list, beyond);
        }
    }
    return kept;
}

static bool leaves(cb_box bounds, cb_vec3 at, double distance_m)
{
    const cb_vec3 below = cb_sub(at, bounds.min), above = cb_sub(bounds.max, at);
    return fmax(fmax(below.x, below.z), fmax(above.x, above.z)) >= distance_m;
}

bool cb_has_way_out(cb_surveyor *surveyor, cb_vec3 at, double distance_m)
{
    island_list met = {0};
    const cb_tile_island *first = cb_footing_island(&surveyor->footing, at);
    bool kept = !first || CB_PUSH(met, first), is_out = false;
    for (size_t i = 0; kept && !is_out && i < met.count; i++) {
        is_out = leaves(met.items[i]->bounds, at, distance_m);
        kept = is_out || add_neighbours(&surveyor->footing, met.items[i], &met);
    }
    surveyor->is_out_of_memory |= !kept;
    free((void *)met.items);
    return is_out;
}

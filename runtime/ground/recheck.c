#include "runtime/ground/recheck.h"

#include "runtime/ground/walk.h"

// Points of a path lie on the mesh to well within this, seen from above.
#define ON_MESH_M 0.01

static bool stands_at(const cb_nav_query *query, cb_place place, cb_vec3 point)
{
    const cb_flat at = cb_query_flatten_for(query, place.polygon, point);
    const double step_m = cb_nav_step_m(&query->ground->settings, query->agent);
    return cb_flat_distance(at, place.at) * query->ground->cell_m <= ON_MESH_M &&
           cb_distance(cb_query_lift(query, place.polygon, place.at), point) <= step_m;
}

static bool walk_to(cb_nav_query *query, cb_flat to, cb_place *place)
{
    const cb_walk walk = cb_walk_to_end(query, *place, to);
    if (walk.arrived) {
        *place = (cb_place){walk.polygon, to};
    }
    return walk.arrived;
}

// Rounding may put a point of the mesh's outline just outside it, and snapping draws it back in.
static bool walk_near(cb_nav_query *query, cb_vec3 to, cb_place *place)
{
    cb_vec3 point;
    cb_place snapped;
    return walk_to(query, cb_flat_round(cb_query_flatten_for(query, place->polygon, to)), place) ||
           (cb_query_snap(query, to, &point, &snapped) == CB_OK &&
            cb_polygon_frame(snapped.polygon) == cb_polygon_frame(place->polygon) &&
            walk_to(query, snapped.at, place));
}

bool cb_recheck_leg(cb_nav_query *query, cb_vec3 to, cb_place *place)
{
    return walk_near(query, to, place) && stands_at(query, *place, to);
}

bool cb_recheck_start(cb_nav_query *query, cb_vec3 point, cb_place *place)
{
    // On a slope, the nearest point is not the one straight below.
    cb_vec3 nearest;
    return cb_query_snap(query, point, &nearest, place) == CB_OK &&
           walk_near(query, point, place) &&
           cb_flat_distance(cb_query_flatten_for(query, place->polygon, point), place->at) *
                   query->ground->cell_m <=
               ON_MESH_M;
}

bool cb_recheck_link(cb_nav_query *query, cb_vec3 to, cb_place *place)
{
    const cb_vec3 from = cb_query_lift(query, place->polygon, place->at);
    const cb_fan fan = cb_fan_gather(query, *place);
    for (uint32_t i = 0; i < fan.count; i++) {
        for (const cb_landing *end = fan.polygons[i]->landings; end; end = end->next_on_polygon) {
            const cb_place beyond = end->other->place;
            if (end->is_entrance && beyond.polygon && cb_query_allows_link(query, end->link) &&
                cb_query_allows(query, beyond.polygon->area) &&
                stands_at(query, end->place, from) && stands_at(query, beyond, to)) {
                *place = beyond;
                return true;
            }
        }
    }
    return false;
}

// cb_trip_find_path: placing the two ends, and writing out the route.
#include "base/def.h"
#include "base/status.h"
#include "runtime/motion/trip/planner.h"

// The nearest medium wins, and the ground wins a tie.
static cb_status place_end(cb_trip_query *query, uint32_t media, cb_vec3 at, uint32_t *medium,
                           cb_vec3 *point)
{
    double least_m = INFINITY;
    bool absent = false;
    for (uint32_t tried = CB_MEDIUM_GROUND; tried > 0 && least_m > 0; tried /= 2) {
        if (!(media & tried)) {
            continue;
        }
        cb_vec3 found;
        const cb_status status =
            tried == CB_MEDIUM_GROUND
                ? cb_nav_find_nearest(query->ground, at, query->ground->snap_m, &found)
                : cb_air_find_nearest(query->air, tried, at, CB_MIN(query->air->snap_m, least_m),
                                      &found);
        absent = absent || status == CB_NOT_LOADED;
        if (status == CB_OK && cb_distance(at, found) < least_m) {
            least_m = cb_distance(at, found);
            *medium = tried;
            *point = found;
        }
    }
    if (absent && least_m > 0) {
        return CB_NOT_LOADED;
    }
    return least_m < INFINITY ? CB_OK : CB_OFF_MESH;
}

// Goes on counting after CB_ERR_NO_ROOM.
static cb_status add_leg(cb_trip_query *query, uint32_t medium, cb_vec3 from,
                         const cb_trip_crossing *next, cb_trip *trip)
{
    const uint32_t first = trip->count;
    const cb_status status = cb_leg_find(query, medium, from, next->from, trip);
    if (status != CB_OK && status != CB_ERR_NO_ROOM) {
        return status;
    }
    if (trip->legs && trip->leg_count < trip->leg_capacity) {
        trip->legs[trip->leg_count] =
            (cb_trip_leg){medium, next->kind, first, trip->count - first, next->facing};
    }
    trip->leg_count++;
    trip->length_m += cb_distance(next->from, next->to);
    trip->cost += next->cost;
    return CB_OK;
}

static cb_status travel(cb_trip_query *query, const cb_trip_request *request, cb_trip *trip)
{
    if (!cb_has_several(request->media)) {
        const cb_trip_crossing goal = {.from = request->to, .to = request->to};
        return add_leg(query, request->media, request->from, &goal, trip);
    }
    uint32_t media[CB_TRIP_ENDS] = {0};
    cb_vec3 ends[CB_TRIP_ENDS] = {0};
    const cb_status from = place_end(query, request->from_media, request->from, media, ends);
    const cb_status to = place_end(query, request->to_media, request->to, media + 1, ends + 1);
    CB_TRY(to == CB_OFF_MESH ? to : from);
    CB_TRY(to);
    cb_planner *planner = query->planner;
    planner->query = query;
    planner->request = *request;
    planner->columns = 0;
    cb_status status = cb_planner_plan(planner, media, ends);
    trip->columns = (uint32_t)CB_MIN(planner->columns, UINT32_MAX);
    if (status == CB_NOT_LOADED && media[0] == media[1] && media[0] != CB_MEDIUM_GROUND) {
        (void)cb_leg_find(query, media[0], ends[0], ends[1], trip); // For the zones.
    }
    for (uint32_t i = 1; status == CB_OK && i < planner->route_count; i++) {
        const cb_trip_crossing *last = &planner->route[i - 1];
        status = add_leg(query, planner->spaces[last->target].medium, last->to, last + 1, trip);
    }
    return status;
}

static cb_status read_request(const cb_trip_query *query, const cb_trip_request *request,
                              cb_trip_request *ours)
{
    CB_TRY(cb_def_read(ours, sizeof *ours, request, "cb_trip_request", NULL));
    ours->media = ours->media ? ours->media : query->media;
    ours->from_media = ours->from_media ? ours->from_media : ours->media;
    ours->to_media = ours->to_media ? ours->to_media : ours->media;
    const bool sound = !(ours->media & ~query->media) &&
                       !((ours->from_media | ours->to_media) & ~ours->media) &&
                       cb_point_is_sane(ours->from) && cb_point_is_sane(ours->to);
    return sound ? CB_OK : CB_ERR_ARGUMENT;
}

static void empty(cb_trip *trip)
{
    trip->count = trip->leg_count = trip->link_count = 0;
    trip->length_m = trip->cost = 0;
}

cb_status cb_trip_find_path(cb_trip_query *query, const cb_trip_request *request, cb_trip *trip)
{
    if (!query || !request || !trip) {
        return CB_ERR_ARGUMENT;
    }
    cb_trip ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, trip, "cb_trip", NULL));
    empty(&ours);
    ours.columns = ours.zone_count = 0;
    cb_trip_request asked;
    cb_status status =
        ours.points || ours.capacity == 0 ? read_request(query, request, &asked) : CB_ERR_ARGUMENT;
    if (status == CB_OK) {
        status = travel(query, &asked, &ours);
    }
    if (status != CB_OK) {
        empty(&ours);
    } else if (ours.count > ours.capacity || (ours.legs && ours.leg_count > ours.leg_capacity) ||
               (ours.links && ours.link_count > ours.link_capacity)) {
        status = CB_ERR_NO_ROOM;
    }
    CB_TRY(cb_def_write(trip, &ours, sizeof ours));
    return status;
}

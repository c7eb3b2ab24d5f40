// Finding the mesh again after the world has changed, or the game has put a body somewhere.
#include "runtime/ground/nearest.h"
#include "runtime/motion/ground/floor.h"
#include "runtime/motion/ground/mover.h"

// A body this near the mesh, seen from above, is simply put on it.
#define ON_MESH_M 0.01

static cb_status stand_on(cb_ground_mover *mover, cb_place place)
{
    mover->place = place;
    return CB_OK;
}

// For a place that the nearest-point search found. A mover is not eased to another storey.
static cb_status head_for(cb_stride *s, cb_place place)
{
    const cb_vec3 point = cb_query_lift_local(s->query, place.polygon, place.at);
    const cb_vec3 way = cb_sub(point, s->position);
    if (fabs(way.y) > s->mover->height_m / 2) {
        return CB_OFF_MESH;
    }
    const double climb_m = s->query->ground->settings.agents[s->query->agent].climb_m;
    if (cb_flat_length((cb_flat){way.x, way.z}) <= ON_MESH_M && fabs(way.y) <= climb_m) {
        return stand_on(s->mover, place);
    }
    s->mover->exit = point;
    return CB_PENDING;
}

static cb_status look_aboard(cb_stride *s)
{
    const cb_platform *platform = cb_fleet_find(&s->query->ground->fleet, s->mover->platform);
    const cb_place place = cb_query_find_aboard(s->query, platform, s->position, s->query->snap_m);
    return place.polygon ? head_for(s, place) : CB_OFF_MESH;
}

static cb_status look(cb_stride *s)
{
    cb_ground_mover *mover = s->mover;
    if (mover->platform && !mover->placed) {
        return look_aboard(s);
    }
    cb_mover_board(mover, NULL);
    s->position = mover->left_at;
    cb_floor floor;
    const bool has_floor = cb_floor_find(s->query, s->position, &floor);
    if (has_floor && cb_floor_is_usable(&floor) && !mover->placed) {
        return stand_on(mover, floor.place);
    }
    cb_vec3 nearest;
    cb_place place;
    const cb_status status = cb_query_snap(s->query, s->position, &nearest, &place);
    const cb_frame *frame = status == CB_OK ? cb_polygon_frame(place.polygon) : NULL;
    if (frame && (!has_floor || cb_distance(nearest, s->position) <=
                                    cb_distance(floor.point, s->position) + ON_MESH_M)) {
        cb_mover_board(mover, cb_frame_platform(frame));
        s->position = cb_frame_to_local(frame, s->position);
    } else if (has_floor && cb_floor_is_usable(&floor)) {
        return stand_on(mover, floor.place);
    } else if (has_floor) {
        return cb_floor_find_exit(s->query, &floor, &mover->exit) ? CB_PENDING
               : status == CB_NOT_LOADED                          ? CB_NOT_LOADED
                                                                  : CB_OFF_MESH;
    }
    return status == CB_OK ? head_for(s, place) : status;
}

static void ease(cb_stride *s, cb_body *body)
{
    cb_ground_mover *mover = s->mover;
    const double away_m = cb_distance(s->position, mover->exit);
    const double step_m = mover->def.speed_m_s * s->dt_s;
    cb_vec3 to = away_m > step_m ? cb_lerp(s->position, mover->exit, step_m / away_m) : mover->exit;
    cb_floor floor;
    if (!mover->platform && cb_floor_find(s->query, to, &floor)) {
        to.y = floor.point.y;
    }
    const cb_vec3 from = body->position;
    body->position = cb_frame_to_world(cb_mover_frame(mover), to);
    body->velocity = cb_scale(cb_sub(body->position, from), 1 / s->dt_s);
    if (away_m <= step_m) {
        mover->seen_at = UINT64_MAX; // The next tick looks again, and finds the mesh underfoot.
    }
}

bool cb_stride_find_footing(cb_stride *stride, cb_body *body)
{
    cb_ground_mover *mover = stride->mover;
    const uint64_t epoch = stride->query->ground->epoch;
    stride->position = cb_frame_to_local(cb_mover_frame(mover), body->position);
    if (mover->placed || mover->seen_at != epoch ||
        (mover->place.polygon && !cb_query_allows(stride->query, mover->place.polygon->area))) {
        mover->place.polygon = NULL;
        mover->status = look(stride);
        mover->seen_at = epoch;
        mover->placed = false;
    }
    if (mover->place.polygon) {
        stride->position =
            cb_query_lift_local(stride->query, mover->place.polygon, mover->place.at);
    } else if (mover->status == CB_PENDING) {
        ease(stride, body);
    } else {
        body->velocity = (cb_vec3){0};
    }
    return mover->place.polygon != NULL;
}

// A place in the air is one where the flyer fits, that it can get to, and that sees the target.
#include "citybake/air_path.h"
#include "runtime/ai/position/terrain.h"

#define SNAP_M 3.0
#define STAND_OFF_M 1.0 // From what hid the target.

// How far the target can see towards a point in the world. Voxels stand in for collision if there
// is none. They may cover a target that is near a wall, so they are asked from the other end.
static bool find_screen(const cb_airspace *space, cb_vec3 point, cb_vec3 *screen)
{
    const cb_vec3 sought = space->survey.sought;
    cb_collision_hit hit;
    if (cb_moment_cast(space->survey.moment, sought, point, 0, &hit) != CB_NOT_FOUND) {
        *screen = hit.position;
        return hit.blocked;
    }
    cb_air_hit voxel = {.struct_size = sizeof voxel};
    const bool is_hidden = cb_air_cast_ray(space->query, point, sought, &voxel) == CB_OK &&
                           voxel.blocked && cb_distance(voxel.point, sought) > STAND_OFF_M;
    *screen = voxel.point;
    return is_hidden;
}

static bool make_free(const cb_airspace *space, cb_vec3 *point)
{
    return cb_air_find_nearest(space->query, CB_MEDIUM_AIR, *point, SNAP_M, point) == CB_OK;
}

// It ducks under a ceiling, and comes nearer only if that does not help.
static cb_vec3 come_into_view(const cb_airspace *space, cb_vec3 point)
{
    const cb_vec3 sought = space->survey.sought;
    cb_vec3 screen, unused;
    if (!find_screen(space, point, &screen)) {
        return point;
    }
    const cb_vec3 lower = {point.x, CB_MAX(screen.y - STAND_OFF_M, sought.y), point.z};
    if (lower.y < point.y && !find_screen(space, lower, &unused)) {
        return lower;
    }
    return cb_lerp(screen, sought, STAND_OFF_M / CB_MAX(cb_distance(screen, sought), STAND_OFF_M));
}

static bool settle(const cb_terrain *self, cb_vec3 *point)
{
    const cb_airspace *space = (const cb_airspace *)self;
    const cb_vec3 seen = come_into_view(space, cb_frame_to_world(self->frame, *point));
    cb_vec3 at = seen, screen;
    if (!make_free(space, &at) || (cb_distance(at, seen) > 0 && find_screen(space, at, &screen)) ||
        cb_air_can_reach(space->query, space->survey.here, at) == CB_UNREACHABLE) {
        return false;
    }
    *point = cb_frame_to_local(self->frame, at);
    return true;
}

static bool accepts(const cb_terrain *self, cb_vec3 point)
{
    const cb_airspace *space = (const cb_airspace *)self;
    const cb_vec3 at = cb_frame_to_world(self->frame, point);
    cb_vec3 screen;
    return cb_air_test_point(space->query, at, NULL) == CB_OK && !find_screen(space, at, &screen);
}

void cb_airspace_survey(cb_airspace *space, const cb_place_survey *survey, cb_air_query *query,
                        const cb_frame *frame)
{
    *space = (cb_airspace){.terrain = {.settle = settle,
                                       .accepts = accepts,
                                       .frame = frame,
                                       .target = cb_frame_to_local(frame, survey->target)},
                           .survey = *survey,
                           .query = query};
}

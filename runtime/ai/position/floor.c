// A place on the ground is one that a straight walk from the target arrives at. That keeps it on
// the mesh, on the target's floor and on its side of every wall, and needs no search.
#include "runtime/ai/position/terrain.h"

#include "runtime/ground/walk.h"

#define EDGE_M 0.1      // How far inside the mesh's edge a point is put.
#define UNDERFOOT_M 0.5 // A point this near to the mesh is on it.
#define STOREY_M 1.5
#define DROP_M 100.0 // How far beneath a target in the air the ground is looked for.

typedef struct stop {
    cb_place place;
    cb_vec3 at;
    cb_vec3 inward; // The normal of the edge that stopped it, or zero if it arrived.
    bool has_arrived;
} stop;

// Both `to` and the answer are in the frame of the polygon.
static stop walk_to(cb_nav_query *query, cb_place from, cb_vec3 to)
{
    const cb_walk walk = cb_walk_to_end(query, from, cb_flat_round(cb_query_flatten(query, to)));
    const cb_flat end = cb_flat_along(walk.from, walk.way, walk.leave);
    stop found = {.place = {walk.polygon, end},
                  .at = cb_query_lift_local(query, walk.polygon, end),
                  .has_arrived = walk.arrived};
    if (!walk.arrived) {
        const cb_flat edge = cb_flat_sub(cb_polygon_corner(walk.polygon, walk.edge + 1),
                                         cb_polygon_corner(walk.polygon, walk.edge));
        found.inward = cb_scale((cb_vec3){edge.z, 0, -edge.x}, 1 / cb_flat_length(edge));
    }
    return found;
}

// A point beyond an edge goes back square to it, so that it can slide along a wall.
static bool settle(const cb_terrain *self, cb_vec3 *point)
{
    const cb_floor_terrain *floor = (const cb_floor_terrain *)self;
    stop end = walk_to(floor->query, floor->footing, *point);
    if (!end.has_arrived) {
        const double beyond_m = cb_dot(cb_level_offset(*point, end.at), end.inward);
        end = walk_to(floor->query, floor->footing,
                      cb_add(*point, cb_scale(end.inward, beyond_m + EDGE_M)));
    }
    if (!end.has_arrived) {
        end = walk_to(floor->query, floor->footing, cb_add(end.at, cb_scale(end.inward, EDGE_M)));
    }
    *point = end.at;
    return end.has_arrived;
}

// Collision does not know platforms, and a world may have none.
static bool has_sight(const cb_floor_terrain *floor, cb_vec3 point)
{
    const cb_place_survey *survey = &floor->survey;
    const cb_vec3 eye = cb_add(point, (cb_vec3){0, survey->eye_m, 0});
    cb_collision_hit hit;
    return !floor->terrain.frame &&
           cb_moment_cast(survey->moment, eye, survey->sought, 0, &hit) == CB_OK && !hit.blocked;
}

// A bench or a post between a bot and its target is no reason to move.
static bool accepts(const cb_terrain *self, cb_vec3 point)
{
    const cb_floor_terrain *floor = (const cb_floor_terrain *)self;
    const stop end = walk_to(floor->query, floor->footing, point);
    if (cb_level_distance(end.at, point) < EDGE_M && fabs(end.at.y - point.y) < UNDERFOOT_M) {
        return true;
    }
    cb_vec3 ground;
    return (floor->survey.shoots || fabs(point.y - self->target.y) < STOREY_M) &&
           has_sight(floor, point) &&
           cb_nav_find_nearest(floor->query, point, UNDERFOOT_M, &ground) == CB_OK;
}

static bool find_ground_beneath(const cb_floor_terrain *floor, cb_place *place)
{
    const cb_vec3 from = floor->survey.target, to = cb_add(from, (cb_vec3){0, -DROP_M, 0});
    cb_collision_hit hit;
    return cb_moment_cast(floor->survey.moment, from, to, 0, &hit) == CB_OK && hit.blocked &&
           cb_query_snap(floor->query, hit.position, &hit.position, place) == CB_OK;
}

static cb_place find_footing(const cb_floor_terrain *floor, cb_place own)
{
    const cb_vec3 target = cb_frame_to_local(cb_polygon_frame(own.polygon), floor->survey.target);
    const stop straight = walk_to(floor->query, own, target);
    if (!straight.has_arrived || fabs(straight.at.y - target.y) > UNDERFOOT_M) {
        cb_vec3 at;
        cb_place theirs;
        if ((cb_query_snap(floor->query, floor->survey.target, &at, &theirs) == CB_OK ||
             (!straight.has_arrived && find_ground_beneath(floor, &theirs))) &&
            cb_query_reach(floor->query, own.polygon, theirs.polygon) == CB_OK) {
            return theirs;
        }
    }
    const cb_polygon *polygon = straight.place.polygon;
    return (cb_place){polygon, cb_polygon_settle(polygon, straight.place.at)};
}

bool cb_floor_survey(cb_floor_terrain *floor, const cb_place_survey *survey, cb_nav_query *query)
{
    *floor = (cb_floor_terrain){
        .terrain = {.settle = settle, .accepts = accepts}, .survey = *survey, .query = query};
    cb_vec3 at;
    cb_place own;
    if (cb_query_snap(query, survey->here, &at, &own) != CB_OK ||
        cb_distance(at, survey->here) > UNDERFOOT_M) {
        return false;
    }
    floor->footing = find_footing(floor, own);
    floor->terrain.frame = cb_polygon_frame(floor->footing.polygon);
    floor->terrain.target = cb_frame_to_local(floor->terrain.frame, survey->target);
    floor->terrain.target.y = cb_polygon_height(floor->footing.polygon, floor->footing.at);
    return true;
}

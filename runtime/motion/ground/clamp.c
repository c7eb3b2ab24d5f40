#include "runtime/motion/ground/clamp.h"

#include "runtime/ground/walk.h"
#include "runtime/motion/braking.h"

enum { MAX_POLYGONS = 32, MAX_SLIDES = 4 };

// A slide aims this many cells off its wall, or rounding would turn it back in.
#define LEAN (2.0 / CB_PLANE_STEPS)

// Whether a point of one of the polygon's edges lies in a way out that the query may take.
static bool is_open_at(const cb_nav_query *query, const cb_polygon *polygon, cb_flat a, cb_flat b,
                       cb_flat point)
{
    const cb_flat edge = cb_flat_sub(b, a);
    for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
        const cb_flat right = portal->right->at, left = portal->left->at;
        const double to_right = cb_flat_dot(cb_flat_sub(right, point), edge);
        const double to_left = cb_flat_dot(cb_flat_sub(left, point), edge);
        if (cb_flat_side(a, b, right) == 0 && cb_flat_side(a, b, left) == 0 &&
            to_right * to_left <= 0 && cb_query_allows(query, portal->to->area)) {
            return true;
        }
    }
    return false;
}

// Only a wall that the point is abreast of counts. Paths touch corners, so braking for a wall's end
// would halt a mover at each of them.
static bool faces_wall(const cb_nav_query *query, const cb_polygon *polygon, uint32_t edge,
                       cb_flat at, double reach, cb_limit *wall)
{
    const cb_flat a = cb_polygon_corner(polygon, edge), b = cb_polygon_corner(polygon, edge + 1);
    const cb_flat way = cb_flat_sub(b, a), offset = cb_flat_sub(at, a);
    const double whole = cb_flat_dot(way, way), side = cb_flat_cross(way, offset);
    const double along = cb_flat_dot(way, offset);
    if (side < 0 || side * side > reach * reach * whole || along <= 0 || along >= whole ||
        is_open_at(query, polygon, a, b, cb_flat_along(a, way, along / whole))) {
        return false;
    }
    const double length = sqrt(whole);
    *wall = (cb_limit){cb_flat_scale(cb_flat_left(way), 1 / length), side / length};
    return true;
}

void cb_clamp_brake_for_walls(const cb_nav_query *query, cb_place place, double speed_m_s,
                              double braking_m_s2, double dt_s, cb_limits *limits)
{
    const double cell_m = query->ground->cell_m;
    const double stop_m = speed_m_s * (speed_m_s / (2 * braking_m_s2) + dt_s);
    const double reach = (stop_m + CB_WALL_SKIN_M) / cell_m;
    const cb_polygon *polygons[MAX_POLYGONS];
    cb_fan near = {polygons, 1, false};
    polygons[0] = place.polygon;
    for (uint32_t i = 0; i < near.count; i++) {
        const cb_polygon *polygon = polygons[i];
        for (uint32_t edge = 0; edge < polygon->corner_count; edge++) {
            cb_limit wall;
            if (limits->count < CB_MAX_WALL_LIMITS &&
                faces_wall(query, polygon, edge, place.at, reach, &wall)) {
                const double room_m = wall.least * cell_m - CB_WALL_SKIN_M;
                wall.least = -cb_stopping_speed(room_m, braking_m_s2, dt_s);
                limits->items[limits->count++] = wall;
            }
        }
        for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
            if (near.count < MAX_POLYGONS && cb_query_allows(query, portal->to->area) &&
                !cb_fan_holds(&near, portal->to) &&
                cb_flat_gap(place.at, portal->right->at, portal->left->at) <= reach) {
                polygons[near.count++] = portal->to;
            }
        }
    }
    limits->firm_count = limits->count;
}

static cb_flat without_part_against(cb_flat way, cb_flat normal)
{
    return cb_flat_along(way, normal, -CB_MIN(cb_flat_dot(way, normal), 0));
}

cb_slide cb_clamp_slide(cb_nav_query *query, cb_place from, cb_flat way_m, cb_flat velocity)
{
    const double cell_m = query->ground->cell_m;
    const cb_flat whole = cb_flat_scale(way_m, 1 / cell_m);
    cb_slide slide = {.place = from, .velocity = velocity};
    cb_flat aim = cb_flat_along(from.at, whole, 1);
    for (int i = 0; i < MAX_SLIDES; i++) {
        const cb_flat to = cb_flat_round(aim);
        const cb_walk walk = cb_walk_to_end(query, slide.place, to);
        const cb_flat end = cb_flat_along(walk.from, walk.way, walk.leave);
        slide.place =
            (cb_place){walk.polygon, walk.arrived ? to : cb_polygon_settle(walk.polygon, end)};
        slide.first_touch = i == 0 ? slide.place : slide.first_touch;
        if (walk.arrived) {
            slide.owed_m = cb_flat_scale(cb_flat_sub(aim, to), cell_m);
            return slide;
        }
        const cb_flat normal =
            cb_flat_unit(cb_flat_left(cb_flat_sub(cb_polygon_corner(walk.polygon, walk.edge + 1),
                                                  cb_polygon_corner(walk.polygon, walk.edge))));
        const cb_flat rest = without_part_against(cb_flat_sub(aim, end), normal);
        slide.touched = true;
        slide.velocity = without_part_against(slide.velocity, normal);
        if (cb_flat_dot(rest, whole) <= 0 || cb_flat_length(rest) < LEAN) {
            break;
        }
        aim = cb_flat_along(cb_flat_along(slide.place.at, rest, 1), normal, LEAN);
    }
    // It is in a corner, and keeps no more speed than it could use.
    const double moved = cb_flat_distance(from.at, slide.place.at), wanted = cb_flat_length(whole);
    if (moved < wanted) {
        slide.velocity = cb_flat_cap(slide.velocity, cb_flat_length(velocity) * moved / wanted);
    }
    return slide;
}

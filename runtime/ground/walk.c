#include "runtime/ground/walk.h"

#include "base/prefetch.h"

#include <float.h>

// Following a line through this many polygons takes about as long as a search's look across one.
enum { POLYGONS_A_LOOK = 4 };

bool cb_fan_holds(const cb_fan *fan, const cb_polygon *polygon)
{
    for (uint32_t i = fan->count; i > 0; i--) {
        if (fan->polygons[i - 1] == polygon) {
            return true;
        }
    }
    return false;
}

cb_fan cb_fan_gather(cb_nav_query *query, cb_place place)
{
    cb_fan fan = {query->fan, 1, false};
    fan.polygons[0] = place.polygon;
    uint32_t touching = 0;
    for (uint32_t i = 0; i < fan.count; i++) {
        for (const cb_portal *portal = fan.polygons[i]->portals; portal; portal = portal->next) {
            const cb_flat right = cb_flat_sub(portal->right->at, place.at);
            const cb_flat left = cb_flat_sub(portal->left->at, place.at);
            if (cb_flat_cross(right, left) != 0 || cb_flat_dot(right, left) > 0) {
                continue;
            }
            touching++;
            if (fan.count < CB_MAX_FAN && !cb_fan_holds(&fan, portal->to)) {
                fan.polygons[fan.count++] = portal->to;
            }
        }
    }
    // A ring has as many joints as members, and a chain has one fewer. Each was met twice.
    fan.closed = touching >= 2 * fan.count;
    return fan;
}

cb_walk cb_walk_start(const cb_nav_query *query, cb_place from, cb_flat to)
{
    // No exact walk comes near the limit. It ends one so long that its products are rounded.
    return (cb_walk){.polygon = from.polygon,
                     .from = from.at,
                     .way = cb_flat_sub(to, from.at),
                     .next = from.polygon,
                     .passed = -DBL_MIN,
                     .steps_left = 4 * query->ground->polygon_count};
}

// Whether one stays in the polygon for a while, going this way from a point of its outline.
static bool leads_into(const cb_polygon *polygon, cb_flat at, cb_flat way)
{
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const cb_flat a = cb_polygon_corner(polygon, i), b = cb_polygon_corner(polygon, i + 1);
        if (cb_flat_side(a, b, at) == 0 && cb_flat_cross(cb_flat_sub(b, a), way) < 0) {
            return false;
        }
    }
    return true;
}

static const cb_polygon *pass_vertex(cb_nav_query *query, cb_place place, cb_flat way)
{
    const cb_fan fan = cb_fan_gather(query, place);
    const cb_polygon *cheapest = NULL;
    double weight = INFINITY;
    for (uint32_t i = 0; i < fan.count; i++) {
        if (cb_query_weight(query, fan.polygons[i]) < weight &&
            leads_into(fan.polygons[i], place.at, way)) {
            cheapest = fan.polygons[i];
            weight = cb_query_weight(query, cheapest);
        }
    }
    return cheapest;
}

static const cb_polygon *find_next(cb_nav_query *query, cb_walk *walk)
{
    const cb_vertex *farthest = NULL;
    for (const cb_portal *portal = walk->polygon->portals; portal; portal = portal->next) {
        const cb_vertex *const ends[2] = {portal->right, portal->left};
        double sides[2];
        for (int i = 0; i < 2; i++) {
            const cb_flat offset = cb_flat_sub(ends[i]->at, walk->from);
            sides[i] = cb_flat_cross(walk->way, offset);
            if (sides[i] == 0 && cb_flat_dot(offset, walk->way) > walk->passed) {
                walk->passed = cb_flat_dot(offset, walk->way);
                farthest = ends[i];
            }
        }
        if (sides[0] < 0 && sides[1] > 0 && cb_query_allows(query, portal->to->area)) {
            return portal->to;
        }
    }
    return farthest ? pass_vertex(query, (cb_place){walk->polygon, farthest->at}, walk->way) : NULL;
}

bool cb_walk_next(cb_nav_query *query, cb_walk *walk)
{
    if (!walk->next || walk->steps_left-- == 0) {
        return false;
    }
    const cb_polygon *polygon = walk->polygon = walk->next;
    walk->enter = walk->leave;
    walk->leave = 1;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const cb_flat a = cb_polygon_corner(polygon, i);
        const cb_flat edge = cb_flat_sub(cb_polygon_corner(polygon, i + 1), a);
        const double closing = cb_flat_cross(walk->way, edge);
        const double room = cb_flat_cross(edge, cb_flat_sub(walk->from, a));
        if (closing > 0 && room / closing < walk->leave) {
            walk->leave = room / closing;
            walk->edge = i;
        }
    }
    walk->arrived = walk->leave == 1;
    walk->leave = CB_MAX(walk->leave, walk->enter);
    walk->next = walk->arrived ? NULL : find_next(query, walk);
    return true;
}

cb_walk cb_walk_to_end(cb_nav_query *query, cb_place from, cb_flat to)
{
    cb_walk walk = cb_walk_start(query, from, to);
    while (cb_walk_next(query, &walk)) {
    }
    return walk;
}

// The portal by which a line leaves a polygon, unless it leaves by a wall or a vertex.
static const cb_portal *find_exit(const cb_polygon *polygon, cb_flat from, cb_flat way)
{
    const cb_portal *portal = polygon->portals;
    for (; portal; portal = portal->next) {
        CB_PREFETCH_LINE(portal->to);
        const double right = cb_flat_cross(way, cb_flat_sub(portal->right->at, from));
        const double left = cb_flat_cross(way, cb_flat_sub(portal->left->at, from));
        if (CB_MAX(right, -left) < 0) {
            break;
        }
    }
    return portal;
}

const cb_polygon *cb_walk_quickly(cb_nav_query *query, cb_place from, cb_place to, double weight)
{
    cb_walk walk = cb_walk_start(query, from, to.at);
    for (size_t crossed = 0; crossed < walk.steps_left; crossed++) {
        query->work += crossed % POLYGONS_A_LOOK == 0;
        if (!walk.polygon || cb_query_weight(query, walk.polygon) != weight) {
            return NULL;
        }
        if (walk.polygon == to.polygon) {
            return walk.polygon;
        }
        const cb_portal *portal = find_exit(walk.polygon, from.at, walk.way);
        if (portal ? cb_flat_side(portal->right->at, portal->left->at, to.at) >= 0
                   : cb_polygon_holds(walk.polygon, to.at)) {
            return walk.polygon;
        }
        walk.polygon = portal ? portal->to : find_next(query, &walk);
    }
    return NULL;
}

bool cb_is_in_plain_sight(cb_nav_query *query, cb_place from, cb_place to)
{
    const cb_polygon *last = cb_walk_quickly(query, from, to, 1);
    if (!last || last == to.polygon) {
        return last != NULL;
    }
    const cb_fan fan = cb_fan_gather(query, to);
    return cb_fan_holds(&fan, last);
}

double cb_distance_to_missing(const cb_polygon *polygon, cb_flat point)
{
    const cb_ground_tile *tile = polygon->island->tile;
    const unsigned sides = polygon->seam_sides ? cb_tile_missing_sides(tile) : 0;
    double least = INFINITY;
    for (int side = 0; side < CB_SIDES; side++) {
        const uint32_t end = sides & 1U << side ? tile->rim.first[side + 1] : 0;
        for (uint32_t i = tile->rim.first[side]; i < end; i++) {
            const cb_rim_edge *edge = &tile->rim.edges[i];
            if (edge->polygon == polygon) {
                least = fmin(least, cb_flat_gap(point, edge->low->at, edge->high->at));
            }
        }
    }
    return least;
}

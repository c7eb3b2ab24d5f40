#include "runtime/ground/route/trail.h"

#include "runtime/ground/tighten.h"
#include "runtime/ground/walk.h"

#include <string.h>

// Differs from every way that a corner can turn.
enum { NO_TURN = 2 };

cb_corner cb_corner_at(cb_place place)
{
    return (cb_corner){.step = {.place = place},
                       .slot = place.polygon->island->tile->slot,
                       .patch = place.polygon->patch};
}

static void put(cb_trail *trail, uint32_t index, cb_place place)
{
    trail->corners[index] = cb_corner_at(place);
    trail->rides = trail->rides || cb_polygon_frame(place.polygon);
}

void cb_trail_begin(cb_trail *trail, cb_place start)
{
    trail->count = trail->unchecked = 1;
    trail->rides = false;
    put(trail, 0, start);
}

bool cb_trail_append(cb_trail *trail, cb_place place)
{
    if (trail->count == trail->capacity) {
        return false;
    }
    put(trail, trail->count++, place);
    return true;
}

bool cb_trail_hop(cb_trail *trail, const cb_landing *entrance, double cost)
{
    trail->corners[trail->count - 1].step.cost = cost;
    if (!cb_trail_append(trail, entrance->other->place)) {
        return false;
    }
    trail->corners[trail->count - 1].step.via = entrance;
    return true;
}

static int turn_at(const cb_corner *corner)
{
    const double side =
        cb_flat_side(corner[-1].step.place.at, corner->step.place.at, corner[1].step.place.at);
    return (side > 0) - (side < 0);
}

bool cb_trail_splice(cb_trail *trail, uint32_t from, uint32_t to, const cb_search_target *target)
{
    uint32_t end = from + 1; // Where the target goes.
    for (const cb_step *step = target->last; step->link; step = step->link) {
        end++;
    }
    const uint32_t kept = trail->count - to;
    if (end + CB_MAX(kept, 1) > trail->capacity) {
        return false;
    }
    cb_corner *corners = trail->corners;
    memmove(&corners[end], &corners[to], kept * sizeof *corners);
    trail->count = end + CB_MAX(kept, 1);
    if (kept == 0) {
        put(trail, end, target->place);
    }
    double reached = target->cost;
    const cb_step *step = target->last;
    for (uint32_t i = end - 1; i > from; i--, step = step->link) {
        put(trail, i, step->place);
        corners[i].step.cost = reached - step->cost;
        corners[i].step.border = step->border;
        corners[i].step.via = step->via;
        reached = step->cost;
    }
    corners[from].step.cost = reached;
    for (uint32_t i = from + 1; i < end; i++) {
        corners[i].turn = turn_at(&corners[i]);
    }
    trail->unchecked = CB_CLAMP(from, 1, trail->unchecked);
    return true;
}

bool cb_trail_draw_back(cb_trail *trail, cb_nav_query *query, double length)
{
    cb_corner *tip = &trail->corners[trail->count - 1];
    cb_step *from = &tip[-1].step;
    const double share = 1 - length / cb_flat_distance(from->place.at, tip->step.place.at);
    const cb_flat at = cb_flat_round(cb_flat_lerp(from->place.at, tip->step.place.at, share));
    const double weight = cb_query_weight(query, tip->step.place.polygon);
    const cb_polygon *polygon = cb_walk_quickly(query, from->place, (cb_place){NULL, at}, weight);
    if (polygon) {
        from->cost = weight * cb_flat_distance(from->place.at, at);
        *tip = cb_corner_at((cb_place){polygon, at});
        tip->loose = true;
        tip->turn = NO_TURN;
    }
    return polygon != NULL;
}

double cb_trail_cost(const cb_trail *trail, uint32_t from, uint32_t to)
{
    double cost = 0;
    for (uint32_t i = from; i < to; i++) {
        cost += trail->corners[i].step.cost;
    }
    return cost;
}

uint32_t cb_trail_next_slack(cb_trail *trail)
{
    for (; trail->unchecked + 1 < trail->count; trail->unchecked++) {
        cb_corner *corner = &trail->corners[trail->unchecked];
        if (!corner->step.via && !corner[1].step.via && turn_at(corner) != corner->turn) {
            corner->turn = turn_at(corner);
            return trail->unchecked;
        }
    }
    return 0;
}

static const cb_portal *portal_through(cb_place place)
{
    const cb_portal *portal = place.polygon->portals;
    for (; portal; portal = portal->next) {
        const cb_flat right = cb_flat_sub(portal->right->at, place.at);
        const cb_flat left = cb_flat_sub(portal->left->at, place.at);
        if (cb_flat_cross(right, left) == 0 && cb_flat_dot(right, left) < 0) {
            break;
        }
    }
    return portal;
}

bool cb_corner_relocate(cb_corner *corner, uint32_t agent)
{
    cb_step *step = &corner->step;
    const cb_ground_tile *tile = corner->slot->tiles[agent];
    step->place.polygon = tile ? cb_tile_find_polygon(tile, corner->patch, step->place.at) : NULL;
    if (!step->place.polygon || !cb_polygon_holds(step->place.polygon, step->place.at)) {
        return false;
    }
    step->border = step->border ? portal_through(step->place) : NULL;
    return true;
}

bool cb_trail_revalidate(cb_trail *trail, cb_nav_query *query)
{
    // A platform may have gone, and its slot with it.
    bool valid = !trail->rides;
    for (uint32_t i = 0; valid && i < trail->count; i++) {
        const cb_step *step = &trail->corners[i].step;
        valid = cb_corner_relocate(&trail->corners[i], query->agent) &&
                (i == 0 || step->via ||
                 cb_straight_cost(query, trail->corners[i - 1].step.place, step->place) < INFINITY);
    }
    return valid;
}

cb_step *cb_trail_chain(cb_trail *trail)
{
    for (uint32_t i = 0; i < trail->count; i++) {
        trail->corners[i].step.link = i + 1 < trail->count ? &trail->corners[i + 1].step : NULL;
    }
    return &trail->corners->step;
}

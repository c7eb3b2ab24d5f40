// A flyer in free air: straight for a goal in plain sight, and otherwise by a path through the
// octree, and round other flyers.
#include "citybake/air_path.h"
#include "runtime/ai/flier/flier.h"
#include "runtime/air/query.h"

enum { AVOIDED = 4 };

#define REPLAN_SHARE 0.15 // Of its distance: how far a goal moves before it needs a new search.
#define RETRY_S 1.0
#define TURN_RADIUS_M 3.0
#define LIFT_M 0.25 // Keeps a line from the ground from touching it.
#define HORIZON_S 0.7
#define LEAST_HORIZON_S 0.1
#define BERTH_M 0.5 // Between two flyers' bodies.

void cb_flier_drop_route(cb_flier *flier)
{
    (void)cb_air_mover_set_path(flier->mover, NULL, 0);
    flier->route = CB_ROUTE_NONE;
}

bool cb_flier_find_air_above(const cb_bot_turn *turn, cb_vec3 point, cb_vec3 *above)
{
    cb_air_query *query = cb_flier_query(turn);
    const cb_vec3 hoped = cb_add(point, (cb_vec3){0, query->radius_m + query->air->voxel_m, 0});
    return cb_air_find_nearest(query, CB_MEDIUM_AIR, hoped, query->snap_m, above) == CB_OK &&
           !cb_moment_is_blocked(&turn->bots->moment, cb_add(point, (cb_vec3){0, LIFT_M, 0}),
                                 *above);
}

static cb_status find_end(const cb_bot_turn *turn, cb_vec3 *end)
{
    *end = turn->bot->order.goal;
    const cb_status status = cb_air_test_point(cb_flier_query(turn), *end, NULL);
    return status == CB_OFF_MESH && cb_flier_find_air_above(turn, *end, end) ? CB_OK : status;
}

static bool go_straight(cb_bot_turn *turn, cb_flier *flier, cb_vec3 end)
{
    const cb_vec3 at = turn->body->position;
    cb_air_hit hit = {.struct_size = sizeof hit};
    if (cb_air_cast_agent(cb_flier_query(turn), flier->medium, at, end, &hit) != CB_OK ||
        hit.blocked) {
        return false;
    }
    const cb_curve line = {{at, cb_lerp(at, end, 1.0 / 3), cb_lerp(at, end, 2.0 / 3), end}};
    flier->route = CB_ROUTE_STRAIGHT;
    return cb_air_mover_set_path(flier->mover, &line, 1) == CB_OK;
}

static cb_status search(cb_bot_turn *turn, cb_flier *flier, cb_vec3 end)
{
    cb_air_query *query = cb_flier_query(turn);
    cb_vec3 corners[CB_FLIER_MAX_CORNERS];
    cb_curve curves[CB_FLIER_MAX_CURVES];
    cb_air_path path = {
        .struct_size = sizeof path, .capacity = CB_FLIER_MAX_CORNERS, .points = corners};
    const cb_air_smooth_def def = {.struct_size = sizeof def, .turn_radius_m = TURN_RADIUS_M};
    cb_air_smooth_result smooth = {.struct_size = sizeof smooth};
    CB_TRY(cb_air_find_path(query, turn->body->position, end, &path));
    CB_TRY(
        cb_air_smooth_path(query, &def, corners, path.count, curves, CB_FLIER_MAX_CURVES, &smooth));
    flier->route = CB_ROUTE_SEARCHED;
    return cb_air_mover_set_path(flier->mover, curves, smooth.curve_count);
}

// While it waits for a search it keeps to the route that it has, if any.
static cb_status plan(cb_bot_turn *turn, cb_flier *flier)
{
    cb_vec3 end;
    cb_status status = find_end(turn, &end);
    if (status == CB_OK && !go_straight(turn, flier, end)) {
        if (!turn->bot->may_search) {
            turn->bot->wants_search = true;
            return CB_PENDING;
        }
        status = search(turn, flier, end);
    }
    flier->planned_for = turn->bot->order.goal;
    flier->route_end = end;
    flier->failure = status;
    if (status != CB_OK) {
        cb_flier_drop_route(flier);
        flier->retry_at_s = turn->bots->time_s + RETRY_S;
    }
    return status;
}

static bool needs_plan(const cb_bot_turn *turn, const cb_flier *flier)
{
    const cb_bot_order *order = &turn->bot->order;
    const double moved_m = cb_distance(order->goal, flier->planned_for);
    if (flier->route == CB_ROUTE_NONE) {
        return flier->failure == CB_OK || moved_m > CB_SAME_GOAL_M ||
               turn->bots->time_s >= flier->retry_at_s;
    }
    const double left_m = cb_distance(turn->body->position, order->goal);
    return flier->mover->state.status != CB_OK ||
           moved_m > (flier->route == CB_ROUTE_SEARCHED ? REPLAN_SHARE * left_m : 0);
}

static bool is_flying(const void *context, const cb_bot_view *view)
{
    (void)context;
    return cb_view_flies(view) && view->health > 0;
}

// The velocity that opens a berth by the time that the two would be nearest. Each does half.
static cb_vec3 swerve_from(const cb_bot_view *self, const cb_bot_view *other)
{
    const cb_vec3 apart = cb_sub(self->body.position, other->body.position);
    const cb_vec3 closing = cb_sub(self->body.velocity, other->body.velocity);
    const double nearest_s = -cb_dot(apart, closing) / CB_MAX(cb_dot(closing, closing), 1e-6);
    const double in_s = CB_CLAMP(nearest_s, 0, HORIZON_S);
    const cb_vec3 miss = cb_add(apart, cb_scale(closing, in_s));
    const double short_m = self->radius_m + other->radius_m + BERTH_M - cb_length(miss);
    const cb_vec3 over = {0, self->id < other->id ? 1 : -1, 0}; // For two that meet head on.
    const cb_vec3 way = cb_length(miss) > BERTH_M / 10 ? cb_direction_or(miss, over) : over;
    return cb_scale(way, CB_MAX(short_m, 0) / CB_MAX(in_s, LEAST_HORIZON_S) / 2);
}

static void keep_clear(cb_bot_turn *turn)
{
    const cb_bot_view *self = &turn->bots->views[turn->bot->index];
    const double run_m_s = self->type->body.run_m_s;
    const cb_bot_search search = {.at = self->body.position,
                                  .radius_m = 2 * self->radius_m + BERTH_M +
                                              cb_length(self->body.velocity) * HORIZON_S * 2,
                                  .except = self->id,
                                  .accepts = is_flying};
    cb_bot_near near[AVOIDED];
    const uint32_t count = cb_bots_find_near(turn->bots, &search, near, AVOIDED);
    cb_vec3 swerve = {0};
    for (uint32_t i = 0; i < count; i++) {
        swerve = cb_add(swerve, swerve_from(self, near[i].view));
    }
    const double speed_m_s = cb_length(swerve);
    if (speed_m_s > 0) {
        (void)cb_flier_shift(turn, cb_scale(swerve, turn->dt_s * CB_MIN(run_m_s / speed_m_s, 1)));
    }
}

bool cb_flier_shift(cb_bot_turn *turn, cb_vec3 offset)
{
    const cb_vec3 at = turn->body->position, to = cb_add(at, offset);
    const uint32_t medium = cb_flier_of(turn)->medium;
    cb_air_hit hit = {.struct_size = sizeof hit};
    const bool is_clear =
        cb_air_cast_agent(cb_flier_query(turn), medium, at, to, &hit) == CB_OK && !hit.blocked;
    turn->body->position = is_clear ? to : at;
    return is_clear;
}

bool cb_flier_fly(cb_bot_turn *turn, cb_flier *flier)
{
    cb_bot *bot = turn->bot;
    const cb_bot_order *order = &bot->order;
    cb_air_query *query = cb_flier_query(turn);
    if (order->goes && !order->is_displaced) {
        flier->mover->def.max_speed_m_s = order->speed_m_s;
        flier->mover->def.reach_m = order->within_m / 2;
        bot->way = needs_plan(turn, flier) ? plan(turn, flier) : flier->failure;
    } else if (flier->route != CB_ROUTE_NONE) {
        cb_flier_drop_route(flier);
    }
    if (order->is_displaced) {
        turn->body->velocity = (cb_vec3){0};
        (void)cb_air_mover_displace(flier->mover, query, turn->body, order->offset);
        return false;
    }
    (void)cb_air_mover_look_at(flier->mover, order->faces ? &order->gaze : NULL);
    (void)cb_air_movers_update(query, &flier->mover, turn->body, 1, turn->dt_s);
    keep_clear(turn);
    return flier->route != CB_ROUTE_NONE && flier->mover->state.arrived;
}

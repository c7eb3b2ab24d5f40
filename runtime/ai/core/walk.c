// A walker's move: straight for a goal in plain sight, and otherwise by a path and its links.
#include "runtime/ai/core/walker.h"
#include "runtime/follower.h"
#include "runtime/points.h"

#include <stdio.h>
#include <string.h>

#define STRAIGHT_M 16.0 // A farther goal is worth a search, which minds what the ground costs.
#define LOOK_EVERY_S 0.4
#define REPLAN_SHARE 0.15 // Of its distance: how far a goal moves before it needs a new path.
#define STOP_SHARE 0.7    // Of `within_m`: how far short of the goal it brakes to a stop.
#define LEAST_LEAP_S 0.3
#define LANDED_M 0.2
#define MOST_RISE_M 1.5

static cb_vec3 locate_or(const cb_bot_turn *turn, cb_bot_spot spot, cb_vec3 otherwise)
{
    (void)cb_bot_spot_locate(turn->bots, spot, &otherwise);
    return otherwise;
}

static bool has_moved(const cb_bot_turn *turn, cb_bot_spot was, double by_m)
{
    cb_vec3 point;
    return !cb_bot_spot_locate(turn->bots, was, &point) ||
           cb_distance(point, turn->bot->order.goal) > by_m;
}

static void begin_leap(cb_bot_turn *turn, cb_walker *walker, const cb_follower_step *step)
{
    cb_bot *bot = turn->bot;
    const cb_vec3 from = turn->body->position, to = step->target;
    const double across_m = cb_level_distance(from, to);
    const bool is_walked = strcmp(step->link_kind, CB_DOCK_KIND) == 0;
    // A parabola of this height peaks no lower than its higher end, and so clears a ledge.
    const double rise_m = CB_MIN(across_m / 5, MOST_RISE_M) + fabs(to.y - from.y) / 4;
    walker->leap = (cb_walker_leap){
        .from = cb_bot_spot_at(turn->bots, bot->platform, from),
        .to = cb_bot_spot_at(turn->bots, cb_platform_under(turn->query, to, 0), to),
        .seconds = CB_MAX(cb_distance(from, to) / bot->type->body.run_m_s, LEAST_LEAP_S),
        .rise_m = is_walked ? 0 : rise_m};
    (void)snprintf(walker->leap.kind, sizeof walker->leap.kind, "%s", step->link_kind);
    bot->link_kind = walker->leap.kind;
    (void)cb_crowd_set_clamped(turn->bots->walkers->crowd, bot->index, false);
}

// In a tick for which the game has placed the body, the leap takes up from there.
static cb_ground_intent leap(cb_bot_turn *turn, cb_walker_leap *leap)
{
    const cb_vec3 at = turn->body->position, to = locate_or(turn, leap->to, at);
    cb_ground_intent intent = {.kind = CB_GROUND_ROOT_MOTION,
                               .facing = {to.x - at.x, 0, to.z - at.z}};
    if (turn->bot->was_placed) {
        leap->from = cb_bot_spot_at(turn->bots, leap->to.platform, at);
        leap->seconds = CB_MAX(cb_distance(at, to) / turn->bot->type->body.run_m_s, turn->dt_s);
        leap->rise_m = 0;
        leap->done = cb_distance(at, to) <= LANDED_M ? 1 : 0;
        return (cb_ground_intent){.kind = CB_GROUND_ROOT_MOTION};
    }
    leap->done = CB_MIN(leap->done + turn->dt_s / leap->seconds, 1);
    cb_vec3 next = cb_lerp(locate_or(turn, leap->from, at), to, leap->done);
    next.y += 4 * leap->rise_m * leap->done * (1 - leap->done);
    intent.vector = cb_sub(next, at);
    intent.facing = cb_length(intent.facing) > LANDED_M ? intent.facing : (cb_vec3){0};
    return intent;
}

static bool is_in_plain_sight(cb_bot_turn *turn, cb_walker *walker)
{
    const cb_bot_order *order = &turn->bot->order;
    const cb_vec3 at = turn->body->position;
    walker->look_in_s -= turn->dt_s;
    if (walker->walking != CB_STANDS && walker->look_in_s > 0 &&
        !has_moved(turn, walker->looked_for, CB_SAME_GOAL_M)) {
        return walker->is_clear;
    }
    cb_nav_hit hit = {.struct_size = sizeof hit};
    walker->look_in_s = LOOK_EVERY_S;
    walker->looked_for = cb_bot_spot_at(turn->bots, turn->bot->platform, order->goal);
    walker->is_clear = cb_distance(at, order->goal) <= STRAIGHT_M &&
                       cb_nav_cast_ray(turn->query, at, order->goal, &hit) == CB_OK &&
                       (!hit.blocked || cb_level_distance(hit.point, order->goal) <=
                                            STOP_SHARE * order->within_m) &&
                       fabs(hit.point.y - order->goal.y) <= turn->bot->type->body.height_m;
    return walker->is_clear;
}

static cb_ground_intent go_straight(cb_bot_turn *turn, cb_walker *walker)
{
    const cb_bot_order *order = &turn->bot->order;
    const double away_m = cb_level_distance(turn->body->position, order->goal);
    const double short_m = STOP_SHARE * order->within_m;
    walker->walking = CB_GOES_STRAIGHT;
    turn->bot->way = CB_OK;
    return (cb_ground_intent){.kind = CB_GROUND_TARGET,
                              .vector = cb_lerp(order->goal, turn->body->position,
                                                away_m > short_m ? short_m / away_m : 1)};
}

// While it waits for a search it keeps to the path that it has, if any.
static cb_ground_intent follow(cb_bot_turn *turn, cb_walker *walker, bool *is_last_leg)
{
    cb_bot *bot = turn->bot;
    const cb_vec3 at = turn->body->position, goal = bot->order.goal;
    bool has_path = walker->walking == CB_FOLLOWS_PATH;
    const double slack_m = CB_MAX(CB_SAME_GOAL_M, REPLAN_SHARE * cb_distance(at, goal));
    bot->wants_search = !has_path || has_moved(turn, walker->planned_for, slack_m);
    if (bot->wants_search && bot->may_search) {
        has_path = cb_follower_set_goal(walker->follower, turn->query, goal) == CB_OK;
        walker->planned_for =
            cb_bot_spot_at(turn->bots, cb_platform_under(turn->query, goal, 0), goal);
        bot->wants_search = false;
    }
    walker->walking = has_path ? CB_FOLLOWS_PATH : CB_AWAITS_PATH;
    cb_follower_step step = {.struct_size = sizeof step, .target = at};
    const cb_status status =
        has_path ? cb_follower_try(walker->follower, turn->query, at, bot->may_search, &step)
                 : CB_PENDING;
    const bool has_failed = has_path && bot->way != CB_OK && bot->way != CB_PENDING;
    bot->way = bot->wants_search                    ? CB_PENDING
               : status == CB_PENDING && has_failed ? bot->way
                                                    : status;
    bot->wants_search = bot->wants_search || status == CB_PENDING;
    walker->corner = step.target;
    *is_last_leg = bot->way == CB_OK && step.remaining_m <= cb_distance(at, step.target);
    if (step.link_kind) {
        begin_leap(turn, walker, &step);
        return leap(turn, &walker->leap);
    }
    return (cb_ground_intent){.kind = status == CB_OK ? CB_GROUND_TARGET : CB_GROUND_STAND,
                              .vector = status == CB_OK ? step.target : (cb_vec3){0},
                              .remaining_m = step.remaining_m};
}

static cb_ground_intent choose_intent(cb_bot_turn *turn, cb_walker *walker, bool *is_last_leg)
{
    const cb_bot_order *order = &turn->bot->order;
    if (turn->bot->link_kind) {
        return leap(turn, &walker->leap);
    }
    if (order->is_displaced || !order->goes) {
        walker->walking = CB_STANDS;
        return (cb_ground_intent){.kind =
                                      order->is_displaced ? CB_GROUND_ROOT_MOTION : CB_GROUND_STAND,
                                  .vector = order->offset};
    }
    *is_last_leg = is_in_plain_sight(turn, walker);
    return *is_last_leg ? go_straight(turn, walker) : follow(turn, walker, is_last_leg);
}

static void note_progress(cb_bot_turn *turn, cb_walker *walker, bool is_last_leg)
{
    cb_bot *bot = turn->bot;
    cb_crowd *crowd = turn->bots->walkers->crowd;
    cb_ground_mover_info info = {.struct_size = sizeof info};
    (void)cb_crowd_get_info(crowd, bot->index, &info);
    bot->platform = info.clamped ? info.platform : bot->platform;
    walker->is_pinned = false;
    bot->is_at_end = is_last_leg && (info.arrived || info.crowded_out);
    if (is_last_leg && info.arrived && walker->walking == CB_FOLLOWS_PATH) {
        // It is still told to go, so either the goal has moved a little or it lies off the mesh.
        const bool is_stale = has_moved(turn, walker->planned_for, bot->order.within_m / 2);
        walker->walking = is_stale ? CB_AWAITS_PATH : CB_FOLLOWS_PATH;
        bot->is_at_end = !is_stale;
        bot->way = is_stale ? CB_PENDING : CB_OFF_MESH;
    }
    if (info.status == CB_OFF_MESH) {
        bot->way = CB_OFF_MESH;
    }
    if (bot->link_kind && walker->leap.done >= 1) {
        bot->link_kind = NULL;
        (void)cb_crowd_set_clamped(crowd, bot->index, true);
    }
    walker->is_corpse =
        bot->health <= 0 && !bot->order.is_displaced && info.clamped && info.status != CB_PENDING;
}

static void move(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    cb_walkers *walkers = turn->bots->walkers;
    cb_walker *walker = &walkers->all[bot->index];
    if (!walker->is_in_crowd) {
        return;
    }
    bool is_last_leg = false;
    cb_ground_intent intent = choose_intent(turn, walker, &is_last_leg);
    intent.struct_size = sizeof intent;
    // One that stands makes way at a walk, and so need not look as far ahead as a runner.
    intent.speed_m_s = bot->order.goes ? bot->order.speed_m_s : bot->type->body.walk_m_s;
    if (bot->order.faces && !bot->link_kind) {
        intent.facing =
            cb_direction_or(cb_sub(bot->order.gaze, turn->body->position), intent.facing);
    }
    (void)cb_crowd_steer(walkers->crowd, bot->index, &intent);
    (void)cb_crowd_move(walkers->crowd, turn->query, bot->index, 1);
    note_progress(turn, walker, is_last_leg);
}

const cb_bot_mover cb_walking_mover = {.move = move};

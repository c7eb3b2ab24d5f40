// A flyer between the ground and the air: taking off, landing, falling, and riding with a platform.
#include "runtime/ai/flier/flier.h"
#include "runtime/ground/query.h"

#define UNDERFOOT_M 0.4
#define VERTICAL_SHARE 0.6 // Of its run: how fast it rises and lands.
#define RESCUE_M 32.0      // How far it goes for air, when something is built where it flies.
#define ESCORT_M 15.0      // Within this of its ring, it keeps pace with its target's platform.
#define GRAVITY_M_S2 9.81
#define TERMINAL_M_S 50.0
#define LEAST_FLOOR_Y 0.5 // Of the normal of what a body comes to rest on.
#define ABYSS_M 100.0     // A fall ends this far beneath the lowest ground.

static void remember_place(const cb_bots *bots, const cb_bot *bot)
{
    cb_flier *flier = &bots->fliers->all[bot->index];
    const cb_body *body = &bots->bodies[bot->index];
    flier->was = cb_bot_spot_at(bots, bot->platform, body->position);
    flier->faced = cb_bot_spot_at(bots, bot->platform, cb_add(body->position, body->facing));
}

static bool find_footing(const cb_bots *bots, cb_nav_query *query, cb_vec3 at, double within_m,
                         cb_bot_spot *footing)
{
    cb_platform_id platform;
    if (cb_nav_find_nearest(query, at, within_m, &at) != CB_OK ||
        cb_nav_find_platform(query, at, &platform) != CB_OK) {
        return false;
    }
    *footing = cb_bot_spot_at(bots, platform, at);
    return true;
}

void cb_flier_take_stance(const cb_bots *bots, cb_bot *bot, cb_nav_query *query)
{
    cb_flier *flier = &bots->fliers->all[bot->index];
    cb_bot_spot footing = {0};
    const bool stands =
        find_footing(bots, query, bots->bodies[bot->index].position, UNDERFOOT_M, &footing);
    flier->stance = stands ? CB_FLIER_GROUNDED : CB_FLIER_FLYING;
    bot->platform = footing.platform;
    cb_flier_drop_route(flier);
    remember_place(bots, bot);
}

// In the air nothing carries it, so it matches the platform's velocity as fast as it can
// accelerate.
static void drift(cb_bot_turn *turn, cb_flier *flier, cb_vec3 wanted)
{
    const cb_vec3 change = cb_sub(wanted, flier->drift);
    const double most_m_s = turn->bot->type->body.acceleration_m_s2 * turn->dt_s;
    flier->drift =
        cb_add(flier->drift, cb_scale(change, most_m_s / CB_MAX(cb_length(change), most_m_s)));
    if (cb_length(flier->drift) > 0 && !cb_flier_shift(turn, cb_scale(flier->drift, turn->dt_s))) {
        flier->drift = (cb_vec3){0};
    }
}

void cb_flier_carry(cb_bot_turn *turn)
{
    if (!turn->bot->type->body.flies) {
        return;
    }
    cb_flier *flier = cb_flier_of(turn);
    cb_body *body = turn->body;
    if (turn->bot->was_placed) {
        cb_flier_take_stance(turn->bots, turn->bot, turn->query);
    }
    cb_vec3 carried = body->position, ahead;
    if (!cb_bot_spot_locate(turn->bots, flier->was, &carried)) {
        flier->stance = CB_FLIER_FLYING;
    }
    const cb_vec3 velocity = cb_scale(cb_sub(carried, body->position), 1 / turn->dt_s);
    if (flier->stance == CB_FLIER_FLYING) {
        drift(turn, flier, velocity);
    } else if (flier->stance != CB_FLIER_FALLING &&
               cb_bot_spot_locate(turn->bots, flier->faced, &ahead)) {
        flier->drift = velocity;
        body->position = carried;
        body->facing = cb_direction_or(cb_sub(ahead, carried), body->facing);
    }
}

static void come_to_rest(cb_bot_turn *turn, cb_flier *flier, cb_bot_spot spot)
{
    cb_body *body = turn->body;
    (void)cb_bot_spot_locate(turn->bots, spot, &body->position);
    body->velocity = (cb_vec3){0};
    body->facing =
        cb_direction_or((cb_vec3){body->facing.x, 0, body->facing.z}, (cb_vec3){0, 0, 1});
    turn->bot->platform = spot.platform;
    flier->stance = CB_FLIER_GROUNDED;
}

// The mesh is asked as well as collision, which knows no platforms.
static void fall(cb_bot_turn *turn, cb_flier *flier)
{
    cb_body *body = turn->body;
    if (flier->stance != CB_FLIER_FALLING) {
        cb_flier_drop_route(flier);
        flier->stance = CB_FLIER_FALLING;
        turn->bot->platform = 0;
        body->velocity = cb_add(body->velocity, flier->drift);
    }
    body->velocity.y = CB_MAX(body->velocity.y - GRAVITY_M_S2 * turn->dt_s, -TERMINAL_M_S);
    const cb_vec3 from = body->position, to = cb_add(from, cb_scale(body->velocity, turn->dt_s));
    cb_collision_hit hit;
    cb_bot_spot footing;
    if (cb_moment_cast(&turn->bots->moment, from, to, 0, &hit) == CB_NOT_LOADED) {
        body->velocity = (cb_vec3){0};
    } else if (hit.blocked && hit.normal.y < LEAST_FLOOR_Y) {
        const double into_m_s = CB_MIN(cb_dot(body->velocity, hit.normal), 0);
        body->velocity = cb_sub(body->velocity, cb_scale(hit.normal, into_m_s * 1.1));
    } else if (hit.blocked || to.y < turn->query->ground->bounds.min.y - ABYSS_M) {
        come_to_rest(turn, flier, (cb_bot_spot){.at = hit.position});
    } else if (body->velocity.y < 0 &&
               find_footing(turn->bots, turn->query, to, cb_distance(from, to), &footing)) {
        come_to_rest(turn, flier, footing);
    } else {
        body->position = to;
    }
}

static void rise_to(cb_bot_turn *turn, cb_flier *flier, cb_vec3 air)
{
    cb_flier_drop_route(flier);
    flier->bound_for = cb_bot_spot_at(turn->bots, turn->bot->platform, air);
    flier->stance = CB_FLIER_RISING;
}

static void wait_on_ground(cb_bot_turn *turn, cb_flier *flier)
{
    cb_bot *bot = turn->bot;
    cb_vec3 air;
    if (bot->health > 0 && (bot->order.goes || bot->target)) {
        const bool has_room = cb_flier_find_air_above(turn, turn->body->position, &air);
        bot->way = has_room ? CB_OK : CB_OFF_MESH;
        if (has_room) {
            rise_to(turn, flier, air);
        }
    }
    if (bot->order.faces) {
        cb_vec3 way = cb_sub(bot->order.gaze, turn->body->position);
        way.y = 0;
        turn->body->facing = cb_direction_or(way, turn->body->facing);
    }
}

static void cross_gap(cb_bot_turn *turn, cb_flier *flier)
{
    cb_body *body = turn->body;
    cb_vec3 end = body->position;
    (void)cb_bot_spot_locate(turn->bots, flier->bound_for, &end);
    const cb_vec3 way = cb_sub(end, body->position);
    const double speed_m_s = VERTICAL_SHARE * turn->bot->type->body.run_m_s;
    if (cb_length(way) > speed_m_s * turn->dt_s) {
        body->velocity = cb_scale(way, speed_m_s / cb_length(way));
        body->position = cb_add(body->position, cb_scale(body->velocity, turn->dt_s));
    } else if (flier->stance == CB_FLIER_LANDING) {
        come_to_rest(turn, flier, flier->bound_for);
    } else {
        body->position = end;
        flier->stance = CB_FLIER_FLYING;
    }
}

// It is still told to go, so its goal is out of the air, or another flyer has pushed it aside.
static void end_route(cb_bot_turn *turn, cb_flier *flier)
{
    cb_bot *bot = turn->bot;
    if (cb_distance(flier->route_end, flier->planned_for) == 0) {
        cb_flier_drop_route(flier);
    } else if (find_footing(turn->bots, turn->query, flier->planned_for, UNDERFOOT_M,
                            &flier->bound_for)) {
        cb_flier_drop_route(flier);
        flier->stance = CB_FLIER_LANDING;
    } else {
        bot->is_at_end = true;
        bot->way = CB_OFF_MESH;
    }
}

// A searched path is in the world, so it leaves the platform's frame to follow one.
static cb_platform_id platform_to_escort(const cb_bot_turn *turn, const cb_flier *flier)
{
    const cb_bot_view *target = cb_bots_view(turn->bots, turn->bot->target);
    return target && flier->route != CB_ROUTE_SEARCHED &&
                   cb_distance(target->body.position, turn->body->position) <
                       turn->bot->type->position.outer_m + ESCORT_M
               ? target->platform
               : 0;
}

static void fly(cb_bot_turn *turn, cb_flier *flier)
{
    const bool has_ended = cb_flier_fly(turn, flier);
    cb_vec3 air;
    turn->bot->platform = platform_to_escort(turn, flier);
    if (flier->mover->state.status == CB_OFF_MESH &&
        (cb_flier_find_air_above(turn, turn->body->position, &air) ||
         cb_air_find_nearest(cb_flier_query(turn), CB_MEDIUM_AIR, turn->body->position, RESCUE_M,
                             &air) == CB_OK)) {
        turn->bot->platform = 0;
        rise_to(turn, flier, air);
    } else if (has_ended) {
        end_route(turn, flier);
    }
}

void cb_flier_move(cb_bot_turn *turn)
{
    cb_flier *flier = cb_flier_of(turn);
    if (flier->stance == CB_FLIER_GROUNDED) {
        wait_on_ground(turn, flier);
    } else if (turn->bot->health <= 0) {
        fall(turn, flier);
    } else if (flier->stance == CB_FLIER_FLYING) {
        fly(turn, flier);
    } else {
        cross_gap(turn, flier);
    }
    remember_place(turn->bots, turn->bot);
}

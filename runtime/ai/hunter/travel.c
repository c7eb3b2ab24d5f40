// A hunter's move: within its medium if that leads to its goal, and otherwise to the first
// transition of a trip.
#include "runtime/ai/core/walker.h"
#include "runtime/ai/hunter/hunter.h"

#define REPLAN_M 3.0      // How far a goal moves before it needs a new trip,
#define REPLAN_SHARE 0.25 // or this share of its distance, if that is more.
#define RETRY_S 1.0
#define TRYING_M 1.0 // This near to where a transition was planned, it tries to begin it.
#define AT_EXIT_M 0.15
#define RESCUE_M 32.0         // How far it goes for room, when something is built where it is.
#define GLIDE_SHARE (1.0 / 3) // Of its speed: the least at which it glides.

enum { MAX_POINTS = 128, MAX_LEGS = 16 };

// Most trips are found along the straight line, which the first budget of columns covers. A search
// that runs out is made again in a later turn, with four times as many.
enum { FIRST_COLUMNS = 32, MOST_WIDENINGS = 3 };

static double speed_aloft(const cb_bot_turn *turn)
{
    const cb_ai_hunter *rules = cb_hunter_rules(turn);
    return turn->bot->aloft_in == CB_MEDIUM_WATER ? rules->swim_m_s : rules->fly_m_s;
}

// It is not in free space, so nothing but a straight line leads out.
static void break_free(cb_bot_turn *turn)
{
    cb_body *body = turn->body;
    cb_vec3 room;
    if (cb_air_find_nearest(cb_flier_query(turn), turn->bot->aloft_in, body->position, RESCUE_M,
                            &room) == CB_OK) {
        const double step_m = speed_aloft(turn) * turn->dt_s;
        const double left_m = cb_distance(body->position, room);
        body->position = left_m > step_m ? cb_lerp(body->position, room, step_m / left_m) : room;
    }
}

// Orders give speeds on foot. Aloft it goes at the same share of its top speed.
static void fly(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    cb_bot_order *order = &bot->order;
    cb_flier *flier = cb_flier_of(turn);
    cb_air_query *query = cb_flier_query(turn);
    const cb_vec3 wanted = order->goal;
    const bool is_lost = order->goes && cb_air_find_nearest(query, bot->aloft_in, wanted,
                                                            query->snap_m, &order->goal) != CB_OK;
    order->goes = order->goes && !is_lost;
    order->speed_m_s *= speed_aloft(turn) / bot->type->body.run_m_s;
    const bool glides =
        order->goes && !order->faces &&
        cb_distance(turn->body->position, order->goal) > cb_hunter_rules(turn)->glide_beyond_m;
    flier->mover->def.least_glide_speed_m_s = GLIDE_SHARE * order->speed_m_s;
    (void)cb_air_mover_set_mode(flier->mover, glides ? CB_AIR_GLIDE : CB_AIR_HOVER);
    const bool has_ended = cb_flier_fly(turn, flier);
    if (has_ended) {
        cb_flier_drop_route(flier);
    }
    bot->is_at_end = has_ended && cb_distance(wanted, order->goal) > 0;
    bot->way = is_lost || bot->is_at_end ? CB_OFF_MESH : bot->way;
    if (flier->mover->state.status == CB_OFF_MESH) {
        break_free(turn);
    }
}

static void walk(cb_bot_turn *turn)
{
    cb_ground_mover_info info = {.struct_size = sizeof info};
    cb_walking_mover.move(turn);
    if (turn->bot->health > 0 &&
        cb_crowd_get_info(turn->bots->walkers->crowd, turn->bot->index, &info) == CB_OK &&
        info.status == CB_OFF_MESH) {
        cb_hunter_enter(turn, CB_MEDIUM_AIR); // The ground has gone from under it.
    }
}

static void move_within(cb_bot_turn *turn, cb_bot_order order)
{
    const cb_bot_order given = turn->bot->order;
    turn->bot->order = order;
    (turn->bot->aloft_in ? fly : walk)(turn);
    turn->bot->order = given;
}

void cb_hunter_displace(cb_bot_turn *turn, cb_vec3 offset)
{
    const cb_vec3 from = turn->body->position;
    cb_bot_order order = turn->bot->order;
    order.is_displaced = true;
    order.offset = offset;
    move_within(turn, order);
    if (turn->bot->aloft_in) {
        turn->body->velocity = cb_scale(cb_sub(turn->body->position, from), 1 / turn->dt_s);
    }
    cb_hunter_of(turn)->has_moved = true;
}

static cb_status find_leg(cb_bot_turn *turn, uint32_t medium, cb_hunter_leg *leg)
{
    cb_trip_query *query = cb_hunter_trips(turn);
    cb_vec3 points[MAX_POINTS];
    cb_trip_leg legs[MAX_LEGS];
    const cb_trip_request request = {.struct_size = sizeof request,
                                     .from = turn->body->position,
                                     .to = turn->bot->order.goal,
                                     .from_media = cb_hunter_medium(turn),
                                     .to_media = medium};
    cb_trip trip = {.struct_size = sizeof trip,
                    .capacity = MAX_POINTS,
                    .leg_capacity = MAX_LEGS,
                    .points = points,
                    .legs = legs};
    query->max_columns = (uint64_t)FIRST_COLUMNS << 2 * cb_hunter_of(turn)->widenings;
    CB_TRY(cb_hunter_lend_motions(cb_hunter_rules(turn), query));
    const cb_status status = cb_trip_find_path(query, &request, &trip);
    if (status == CB_NOT_LOADED && trip.columns >= query->max_columns) {
        return CB_OUT_OF_BUDGET; // A wider search may find a way that is resident.
    }
    CB_TRY(status);
    if (trip.leg_count < 2) {
        return CB_UNREACHABLE; // Its own medium's mover has found no such way.
    }
    *leg = (cb_hunter_leg){legs->transition, points[legs[1].first_point - 1],
                           points[legs[1].first_point], legs->facing};
    return CB_OK;
}

static void give_up(cb_bot_turn *turn, cb_status why)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    hunter->leg.kind = CB_TRANSITION_NONE;
    hunter->failure = why;
    hunter->retry_at_s = turn->bots->time_s + RETRY_S;
}

// Returns false while it waits for a search. Meanwhile it keeps to the leg that it has.
static bool review_trip(cb_bot_turn *turn, uint32_t medium)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    const cb_vec3 goal = turn->bot->order.goal;
    const double slack_m = CB_MAX(REPLAN_M, REPLAN_SHARE * cb_distance(turn->body->position, goal));
    const bool is_stale =
        medium != hunter->planned_medium || cb_distance(goal, hunter->planned_for) > slack_m;
    if (is_stale && medium == cb_hunter_medium(turn) && hunter->leg.kind) {
        hunter->leg.kind = CB_TRANSITION_NONE;
        hunter->is_cut_off = false;
    }
    if ((medium == cb_hunter_medium(turn) && !hunter->is_cut_off) ||
        (!is_stale && (hunter->leg.kind || turn->bots->time_s < hunter->retry_at_s))) {
        hunter->widenings = 0;
        return true;
    }
    if (!turn->bot->may_search) {
        return false;
    }
    turn->bot->may_search = false;
    const cb_status status = find_leg(turn, medium, &hunter->leg);
    if (status == CB_OUT_OF_BUDGET && hunter->widenings < MOST_WIDENINGS) {
        hunter->widenings++;
        return false;
    }
    hunter->widenings = 0;
    hunter->planned_for = goal;
    hunter->planned_medium = medium;
    if (status != CB_OK) {
        give_up(turn, status);
        hunter->is_cut_off = false;
    }
    return true;
}

// From just where it was planned, a transition has room that it may lack a hand's breadth away.
static bool leave(cb_bot_turn *turn, cb_hunter_leg leg, bool is_at_exit)
{
    const cb_transition_def def = {
        .struct_size = sizeof def, .kind = leg.kind, .to = &leg.entry, .facing = leg.facing};
    const cb_vec3 at = turn->body->position;
    turn->body->position = is_at_exit ? leg.exit : at;
    if (!cb_hunter_begin_crossing(turn, &def)) {
        turn->body->position = at;
        return false;
    }
    cb_bot_play(turn, cb_hunter_transition(cb_hunter_rules(turn), leg.kind)->animation, 0, 0);
    cb_hunter_cross(turn, turn->dt_s);
    return true;
}

static void follow_leg(cb_bot_turn *turn, cb_hunter_leg leg)
{
    const double left_m = turn->bot->aloft_in || fabs(turn->body->position.y - leg.exit.y) > 1
                              ? cb_distance(turn->body->position, leg.exit)
                              : cb_level_distance(turn->body->position, leg.exit);
    if (left_m <= TRYING_M &&
        (leave(turn, leg, false) || (left_m <= AT_EXIT_M && leave(turn, leg, true)))) {
        return;
    }
    cb_bot_order order = turn->bot->order;
    order.goal = leg.exit;
    order.within_m = AT_EXIT_M / 2;
    move_within(turn, order);
    if (left_m <= AT_EXIT_M || (turn->bot->way != CB_OK && turn->bot->way != CB_PENDING)) {
        give_up(turn, CB_UNREACHABLE);
        turn->bot->way = CB_PENDING;
    }
}

static void travel(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    cb_hunter *hunter = cb_hunter_of(turn);
    cb_vec3 goal = bot->order.goal;
    const uint32_t medium = cb_hunter_medium_at(turn, &goal, CB_HUNTER_UNDERFOOT_M);
    const bool waits = !review_trip(turn, medium);
    if (hunter->leg.kind) {
        follow_leg(turn, hunter->leg);
    } else if (medium == cb_hunter_medium(turn)) {
        move_within(turn, bot->order);
        hunter->is_cut_off = (bot->way == CB_UNREACHABLE || bot->way == CB_OUT_OF_BUDGET ||
                              (waits && bot->way == CB_PENDING)) &&
                             turn->bots->time_s >= hunter->retry_at_s;
        bot->way = hunter->is_cut_off ? CB_PENDING : bot->way;
    } else {
        move_within(turn, (cb_bot_order){.faces = bot->order.faces, .gaze = bot->order.gaze});
        bot->way = waits ? CB_PENDING : hunter->failure;
    }
    bot->wants_search = bot->wants_search || waits;
}

static void fall(cb_bot_turn *turn)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    hunter->crossing = CB_TRANSITION_NONE;
    turn->bots->walkers->all[turn->bot->index].is_corpse = true;
    cb_flier_move(turn);
}

static void move(cb_bot_turn *turn)
{
    const cb_bot *bot = turn->bot;
    cb_hunter *hunter = cb_hunter_of(turn);
    if (hunter->has_moved) {
        hunter->has_moved = false;
    } else if (bot->health <= 0 && bot->aloft_in) {
        fall(turn);
    } else if (hunter->crossing) {
        cb_hunter_cross(turn, turn->dt_s);
    } else if (bot->order.goes && !bot->order.is_displaced && !bot->link_kind) {
        travel(turn);
    } else {
        hunter->leg.kind = bot->link_kind ? hunter->leg.kind : CB_TRANSITION_NONE;
        move_within(turn, bot->order);
    }
}

const cb_bot_mover cb_hunter_mover = {.move = move};

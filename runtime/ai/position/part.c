// The positions' share of a tick, and the state in which a bot waits to attack.
#include "base/memory.h"
#include "base/prefetch.h"
#include "runtime/ai/core/walker.h"
#include "runtime/ai/position/positions.h"

#define STILL_M_S 0.3
#define ARRIVED_M 0.1
#define CLOSE_M 12.0 // Beyond this, a bot reviews its place less often in proportion.
#define STUCK_S 1.5  // A bot that has got nowhere for this long gives its destination up.
#define SHUFFLE_SHARE                                                                              \
    0.5 // Of its run: its speed over a short way, when it keeps facing the target.

// Reviews in a second, outside the inner rings: these, and some more for each bot.
#define REVIEWS_PER_S 120.0
#define REVIEWS_PER_BOT_S 0.3

static cb_status create(cb_bots *bots, cb_error *error)
{
    cb_positions *all = bots->positions = cb_allocate(bots->allocator, 1, sizeof *all);
    if (!all) {
        return CB_FAIL_MEMORY(error);
    }
    all->members = cb_allocate(bots->allocator, bots->capacity, sizeof *all->members);
    all->stands = cb_allocate(bots->allocator, bots->capacity, sizeof *all->stands);
    return cb_reservations_init(&all->reservations, bots->allocator, bots->capacity) &&
                   all->members && all->stands
               ? CB_OK
               : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    cb_positions *all = bots->positions;
    if (all) {
        cb_reservations_free(&all->reservations, bots->allocator);
        cb_release(bots->allocator, all->members);
        cb_release(bots->allocator, all->stands);
        cb_release(bots->allocator, all);
    }
}

static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    (void)error;
    bots->positions->members[bot->index] = (cb_ring_member){0};
    bots->positions->stands[bot->index] = (cb_stand){.moved_at_s = bots->time_s};
    return CB_OK;
}

static void enrol(const cb_bots *bots, const cb_bot_view *view, cb_ring_member *member)
{
    const cb_bot_view *target =
        view->id && view->type && view->health > 0 ? cb_bots_view(bots, view->target) : NULL;
    member->rules = target ? &view->type->position : NULL;
    if (target) {
        const uint32_t index = cb_bot_index_of(target->id);
        member->is_inner = member->is_inner && member->target == index;
        member->target = index;
        member->flies = view->type->body.flies;
        member->distance_m = cb_level_distance(view->body.position, target->body.position);
    }
}

// The next round begins where this one runs out, so that nobody waits for ever.
static void ration_reviews(cb_bots *bots)
{
    cb_positions *all = bots->positions;
    const double dt_s = bots->moment.tick.dt_s;
    double left = dt_s * (REVIEWS_PER_S + REVIEWS_PER_BOT_S * bots->count);
    for (uint32_t seen = 0; seen < bots->count && left > 0; seen++) {
        const uint32_t i = all->last_reviewer = (all->last_reviewer + 1) % bots->count;
        cb_stand *stand = &all->stands[i];
        if (all->members[i].rules && !all->members[i].is_inner && stand->review_in_s <= dt_s &&
            !stand->may_review) {
            stand->may_review = true;
            left--;
        }
    }
}

static void begin(cb_bots *bots)
{
    cb_positions *all = bots->positions;
    cb_reservations_reset(&all->reservations, bots->count);
    for (uint32_t i = 0; i < bots->count; i++) {
        const cb_bot_view *view = &bots->views[i];
        enrol(bots, view, &all->members[i]);
        if (view->id && (!view->type || view->health > 0)) {
            const cb_vec3 at = view->has_reservation ? view->reservation : view->body.position;
            cb_reservations_add(&all->reservations,
                                (cb_reservation){at, (float)cb_bots_reservation_m(bots, view), i});
        }
        if (cb_dot(view->body.velocity, view->body.velocity) > STILL_M_S * STILL_M_S) {
            all->stands[i].moved_at_s = bots->time_s;
        }
    }
    cb_rings_assign(cb_bots_rings(bots), all->members, bots->count);
    ration_reviews(bots);
}

// The crowd takes over once it can ease the bot to the mesh.
static void scramble(cb_bots *bots, const cb_bot *bot, cb_stand *stand)
{
    cb_body *body = &bots->bodies[bot->index];
    cb_ground_mover_info info = {.struct_size = sizeof info};
    cb_vec3 refuge;
    stand->is_stranded = cb_crowd_get_info(bots->walkers->crowd, bot->index, &info) == CB_OK &&
                         info.status == CB_OFF_MESH &&
                         cb_bot_spot_locate(bots, stand->refuge, &refuge);
    if (stand->is_stranded) {
        const double step_m = bot->type->body.run_m_s * bots->moment.tick.dt_s;
        const double left_m = CB_MAX(cb_distance(body->position, refuge), step_m);
        body->position = cb_lerp(body->position, refuge, step_m / left_m);
    }
}

static void end(cb_bots *bots)
{
    for (uint32_t i = 1; i < bots->count; i++) {
        if (bots->positions->members[i].rules && bots->positions->stands[i].is_stranded) {
            scramble(bots, &bots->all[i], &bots->positions->stands[i]);
        }
    }
}

// A bot that the game has put somewhere else no longer needs its refuge.
static void think(cb_bot_turn *turn)
{
    if (turn->bot->was_placed) {
        turn->bots->positions->stands[turn->bot->index].is_stranded = false;
    }
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    cb_prefetch(&bots->positions->stands[index], offsetof(cb_stand, refuge));
    cb_prefetch(&bots->positions->members[index], sizeof(cb_ring_member));
}

const cb_bot_part cb_positions_part = {
    .create = create,
    .destroy = destroy,
    .admit = admit,
    .begin = begin,
    .think = think,
    .end = end,
    .prefetch = prefetch,
    .explain = cb_positions_explain,
    .draw = cb_positions_draw,
    .layer = CB_DRAW_BOT_POSITIONS,
    .states = (const cb_bot_state_kind *const[]){&cb_keep_position_state, NULL}};

static cb_stand *stand_of(const cb_bot_turn *turn)
{
    return &turn->bots->positions->stands[turn->bot->index];
}

// A random delay spreads the climbs of a wave that arrives together.
static void enter_keeping(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    stand_of(turn)->review_in_s = cb_bot_roll(turn) * turn->bot->type->position.review_s;
}

static void go_on(cb_bot_turn *turn, cb_stand *stand)
{
    cb_bot *bot = turn->bot;
    const double speed_m_s = bot->type->body.run_m_s * (stand->hurries ? 1 : SHUFFLE_SHARE);
    const double stuck_s = turn->bots->time_s - CB_MAX(stand->moved_at_s, stand->set_off_at_s);
    cb_vec3 goal;
    bot->has_reservation = cb_bot_spot_locate(turn->bots, bot->reservation, &goal) &&
                           cb_bot_go_to(turn, goal, speed_m_s, ARRIVED_M) == CB_BOT_RUNNING &&
                           !bot->is_at_end && (stuck_s < STUCK_S || bot->way == CB_PENDING);
    bot->order.goes = bot->has_reservation;
}

static cb_bot_outcome keep(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_bot *bot = turn->bot;
    cb_stand *stand = stand_of(turn);
    const cb_bot_view *target = cb_bots_view(turn->bots, bot->target);
    if (!target) {
        return CB_BOT_FAILED;
    }
    const cb_ring_member *member = &turn->bots->positions->members[bot->index];
    stand->review_in_s -= turn->dt_s;
    if (stand->review_in_s <= 0 && (member->is_inner || stand->may_review) && !bot->link_kind &&
        member->rules && member->target == cb_bot_index_of(target->id)) {
        stand->review_in_s = (0.5 + cb_bot_roll(turn)) * member->rules->review_s *
                             CB_MAX(member->distance_m / CLOSE_M, 1);
        stand->may_review = false;
        cb_review_position(turn, target);
    }
    if (bot->has_reservation) {
        go_on(turn, stand);
    }
    if (!bot->has_reservation || !stand->hurries || bot->type->body.flies) {
        (void)cb_bot_face(turn, target->body.position);
    }
    return CB_BOT_RUNNING;
}

static void exit_keeping(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_stand *stand = stand_of(turn);
    turn->bot->has_reservation = stand->was_misplaced = stand->has_choice = false;
    stand->verdict = NULL;
}

const cb_bot_state_kind cb_keep_position_state = {
    .name = "keep_position", .enter = enter_keeping, .update = keep, .exit = exit_keeping};

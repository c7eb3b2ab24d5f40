// What reaches a bot: hits and noises in every tick, and sights and calls at each look.
#include "runtime/ai/senses/senses.h"

// An engaged bot that has lost sight of its target for this long listens for news of it, and
// then again as often. In a throng that is a search of hundreds.
#define STALE_S 1.0

static cb_bot_spot spot_of(const cb_bot_turn *turn, const cb_bot_view *view)
{
    return cb_bot_spot_at(turn->bots, view->platform, view->body.position);
}

// A hit is answered in the tick after it, when it is known whether the bot has survived it.
static void answer_hit(cb_bot_turn *turn, cb_mind *mind)
{
    const cb_bot_view *attacker = cb_bots_view(turn->bots, mind->attacker);
    if (attacker && cb_bot_is_enemy(turn, attacker)) {
        cb_bot_learn_of(turn, attacker, "hit");
        cb_bot_raise_call(turn);
    } else {
        cb_bot_rouse(turn, spot_of(turn, &turn->bots->views[turn->bot->index]), CB_SUSPICIOUS_ALARM,
                     "hit");
    }
}

static void feel(cb_bot_turn *turn, cb_mind *mind)
{
    const cb_bot *bot = turn->bot;
    if (mind->has_unanswered_hit) {
        answer_hit(turn, mind);
    }
    mind->has_unanswered_hit = bot->hit_count > 0;
    mind->attacker = 0;
    for (uint32_t i = 0; i < bot->hit_count; i++) {
        const cb_bot_view *attacker = cb_bots_view(turn->bots, bot->hits[i].attacker);
        if (attacker && cb_bot_is_enemy(turn, attacker)) {
            mind->attacker = attacker->id;
            cb_grudges_learn(&mind->grudges, attacker->id, turn->bots->time_s)->aggro +=
                bot->hits[i].damage * bot->type->aggro.per_damage;
        }
    }
}

static void hear(cb_bot_turn *turn)
{
    const cb_bot_reports *reports = &turn->bots->reports;
    const cb_noise *loudest = NULL;
    double most_m = 0;
    for (uint32_t i = 0; i < reports->noise_count; i++) {
        const cb_noise *noise = &reports->noises[i];
        const double spare_m = noise->radius_m * turn->bot->type->senses.hearing -
                               cb_distance(noise->at, turn->body->position);
        if (spare_m > most_m) {
            most_m = spare_m;
            loudest = noise;
        }
    }
    if (loudest) {
        cb_bot_rouse(turn, cb_bot_spot_at(turn->bots, turn->bot->platform, loudest->at),
                     CB_CURIOUS_ALARM, "noise");
    }
}

static void look_in_a_fight(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    const cb_bot_view *target = cb_bots_view(turn->bots, bot->target);
    const cb_bot_view *player = &turn->bots->views[CB_PLAYER_INDEX];
    bot->sees_target = target && cb_bot_clarity_of(turn, target) > 0;
    if (bot->sees_target) {
        cb_bot_learn_of(turn, target, "sight");
        cb_bot_raise_call(turn);
    }
    if (target != player && cb_bot_is_enemy(turn, player) && cb_bot_clarity_of(turn, player) > 0) {
        cb_bot_learn_of(turn, player, "sight");
    }
    double clarity;
    const cb_bot_view *other = cb_bot_spot_enemy(turn, &clarity);
    if (other) {
        cb_bot_learn_of(turn, other, "sight");
    }
}

static void look_for_enemies(cb_bot_turn *turn, cb_mind *mind)
{
    const cb_bot_view *player = &turn->bots->views[CB_PLAYER_INDEX];
    const cb_bot_view *other = cb_bot_spot_enemy(turn, &mind->clarity);
    const double clarity = cb_bot_is_enemy(turn, player) ? cb_bot_clarity_of(turn, player) : 0;
    mind->glimpsed = other ? other->id : 0;
    if (clarity > 0 && clarity >= mind->clarity) {
        mind->glimpsed = player->id;
        mind->clarity = clarity;
    }
}

static void look_for_bodies(cb_bot_turn *turn, cb_mind *mind)
{
    const cb_bot_view *body = cb_bot_spot_body(turn);
    if (body) {
        mind->found_body = body->id;
        cb_bot_emit(
            turn,
            (cb_event){.kind = CB_EVENT_BODY_FOUND, .other = body->id, .at = body->body.position});
        cb_bot_begin_search(turn, spot_of(turn, body), "body");
        cb_bot_raise_call(turn);
    }
}

// Those that search or fight already need only hear of a target.
static bool is_heard(const void *context, const cb_bot_view *caller)
{
    const cb_bot_turn *turn = context;
    const cb_bot *bot = turn->bot;
    return turn->bots->senses->outcries[cb_bot_index_of(caller->id)].is_calling &&
           caller->type->faction == bot->type->faction &&
           (caller->target || bot->awareness == CB_AWARENESS_UNAWARE ||
            bot->awareness == CB_AWARENESS_SUSPICIOUS) &&
           cb_distance(caller->body.position, turn->body->position) <= caller->type->senses.shout_m;
}

// Hearsay is not passed on, so a call neither crosses the city nor keeps a lost fight going.
static void listen(cb_bot_turn *turn)
{
    const cb_bots *bots = turn->bots;
    const cb_bot_search search = {.at = turn->body->position,
                                  .radius_m = bots->senses->loudest_m,
                                  .except = turn->bot->id,
                                  .accepts = is_heard,
                                  .context = turn};
    cb_bot_near caller;
    if (!(bots->senses->calling >> turn->bot->type->faction & 1) ||
        cb_bots_find_near(bots, &search, &caller, 1) == 0) {
        return;
    }
    const cb_bot_view *enemy = cb_bots_view(bots, caller.view->target);
    if (enemy && cb_bot_is_enemy(turn, enemy)) {
        cb_bot_learn_of(turn, enemy, "call");
    } else if (!caller.view->target) {
        cb_bot_begin_search(turn, bots->senses->outcries[cb_bot_index_of(caller.view->id)].about,
                            "call");
    }
}

static void look(cb_bot_turn *turn, cb_mind *mind)
{
    if (turn->bot->awareness == CB_AWARENESS_ENGAGED) {
        look_in_a_fight(turn);
    } else {
        look_for_enemies(turn, mind);
        look_for_bodies(turn, mind);
    }
    const cb_grudge *target = cb_grudges_find(&mind->grudges, turn->bot->target);
    if (!target ||
        turn->bots->time_s - CB_MAX(target->known_at_s, mind->listened_at_s) >= STALE_S) {
        mind->listened_at_s = turn->bots->time_s;
        listen(turn);
    }
}

// Between looks, the alarm goes on rising by what the last one saw.
static void keep_watching(cb_bot_turn *turn, cb_mind *mind)
{
    const cb_bot_view *enemy = cb_bots_view(turn->bots, mind->glimpsed);
    if (!enemy || !cb_bot_is_enemy(turn, enemy)) {
        return;
    }
    const double notice_s = turn->bot->type->senses.notice_s;
    const double alarm = notice_s > 0 ? mind->alarm + mind->clarity * turn->dt_s / notice_s : 1;
    if (alarm < 1) {
        cb_bot_rouse(turn, spot_of(turn, enemy), alarm, "sight");
    } else {
        cb_bot_learn_of(turn, enemy, "sight");
        cb_bot_raise_call(turn);
    }
}

void cb_bot_perceive(cb_bot_turn *turn)
{
    cb_mind *mind = cb_mind_of(turn);
    feel(turn, mind);
    if (turn->bot->awareness != CB_AWARENESS_ENGAGED) {
        hear(turn);
    }
    mind->look_in_s -= turn->dt_s;
    if (mind->look_in_s <= 0) {
        mind->look_in_s = CB_MAX(0, mind->look_in_s + CB_LOOK_PERIOD_S);
        look(turn, mind);
    }
    keep_watching(turn, mind);
}

// From unaware to suspicious, searching and engaged, and back.
#include "runtime/ai/senses/senses.h"

// A call lasts this long, so that every listener has a look within it.
#define CALL_S 1.0

static void become(cb_bot_turn *turn, cb_awareness awareness)
{
    static const cb_event_kind kinds[] = {[CB_AWARENESS_UNAWARE] = CB_EVENT_BOT_CALMED,
                                          [CB_AWARENESS_SUSPICIOUS] = CB_EVENT_BOT_SUSPICIOUS,
                                          [CB_AWARENESS_SEARCHING] = CB_EVENT_BOT_SEARCHING,
                                          [CB_AWARENESS_ENGAGED] = CB_EVENT_BOT_ALERTED};
    cb_bot *bot = turn->bot;
    cb_mind *mind = cb_mind_of(turn);
    if (bot->awareness == awareness) {
        return;
    }
    bot->awareness = awareness;
    cb_event event = {.kind = kinds[awareness], .other = bot->target};
    if (awareness != CB_AWARENESS_UNAWARE) {
        mind->has_strayed = true;
        event.name = mind->cause;
        cb_bot_spot_locate(turn->bots, bot->last_known, &event.at);
    }
    cb_bot_emit(turn, event);
}

static void take_note(cb_bot_turn *turn, cb_bot_spot where, double alarm, const char *cause)
{
    cb_mind *mind = cb_mind_of(turn);
    mind->alarm = CB_MAX(mind->alarm, alarm);
    mind->cause = cause;
    mind->roused_at_s = turn->bots->time_s;
    turn->bot->last_known = where;
}

// The time allows for the way there, since a script or a wall may keep it from ever arriving.
static void search(cb_bot_turn *turn)
{
    const cb_ai_class *type = turn->bot->type;
    cb_vec3 place = turn->body->position;
    cb_bot_spot_locate(turn->bots, turn->bot->last_known, &place);
    cb_mind_of(turn)->search_ends_s =
        turn->bots->time_s + type->senses.search_s +
        cb_distance(place, turn->body->position) / cb_search_speed_m_s(type);
    become(turn, CB_AWARENESS_SEARCHING);
}

void cb_bot_rouse(cb_bot_turn *turn, cb_bot_spot where, double alarm, const char *cause)
{
    const cb_awareness awareness = turn->bot->awareness;
    if (awareness == CB_AWARENESS_ENGAGED) {
        return;
    }
    take_note(turn, where, alarm, cause);
    if (awareness == CB_AWARENESS_SEARCHING) {
        search(turn);
    } else if (cb_mind_of(turn)->alarm >= CB_SUSPICIOUS_ALARM) {
        become(turn, CB_AWARENESS_SUSPICIOUS);
    }
}

void cb_bot_begin_search(cb_bot_turn *turn, cb_bot_spot where, const char *cause)
{
    take_note(turn, where, CB_CURIOUS_ALARM, cause);
    search(turn);
}

void cb_bot_learn_of(cb_bot_turn *turn, const cb_bot_view *enemy, const char *cause)
{
    cb_mind *mind = cb_mind_of(turn);
    if (!turn->bot->target || turn->bot->target == enemy->id) {
        take_note(turn, cb_bot_spot_at(turn->bots, enemy->platform, enemy->body.position), 1,
                  cause);
    }
    cb_grudges_learn(&mind->grudges, enemy->id, turn->bots->time_s);
}

void cb_bot_raise_call(cb_bot_turn *turn)
{
    cb_mind *mind = cb_mind_of(turn);
    const double now_s = turn->bots->time_s;
    if (now_s >= mind->call_until_s) {
        mind->call_from_s = now_s + turn->bot->type->senses.shout_s;
    }
    mind->call_until_s = CB_MAX(now_s, mind->call_from_s) + CALL_S;
}

// Returns whether one that it has given up on is still at large.
static bool review_grudges(cb_bot_turn *turn, cb_grudges *grudges)
{
    bool is_at_large = false;
    for (int i = 0; i < CB_MAX_GRUDGES; i++) {
        cb_grudge *grudge = &grudges->items[i];
        if (!grudge->id) {
            continue;
        }
        const cb_bot_view *enemy = cb_bots_view(turn->bots, grudge->id);
        if (!enemy || (enemy->type && enemy->health <= 0)) {
            cb_grudges_drop(grudges, grudge);
        } else if (turn->bots->time_s - grudge->known_at_s > turn->bot->type->senses.forget_s) {
            cb_grudges_drop(grudges, grudge);
            is_at_large = true;
        } else {
            grudge->distance_m = cb_distance(enemy->body.position, turn->body->position);
        }
    }
    return is_at_large;
}

static void take_target(cb_bot_turn *turn, cb_mind *mind)
{
    cb_bot *bot = turn->bot;
    const cb_bot_view *target = cb_bots_view(turn->bots, mind->grudges.target);
    bot->target = target->id;
    bot->sees_target = cb_bot_clarity_of(turn, target) > 0;
    bot->last_known = cb_bot_spot_at(turn->bots, target->platform, target->body.position);
    mind->glimpsed = 0;
    if (bot->awareness == CB_AWARENESS_ENGAGED) {
        cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_TARGET_CHANGED,
                                     .other = bot->target,
                                     .value = cb_grudges_find(&mind->grudges, bot->target)->aggro});
    }
    become(turn, CB_AWARENESS_ENGAGED);
}

static void calm_down(cb_bot_turn *turn, cb_mind *mind)
{
    mind->alarm = mind->call_until_s = 0;
    become(turn, CB_AWARENESS_UNAWARE);
}

static void end_fight(cb_bot_turn *turn, cb_mind *mind, bool is_at_large)
{
    turn->bot->target = 0;
    turn->bot->sees_target = false;
    if (is_at_large) {
        mind->alarm = 0;
        cb_bot_begin_search(turn, turn->bot->last_known, "lost");
    } else {
        calm_down(turn, mind);
    }
}

static void let_alarm_fade(cb_bot_turn *turn, cb_mind *mind)
{
    const cb_ai_senses *rules = &turn->bot->type->senses;
    const cb_awareness awareness = turn->bot->awareness;
    const double now_s = turn->bots->time_s;
    if (now_s - mind->roused_at_s <= rules->stare_s) {
        return;
    }
    if (awareness == CB_AWARENESS_SUSPICIOUS && mind->alarm >= CB_CURIOUS_ALARM) {
        search(turn);
        return;
    }
    const double least = awareness == CB_AWARENESS_SEARCHING ? CB_CURIOUS_ALARM : 0;
    const double faded = rules->calm_s > 0 ? mind->alarm - turn->dt_s / rules->calm_s : 0;
    mind->alarm = CB_MAX(least, faded);
    if (awareness == CB_AWARENESS_SEARCHING ? now_s >= mind->search_ends_s : mind->alarm == 0) {
        calm_down(turn, mind);
    }
}

void cb_bot_make_up_mind(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    cb_mind *mind = cb_mind_of(turn);
    cb_grudges *grudges = &mind->grudges;
    const bool is_at_large = review_grudges(turn, grudges);
    cb_grudges_advance(grudges, &bot->type->aggro, turn->dt_s);

    // A swing is not turned on another, and a hit may yet prove to be a takedown.
    const bool is_held = bot->awareness == CB_AWARENESS_ENGAGED
                             ? bot->is_committed && grudges->target
                             : mind->alarm < 1;
    if (!is_held) {
        cb_grudges_choose(grudges, &bot->type->aggro, turn->bots->time_s);
    }
    if (grudges->target) {
        if (grudges->target != bot->target) {
            take_target(turn, mind);
        }
    } else if (bot->awareness == CB_AWARENESS_ENGAGED) {
        end_fight(turn, mind, is_at_large);
    } else {
        let_alarm_fade(turn, mind);
    }
}

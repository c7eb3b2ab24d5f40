// Blocking, dodging and countering an attack that is on its way.
#include "runtime/ai/combat/combat.h"

static const double lead_s = 0.3;   // Before its impact, a bot decides about the player's attack.
static const double linger_s = 0.1; // After the impact, the game's report of the hit may come.

#define WORD(constant, word) word,
static const char *const response_words[] = {CB_AI_RESPONSE_TYPES(WORD)};

enum { GUARDING, COUNTERING };

typedef struct answer {
    uint32_t serial;
    double since_s;
} answer;

// In a fight, and not in the middle of an attack, a leap, a hit reaction or a script.
static bool is_free(const cb_bot_turn *turn)
{
    const cb_bot *bot = turn->bot;
    return (bot->branch == &cb_engaged_branch || bot->branch == &cb_respond_branch) &&
           bot->awareness == CB_AWARENESS_ENGAGED && bot->health > 0 && !bot->is_committed &&
           !bot->link_kind && !cb_fighter_of(turn)->reaction;
}

static bool covers(const cb_bot_turn *turn, const cb_ai_response *response, const cb_blow *blow)
{
    return response->hits >> blow->kind & 1 &&
           cb_arc_holds(turn->body->facing, cb_scale(blow->direction, -1), response->arc_degrees);
}

// Only a block is quick enough for a hit that has arrived.
static bool respond(cb_bot_turn *turn, const cb_blow *blow, double impact_in_s, bool has_arrived)
{
    const cb_ai_class *type = turn->bot->type;
    cb_fighter *fighter = cb_fighter_of(turn);
    const double now_s = turn->bots->time_s;
    for (uint32_t i = 0; i < type->responses.count && is_free(turn); i++) {
        const cb_ai_response *response = &type->responses.items[i];
        if ((has_arrived && response->type != CB_AI_RESPONSE_BLOCK) ||
            now_s < fighter->response_ready_s[i] || !covers(turn, response, blow) ||
            !cb_conditions_hold(turn, response->conditions.items, response->conditions.count) ||
            cb_bot_roll(turn) >= response->chance) {
            continue;
        }
        fighter->response = response;
        fighter->response_serial++;
        fighter->opponent = blow->attacker;
        fighter->response_ready_s[i] = now_s + response->cooldown_s;
        fighter->guard_until_s = now_s + (has_arrived ? 0 : impact_in_s + turn->dt_s + linger_s);
        cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_BOT_RESPONDED,
                                     .other = blow->attacker,
                                     .name = response_words[response->type]});
        return true;
    }
    return false;
}

void cb_fighter_watch_attack(cb_bot_turn *turn)
{
    const cb_bot_reports *reports = &turn->bots->reports;
    cb_fighter *fighter = cb_fighter_of(turn);
    if (turn->bot->branch != &cb_respond_branch) {
        fighter->response = NULL; // A higher branch took the bot in the tick of its decision.
    }
    if (reports->attack.victim != turn->bot->id || reports->impact_in_s > lead_s ||
        fighter->seen_attack == reports->attack_serial) {
        return;
    }
    fighter->seen_attack = reports->attack_serial;
    const double impact_in_s = CB_MAX(reports->impact_in_s, 0);
    if (!respond(turn, &reports->attack, impact_in_s, false)) {
        fighter->guard_until_s = 0;
        fighter->open_until_s = turn->bots->time_s + impact_in_s + turn->dt_s + linger_s;
    }
}

bool cb_fighter_turns_away(cb_bot_turn *turn, const cb_blow *blow)
{
    const cb_fighter *fighter = cb_fighter_of(turn);
    const double now_s = turn->bots->time_s;
    if (fighter->response && now_s <= fighter->guard_until_s &&
        blow->attacker == fighter->opponent && covers(turn, fighter->response, blow)) {
        return true;
    }
    const bool has_had_its_chance =
        blow->attacker == CB_BOT_PLAYER && now_s <= fighter->open_until_s;
    return blow->attacker && !has_had_its_chance && respond(turn, blow, 0, true);
}

// Backwards and to one side, which the serial picks.
static void dodge(cb_bot_turn *turn, const cb_bot_view *opponent, double gone_s)
{
    const cb_fighter *fighter = cb_fighter_of(turn);
    const cb_ai_response *response = fighter->response;
    const double step_s = CB_MIN(turn->dt_s, response->duration_s - gone_s);
    if (step_s <= 0) {
        return;
    }
    const cb_vec3 away = cb_level_way(cb_sub(turn->body->position, opponent->body.position));
    const double side = (fighter->response_serial + turn->bot->index) % 2 ? 1 : -1;
    const cb_vec3 way = cb_level_way(cb_add(away, (cb_vec3){-away.z * side, 0, away.x * side}));
    cb_bot_displace(turn, cb_scale(way, response->distance_m * step_s / response->duration_s));
}

// False once it is over.
static bool guard(cb_bot_turn *turn, double gone_s)
{
    const cb_fighter *fighter = cb_fighter_of(turn);
    const cb_bot_view *opponent = cb_living_view(turn->bots, fighter->opponent);
    if (opponent && fighter->response->type != CB_AI_RESPONSE_BLOCK) {
        cb_bot_face(turn, opponent->body.position);
    }
    if (opponent && fighter->response->type == CB_AI_RESPONSE_DODGE) {
        dodge(turn, opponent, gone_s);
    }
    return !cb_bot_has_reached(turn, CB_ANIMATION_ENDED) ||
           turn->bots->time_s < fighter->guard_until_s;
}

static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    const cb_ai_response *response = fighter->response;
    answer *now = CB_STATE_MEMORY(self, answer);
    if (!response) {
        return CB_BOT_DONE;
    }
    if (now->serial != fighter->response_serial) {
        *now = (answer){fighter->response_serial, self->age_s};
        self->phase = GUARDING;
        cb_bot_stop_child(turn);
        cb_bot_play(turn, response->animation, 0, response->duration_s);
    }
    if (self->phase == GUARDING) {
        if (guard(turn, self->age_s - now->since_s)) {
            return CB_BOT_RUNNING;
        }
        if (response->type != CB_AI_RESPONSE_COUNTER) {
            return CB_BOT_DONE;
        }
        self->phase = COUNTERING;
        fighter->plan = (cb_combo_plan){.name = response->name,
                                        .moves = response->moves.items,
                                        .move_count = response->moves.count,
                                        .target = fighter->opponent};
    }
    return cb_bot_run(turn, &cb_use_combo_state, NULL);
}

static void leave(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_fighter_of(turn)->response = NULL;
}

static bool has_response(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    return cb_fighter_of(turn)->response != NULL;
}

static const cb_bot_state_kind responding = {.name = "respond", .update = update, .exit = leave};
const cb_bot_branch cb_respond_branch = {.state = &responding, .wants = has_response};

// Damage, hit reactions and death.
#include "runtime/ai/combat/combat.h"

// A knock-back is over after this long, or with its reaction.
static const double push_s = 0.4;

typedef struct reeling {
    uint32_t serial;
    double pushed; // The share of the knock-back that is done.
    double since_s;
} reeling;

// A hit with no direction counts as one from the front.
static uint32_t side_of(const cb_bot_turn *turn, const cb_blow *blow)
{
    const cb_vec3 source = cb_level_way(cb_scale(blow->direction, -1));
    if (cb_length(source) == 0 || cb_arc_holds(turn->body->facing, source, 120)) {
        return CB_AI_SIDE_FRONT;
    }
    return cb_arc_holds(turn->body->facing, source, 240) ? CB_AI_SIDE_SIDE : CB_AI_SIDE_BACK;
}

static const cb_ai_reaction *first_fit(const cb_bot_turn *turn, const cb_blow *blow, bool is_fatal)
{
    const cb_ai_class *type = turn->bot->type;
    const uint32_t side = side_of(turn, blow);
    for (uint32_t i = 0; i < type->reactions.count; i++) {
        const cb_ai_reaction *reaction = &type->reactions.items[i];
        if (reaction->fatal == is_fatal && reaction->hits >> blow->kind & 1 &&
            reaction->sides >> side & 1 && blow->damage >= reaction->min_damage &&
            cb_conditions_hold(turn, reaction->conditions.items, reaction->conditions.count)) {
            return reaction;
        }
    }
    return NULL;
}

const cb_ai_reaction *cb_reaction_find(const cb_bot_turn *turn, const cb_blow *blow)
{
    const cb_ai_move *move = cb_fighter_of(turn)->move;
    return move && move->immune_to >> blow->kind & 1 ? NULL : first_fit(turn, blow, false);
}

static void take_hit(cb_bot_turn *turn, const cb_blow *blow)
{
    cb_bot *bot = turn->bot;
    cb_fighter *fighter = cb_fighter_of(turn);
    bot->health = CB_MAX(bot->health - blow->damage, 0);
    const bool dies = bot->health == 0;
    const cb_ai_reaction *reaction =
        dies ? first_fit(turn, blow, true) : cb_reaction_find(turn, blow);
    if (!reaction && !dies) {
        return;
    }
    fighter->reaction = reaction;
    fighter->reaction_serial++;
    fighter->push = cb_level_way(blow->direction);
    fighter->response = NULL;
    cb_bot_emit(turn, (cb_event){.kind = dies ? CB_EVENT_BOT_DIED : CB_EVENT_BOT_REACTED,
                                 .other = blow->attacker,
                                 .value = blow->damage,
                                 .name = reaction ? reaction->name : ""});
}

void cb_fighter_take_hits(cb_bot_turn *turn)
{
    const cb_bot *bot = turn->bot;
    for (uint32_t i = 0; i < bot->hit_count && bot->health > 0; i++) {
        if (!cb_fighter_turns_away(turn, &bot->hits[i])) {
            take_hit(turn, &bot->hits[i]);
        }
    }
}

// Plays the fighter's reaction, afresh if another hit has come. The push slows to a stop.
static void reel(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_fighter *fighter = cb_fighter_of(turn);
    const cb_ai_reaction *reaction = fighter->reaction;
    reeling *now = CB_STATE_MEMORY(self, reeling);
    if (now->serial != fighter->reaction_serial) {
        *now = (reeling){.serial = fighter->reaction_serial, .since_s = self->age_s};
        cb_bot_play(turn, reaction->animation, 0, reaction->duration_s);
    }
    const double whole_s = CB_MIN(push_s, reaction->duration_s);
    const double gone_s = self->age_s - now->since_s + turn->dt_s;
    const double left = gone_s < whole_s ? 1 - gone_s / whole_s : 0;
    const double step_m = (1 - left * left - now->pushed) * reaction->push_m;
    now->pushed = 1 - left * left;
    if (step_m > 0) {
        cb_bot_displace(turn, cb_scale(fighter->push, step_m));
    }
}

static cb_bot_outcome update_reaction(cb_bot_turn *turn, cb_bot_state *self)
{
    reel(turn, self);
    if (!cb_bot_has_reached(turn, CB_ANIMATION_ENDED)) {
        return CB_BOT_RUNNING;
    }
    cb_fighter_of(turn)->reaction = NULL;
    return CB_BOT_DONE;
}

static cb_bot_outcome update_dead(cb_bot_turn *turn, cb_bot_state *self)
{
    if (cb_fighter_of(turn)->reaction) {
        reel(turn, self);
    }
    return CB_BOT_RUNNING;
}

static bool is_reeling(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    return cb_fighter_of(turn)->reaction != NULL;
}

static bool is_dead(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    return turn->bot->health <= 0;
}

static const cb_bot_state_kind hit_reaction = {.name = "hit_reaction", .update = update_reaction};
static const cb_bot_state_kind dead = {.name = "dead", .update = update_dead};

const cb_bot_branch cb_hit_reaction_branch = {
    .state = &hit_reaction, .wants = is_reeling, .is_reflex = true};
const cb_bot_branch cb_dead_branch = {.state = &dead, .wants = is_dead, .is_reflex = true};

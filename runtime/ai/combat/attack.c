// What every attack goes through: the warning, the wait for its impact, and the harm.
#include "runtime/ai/combat/combat.h"

// A blow keeps its direction for this long before the impact, so that a sidestep escapes it.
static const double locked_s = 0.15;
static const double rounding_s = 1e-9;

enum { MOST_BYSTANDERS = 16 };

#define WORD(constant, word) word,
static const char *const hit_words[] = {CB_AI_HIT_KINDS(WORD)};

const cb_bot_view *cb_attack_target(const cb_bot_turn *turn)
{
    return cb_bots_view(turn->bots, cb_fighter_of(turn)->plan.target);
}

// Each shot has the ranged manager's warning, even in a melee job, a counter or the middle of a
// combo.
static double least_warning_s(const cb_bot_turn *turn, const cb_ai_move *move)
{
    const bool is_shot =
        move->type.index == CB_AI_MOVE_BURST || move->type.index == CB_AI_MOVE_PROJECTILE;
    return is_shot || cb_bots_job(turn->bots, turn->bot)->kind == CB_JOB_RANGED
               ? cb_bot_ranged_warning_s(turn)
               : 0;
}

static void warn(cb_bot_turn *turn, const cb_ai_move *move)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    const double least_s = least_warning_s(turn, move);
    fighter->is_warning = true;
    fighter->warned_s = turn->bots->time_s;
    fighter->warning_s = CB_MAX(move->windup_s, least_s);
    cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_ATTACK_WARNING,
                                 .other = fighter->plan.target,
                                 .value = fighter->warning_s,
                                 .name = move->type.name});
    cb_bot_play(turn, move->animation, fighter->warning_s, fighter->warning_s + move->recover_s);
}

void cb_attack_open(cb_bot_turn *turn, cb_bot_state *self)
{
    warn(turn, self->data);
}

static double warning_left_s(const cb_bot_turn *turn)
{
    const cb_fighter *fighter = cb_fighter_of(turn);
    return fighter->warned_s + fighter->warning_s - turn->bots->time_s;
}

void cb_attack_track(cb_bot_turn *turn)
{
    const double left_s = warning_left_s(turn);
    if (left_s + turn->dt_s > CB_MIN(locked_s, cb_fighter_of(turn)->warning_s / 2)) {
        cb_bot_face(turn, cb_attack_target(turn)->body.position);
    }
}

// The game's animation may put the impact off, but never cuts the warning short. A turn deals one
// blow, so a move waits out a turn in which a missile of its own has landed.
bool cb_attack_is_due(const cb_bot_turn *turn)
{
    return warning_left_s(turn) <= rounding_s && cb_bot_has_reached(turn, CB_ANIMATION_IMPACT) &&
           !cb_fighter_of(turn)->has_landed_missile;
}

cb_bot_outcome cb_attack_recover(const cb_bot_turn *turn, const cb_bot_state *self, double struck_s)
{
    const cb_ai_move *move = self->data;
    const bool is_over = turn->bot->clip.reported >> CB_ANIMATION_ENDED ||
                         (cb_bot_has_reached(turn, CB_ANIMATION_ENDED) &&
                          self->age_s - struck_s + rounding_s >= move->recover_s);
    return is_over ? CB_BOT_DONE : CB_BOT_RUNNING;
}

void cb_attack_miss(cb_bot_turn *turn, cb_bot_id target, const char *why)
{
    cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_ATTACK_MISSED, .other = target, .name = why});
}

static cb_blow blow_of(const cb_ai_move *move, cb_bot_id attacker, const cb_bot_view *victim,
                       cb_vec3 from)
{
    return (cb_blow){.victim = victim->id,
                     .attacker = attacker,
                     .kind = move->hit,
                     .damage = move->damage,
                     .direction = cb_level_way(cb_sub(victim->body.position, from))};
}

static cb_event news_of(cb_blow blow, const cb_bot_view *victim)
{
    return (cb_event){.kind = CB_EVENT_ATTACK_HIT,
                      .who = blow.attacker,
                      .other = blow.victim,
                      .at = cb_view_chest(victim),
                      .value = blow.damage,
                      .name = hit_words[blow.kind]};
}

bool cb_attack_land(cb_bot_turn *turn, const cb_ai_move *move, const cb_bot_view *victim,
                    cb_vec3 from)
{
    if (cb_moment_is_blocked(&turn->bots->moment, from, cb_view_chest(victim))) {
        cb_attack_miss(turn, victim->id, "obstructed");
        return false;
    }
    if (victim->id == CB_BOT_PLAYER && turn->bots->reports.player.is_immune) {
        cb_attack_miss(turn, victim->id, "immune");
        return false;
    }
    const cb_blow blow = blow_of(move, turn->bot->id, victim, from);
    cb_bot_emit(turn, news_of(blow, victim));
    if (victim->id != CB_BOT_PLAYER) {
        cb_bot_deal(turn, blow);
    }
    return true;
}

static bool is_beaten(cb_bot_turn *turn, const cb_bot_view *victim)
{
    const cb_blow *attack = &turn->bots->reports.attack;
    return victim->id == CB_BOT_PLAYER && attack->victim == turn->bot->id &&
           cb_bot_is_beaten_to_the_punch(turn, cb_reaction_find(turn, attack) != NULL);
}

bool cb_attack_blow(cb_bot_turn *turn, const cb_ai_move *move)
{
    const cb_bot_view *target = cb_attack_target(turn);
    return !is_beaten(turn, target) &&
           cb_attack_land(turn, move, target, cb_view_chest(cb_own_view(turn)));
}

bool cb_attack_swing(cb_bot_turn *turn, const cb_ai_move *move)
{
    const cb_bot_view *target = cb_attack_target(turn);
    const cb_vec3 way = cb_level_way(cb_sub(target->body.position, turn->body->position));
    const bool is_ahead =
        cb_length(way) == 0 || cb_arc_holds(turn->body->facing, way, move->arc_degrees);
    if (!is_ahead || cb_view_gap_m(cb_own_view(turn), target) > move->reach_m) {
        cb_attack_miss(turn, target->id, "out_of_reach");
        return false;
    }
    return cb_attack_blow(turn, move);
}

cb_bot_outcome cb_bot_strike(cb_bot_turn *turn)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    if (!fighter->move || turn->is_exiting) {
        return CB_BOT_FAILED;
    }
    if (!fighter->is_warning) {
        warn(turn, fighter->move);
        return CB_BOT_RUNNING;
    }
    if (!cb_attack_is_due(turn)) {
        return CB_BOT_RUNNING;
    }
    fighter->is_warning = false;
    return cb_attack_swing(turn, fighter->move) ? CB_BOT_DONE : CB_BOT_FAILED;
}

bool cb_blast_covers(const cb_bots *bots, const cb_blast *blast, const cb_bot_view *view)
{
    const bool is_over_it =
        blast->move->type.index == CB_AI_MOVE_SHOCKWAVE && cb_view_is_airborne(bots, view);
    return !is_over_it &&
           cb_distance(blast->at, cb_view_chest(view)) <= blast->move->radius_m + view->radius_m;
}

typedef struct bystander_test {
    const cb_bots *bots;
    const cb_bot *attacker;
    const cb_blast *blast;
} bystander_test;

static bool is_bystander(const void *context, const cb_bot_view *view)
{
    const bystander_test *test = context;
    return view->health > 0 && view->id != test->blast->target &&
           cb_ai_are_hostile(test->bots->data, test->attacker->type->faction,
                             view->type->faction) &&
           cb_blast_covers(test->bots, test->blast, view);
}

// The player is never a bystander, having had no warning.
static void spread(cb_bots *bots, const cb_bot *attacker, const cb_blast *blast)
{
    const double body_m = 3; // The search is by the feet.
    const bystander_test test = {bots, attacker, blast};
    const cb_bot_search search = {blast->at, blast->move->radius_m + body_m, attacker->id,
                                  is_bystander, &test};
    cb_bot_near found[MOST_BYSTANDERS];
    const uint32_t count = cb_bots_find_near(bots, &search, found, MOST_BYSTANDERS);
    for (uint32_t i = 0; i < count; i++) {
        const cb_bot_view *view = found[i].view;
        cb_bot *victim = cb_bots_find(bots, view->id);
        if (victim && !cb_moment_is_blocked(&bots->moment, blast->at, cb_view_chest(view))) {
            const cb_blow blow = blow_of(blast->move, attacker->id, view, blast->at);
            cb_bot_receive(victim, blow);
            cb_event_queue_add(&bots->events, news_of(blow, view));
        }
    }
}

void cb_blasts_spread(cb_bots *bots)
{
    for (uint32_t i = 1; i < bots->count; i++) {
        cb_blast *blast = &bots->combos->fighters[i].blast;
        if (bots->all[i].id && blast->move && blast->move->radius_m > 0) {
            spread(bots, &bots->all[i], blast);
        }
        blast->move = NULL;
    }
}

// Which of a class's combos are valid, and the draw among them.
#include "runtime/ai/combat/combat.h"

static const double same_place_m = 1.5;

bool cb_move_is_harmless(const cb_ai_move *move)
{
    const uint32_t type = move->type.index;
    return type == CB_AI_MOVE_TAUNT || type == CB_AI_MOVE_WAIT || type == CB_AI_MOVE_SHUFFLE;
}

// NULL if all of its moves are harmless.
static const cb_ai_move *first_attack(const cb_ai_combo *combo)
{
    for (uint32_t i = 0; i < combo->moves.count; i++) {
        if (!cb_move_is_harmless(&combo->moves.items[i])) {
            return &combo->moves.items[i];
        }
    }
    return NULL;
}

static bool is_valid(const cb_bot_turn *turn, uint32_t index, double gap_m)
{
    const cb_ai_combo *combo = &turn->bot->type->combos.items[index];
    cb_fighter *fighter = cb_fighter_of(turn);
    if (combo->weight == 0 || turn->bots->time_s < fighter->combo_ready_s[index] ||
        gap_m < combo->range_m.min || gap_m > combo->range_m.max) {
        return false;
    }
    const bool holds = cb_conditions_hold(turn, combo->conditions.items, combo->conditions.count);
    fighter->unmet = holds ? fighter->unmet & ~(1U << index) : fighter->unmet | 1U << index;
    return holds;
}

// Every waiting bot asks this in every tick, so it takes the senses' word for the line of sight.
static bool could_start(const cb_bot_turn *turn, const cb_ai_move *move, double gap_m)
{
    return gap_m <= move->distance_m && (!move->needs_sight || turn->bot->sees_target) &&
           (!move->needs_on_screen || cb_bot_is_on_screen(turn));
}

cb_combo_survey cb_combos_survey(const cb_bot_turn *turn, const cb_bot_view *target)
{
    const cb_ai_class *type = turn->bot->type;
    const double gap_m = cb_view_gap_m(cb_own_view(turn), target);
    cb_combo_survey survey = {0};
    for (uint32_t i = 0; i < type->combos.count; i++) {
        const cb_ai_move *opening = first_attack(&type->combos.items[i]);
        if (opening && is_valid(turn, i, gap_m)) {
            survey.attacks |= 1U << i;
            survey.ready |= could_start(turn, opening, gap_m) ? 1U << i : 0;
        }
    }
    // Or it would take jobs from those who can use them, only to give each up.
    const cb_fighter *fighter = cb_fighter_of(turn);
    if (turn->bots->time_s < fighter->retry_s &&
        cb_distance(target->body.position, fighter->out_of_reach) < same_place_m) {
        survey.attacks = survey.ready;
    }
    return survey;
}

uint32_t cb_combos_find_pastimes(const cb_bot_turn *turn, const cb_bot_view *target)
{
    const cb_ai_class *type = turn->bot->type;
    const double gap_m = cb_view_gap_m(cb_own_view(turn), target);
    uint32_t set = 0;
    for (uint32_t i = 0; i < type->combos.count; i++) {
        set |= !first_attack(&type->combos.items[i]) && is_valid(turn, i, gap_m) ? 1U << i : 0;
    }
    return set;
}

void cb_combos_choose(cb_bot_turn *turn, uint32_t set)
{
    const cb_ai_combo *combos = turn->bot->type->combos.items;
    uint32_t chosen = 0;
    double total = 0;
    // Each takes over with its share of the weight so far, which comes to its share of the whole.
    for (uint32_t i = 0; set >> i; i++) {
        if (set >> i & 1) {
            total += combos[i].weight;
            chosen = cb_bot_roll(turn) * total <= combos[i].weight ? i : chosen;
        }
    }
    const cb_ai_combo *combo = &combos[chosen];
    cb_fighter *fighter = cb_fighter_of(turn);
    fighter->plan = (cb_combo_plan){.name = combo->name,
                                    .moves = combo->moves.items,
                                    .move_count = combo->moves.count,
                                    .target = turn->bot->target,
                                    .needs_job = first_attack(combo) != NULL,
                                    .cooldown_s = combo->cooldown_s,
                                    .ready_s = &fighter->combo_ready_s[chosen]};
}

// The conditions of combos, reactions and responses.
#include "runtime/ai/combat/combat.h"

static bool is_health_below(void *user, const cb_bot_turn *turn, double share)
{
    (void)user;
    return turn->bot->health < share * turn->bot->type->health;
}

static bool is_target_in_air(void *user, const cb_bot_turn *turn, double value)
{
    (void)user;
    (void)value;
    const cb_bot_view *target = cb_bots_view(turn->bots, turn->bot->target);
    return target && cb_view_is_airborne(turn->bots, target);
}

static bool is_on_screen(void *user, const cb_bot_turn *turn, double value)
{
    (void)user;
    (void)value;
    return cb_bot_is_on_screen(turn);
}

static bool is_in_sight(void *user, const cb_bot_turn *turn, double value)
{
    (void)user;
    (void)value;
    return turn->bot->sees_target;
}

static bool is_special_attack(void *user, const cb_bot_turn *turn, double value)
{
    (void)user;
    (void)value;
    const cb_job_cause cause = cb_bots_job(turn->bots, turn->bot)->cause;
    return cause == CB_JOB_BY_SIMULTANEOUS || cause == CB_JOB_BY_SEQUENCE;
}

const cb_bot_condition_kind *const cb_fighter_conditions[] = {
    &(const cb_bot_condition_kind){"health_below", is_health_below, NULL},
    &(const cb_bot_condition_kind){"target_in_air", is_target_in_air, NULL},
    &(const cb_bot_condition_kind){"on_screen", is_on_screen, NULL},
    &(const cb_bot_condition_kind){"in_sight", is_in_sight, NULL},
    &(const cb_bot_condition_kind){"special_attack", is_special_attack, NULL},
    NULL};

bool cb_conditions_hold(const cb_bot_turn *turn, const cb_ai_condition *conditions, uint32_t count)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    bool holds = true;
    for (uint32_t i = 0; i < count && holds; i++) {
        const cb_ai_condition *condition = &conditions[i];
        const cb_bot_condition_kind *kind = turn->bots->combos->conditions[condition->type.index];
        fighter->tested = &condition->parameters;
        holds = kind->test(kind->user, turn, condition->value) != condition->negate;
    }
    fighter->tested = NULL;
    return holds;
}

// Joins fighting to the tick, and the types that the data names to their code.
#include "base/memory.h"
#include "base/prefetch.h"
#include "runtime/ai/combat/combat.h"

// In the order of the enum.
static const cb_bot_state_kind *const moves[] = {
    &cb_melee_move,      &cb_charge_move, &cb_grapple_move, &cb_shockwave_move, &cb_burst_move,
    &cb_projectile_move, &cb_taunt_move,  &cb_wait_move,    &cb_shuffle_move,   NULL};
_Static_assert(CB_COUNT_OF(moves) == CB_AI_MOVE_TYPE_COUNT + 1, "each type of move has its code");

static cb_status create(cb_bots *bots, cb_error *error)
{
    bots->combos =
        cb_allocate(bots->allocator, 1, sizeof(cb_combos) + bots->capacity * sizeof(cb_fighter));
    return bots->combos ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    cb_release(bots->allocator, bots->combos);
}

static cb_status bind(cb_bots *bots, cb_error *error)
{
    (void)error;
    cb_combos *combos = bots->combos;
    const cb_ai_game *game = &bots->data->game;
    for (uint32_t i = 0, ours = CB_AI_MOVE_TYPE_COUNT; i < ours + game->moves.count; i++) {
        combos->moves[i] =
            i < ours ? moves[i] : cb_bots_find_move(bots, game->moves.items[i - ours].name);
    }
    for (uint32_t i = 0, ours = CB_AI_ENGAGED_STATE_COUNT; i < ours + game->states.count; i++) {
        combos->states[i] = i < ours ? cb_engaged_states[i]
                                     : cb_bots_find_state(bots, game->states.items[i - ours].name);
    }
    for (uint32_t i = 0, ours = CB_AI_CONDITION_TYPE_COUNT; i < ours + game->conditions.count;
         i++) {
        combos->conditions[i] =
            i < ours ? cb_fighter_conditions[i]
                     : cb_bots_find_condition(bots, game->conditions.items[i - ours].name);
    }
    return CB_OK;
}

typedef struct need_check {
    const cb_combos *combos;
    const char *table, *name; // Of something that the game has not registered, or NULL.
} need_check;

static void check_moves(need_check *check, const cb_ai_move *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!check->combos->moves[items[i].type.index]) {
            *check = (need_check){check->combos, "move", items[i].type.name};
        }
    }
}

static void check_conditions(need_check *check, const cb_ai_condition *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!check->combos->conditions[items[i].type.index]) {
            *check = (need_check){check->combos, "condition", items[i].type.name};
        }
    }
}

static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    const cb_ai_class *type = bot->type;
    need_check check = {.combos = bots->combos};
    if (!bots->combos->states[type->engaged.index]) {
        check = (need_check){bots->combos, "state", type->engaged.name};
    }
    for (uint32_t i = 0; i < type->combos.count; i++) {
        const cb_ai_combo *combo = &type->combos.items[i];
        check_moves(&check, combo->moves.items, combo->moves.count);
        check_conditions(&check, combo->conditions.items, combo->conditions.count);
    }
    for (uint32_t i = 0; i < type->reactions.count; i++) {
        const cb_ai_reaction *reaction = &type->reactions.items[i];
        check_conditions(&check, reaction->conditions.items, reaction->conditions.count);
    }
    for (uint32_t i = 0; i < type->responses.count; i++) {
        const cb_ai_response *response = &type->responses.items[i];
        check_moves(&check, response->moves.items, response->moves.count);
        check_conditions(&check, response->conditions.items, response->conditions.count);
    }
    if (check.name) {
        return CB_FAIL(error, CB_NOT_FOUND,
                       "class \"%s\" needs the %s \"%s\", which is not registered", type->name,
                       check.table, check.name);
    }
    bots->combos->fighters[bot->index] = (cb_fighter){0};
    return CB_OK;
}

static void think(cb_bot_turn *turn)
{
    cb_fighter_watch_attack(turn);
    cb_fighter_take_hits(turn);
    cb_missiles_fly(turn);
}

static const cb_ai_parameter *find_parameter(const cb_bot_turn *turn, const char *name)
{
    const cb_fighter *fighter = cb_fighter_of(turn);
    const cb_ai_parameters *inner =
        fighter->tested ? fighter->tested : (fighter->move ? &fighter->move->parameters : NULL);
    const cb_ai_parameter *found = inner && name ? cb_ai_find_parameter(*inner, name) : NULL;
    return found || !name ? found : cb_ai_find_parameter(turn->bot->type->parameters, name);
}

double cb_bot_get_number(const cb_bot_turn *turn, const char *name)
{
    const cb_ai_parameter *parameter = find_parameter(turn, name);
    return parameter ? parameter->number : 0;
}

const char *cb_bot_get_text(const cb_bot_turn *turn, const char *name)
{
    const cb_ai_parameter *parameter = find_parameter(turn, name);
    return parameter ? parameter->text : "";
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    cb_prefetch(&bots->combos->fighters[index], offsetof(cb_fighter, missiles));
}

const cb_bot_part cb_combos_part = {.create = create,
                                    .destroy = destroy,
                                    .bind = bind,
                                    .admit = admit,
                                    .think = think,
                                    .end = cb_blasts_spread,
                                    .prefetch = prefetch,
                                    .explain = cb_combos_explain,
                                    .draw = cb_combos_draw,
                                    .layer = CB_DRAW_BOT_JOBS,
                                    .states = cb_engaged_states,
                                    .moves = moves,
                                    .conditions = cb_fighter_conditions};

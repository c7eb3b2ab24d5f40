#include "runtime/ai/core/bots.h"

void cb_bot_stop_child(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    const uint32_t depth = turn->depth;
    if (turn->is_exiting) {
        return;
    }
    turn->is_exiting = true;
    for (; bot->depth > depth; bot->depth--) {
        cb_bot_state *state = &bot->states[bot->depth - 1];
        turn->depth = bot->depth;
        if (state->kind->exit) {
            state->kind->exit(turn, state);
        }
        if (bot->clip.name && bot->clip.depth >= bot->depth) {
            bot->clip = (cb_bot_clip){.serial = bot->clip.serial + 1};
        }
    }
    turn->depth = depth;
    turn->is_exiting = false;
}

static void enter(cb_bot_turn *turn, const cb_bot_state_kind *kind, const void *data)
{
    cb_bot_stop_child(turn);
    cb_bot_state *state = &turn->bot->states[turn->bot->depth++];
    *state = (cb_bot_state){.kind = kind, .data = data};
    if (kind->enter) {
        turn->depth++;
        kind->enter(turn, state);
        turn->depth--;
    }
}

static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *state)
{
    const uint64_t tick = turn->bots->tick;
    state->age_s += state->last_tick && state->last_tick != tick ? turn->dt_s : 0;
    state->last_tick = tick;
    turn->depth++;
    const cb_bot_outcome outcome = state->kind->update(turn, state);
    if (turn->bot->depth > turn->depth && state[1].last_tick != tick) {
        cb_bot_stop_child(turn);
    }
    turn->depth--;
    return outcome;
}

cb_bot_outcome cb_bot_run(cb_bot_turn *turn, const cb_bot_state_kind *kind, const void *data)
{
    if (!kind || turn->depth == CB_BOT_MAX_DEPTH || turn->is_exiting) {
        return CB_BOT_FAILED;
    }
    cb_bot_state *state = &turn->bot->states[turn->depth];
    if (turn->bot->depth == turn->depth || state->kind != kind || state->data != data) {
        enter(turn, kind, data);
    }
    const cb_bot_outcome outcome = update(turn, state);
    if (outcome != CB_BOT_RUNNING) {
        cb_bot_stop_child(turn);
    }
    return outcome;
}

cb_bot_outcome cb_bot_run_named(cb_bot_turn *turn, const char *state)
{
    return cb_bot_run(turn, cb_bots_find_state(turn->bots, state), NULL);
}

double cb_bot_get_age_s(const cb_bot_turn *turn)
{
    return turn->depth > 0 ? turn->bot->states[turn->depth - 1].age_s : 0;
}

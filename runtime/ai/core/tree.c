// The behaviour tree that all bots share: a list of branches by priority.
#include "runtime/ai/core/core.h"

#include <string.h>

static cb_bot_outcome update_idle(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)turn;
    (void)self;
    return CB_BOT_RUNNING;
}

static bool always(const cb_bot_turn *turn, bool is_running)
{
    (void)turn;
    (void)is_running;
    return true;
}

static const cb_bot_state_kind idle = {.name = "idle", .update = update_idle};
const cb_bot_branch cb_idle_branch = {.state = &idle, .wants = always};

static bool may_have(const cb_bot_turn *turn, const cb_bot_branch *branch, bool is_held)
{
    const bool is_running = branch == turn->bot->branch;
    if (is_held && (is_running || !branch->is_reflex)) {
        return is_running || branch == &cb_idle_branch;
    }
    const cb_bot_condition_kind *condition = branch->condition;
    return condition ? condition->test(condition->user, turn, 0) : branch->wants(turn, is_running);
}

static void switch_to(cb_bot_turn *turn, const cb_bot_branch *branch)
{
    cb_bot *bot = turn->bot;
    cb_bot_stop_child(turn);
    bot->branch = branch;
    memmove(bot->switches + 1, bot->switches, sizeof bot->switches - sizeof *bot->switches);
    bot->switches[0] = (cb_bot_switch){branch->state->name, turn->bots->time_s};
}

void cb_bot_run_tree(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    bool is_held = bot->is_committed || bot->link_kind;
    bot->is_committed = false;
    for (const cb_bot_branch *const *branch = cb_bots_tree(turn->bots); *branch; branch++) {
        if (!may_have(turn, *branch, is_held)) {
            continue;
        }
        if (*branch != bot->branch) {
            switch_to(turn, *branch);
        }
        if (cb_bot_run(turn, (*branch)->state, NULL) == CB_BOT_RUNNING) {
            return;
        }
        bot->branch = NULL;
        bot->is_committed = false;
        is_held = bot->link_kind != NULL;
    }
}

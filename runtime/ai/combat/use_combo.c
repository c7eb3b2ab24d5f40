// Performs a plan's moves in order. Before each, the bot goes to its target or waits, until the
// move's container is met.
#include "runtime/ai/combat/combat.h"

// A flier that closes in, or looks for a line of sight, makes for a point this far up at most.
static const double most_swoop_m = 4;
static const double retry_after_s = 10;

enum { WAITING, GOING, PERFORMING };

typedef struct progress {
    uint32_t move;
    double since_s;    // The state's age when this move's turn came.
    bool has_attacked; // The job has started.
    bool is_spent;     // It has performed a move or given one up, which starts the cooldown.
} progress;

static cb_bot_outcome go_to_target(cb_bot_turn *turn, const cb_ai_move *move,
                                   const cb_bot_view *target)
{
    cb_vec3 goal = target->body.position;
    if (cb_view_is_hidden(turn->bots, target) &&
        !cb_bot_spot_locate(turn->bots, turn->bot->last_known, &goal)) {
        return CB_BOT_FAILED;
    }
    if (turn->bot->type->body.flies) {
        goal.y += cb_view_chest(target).y - target->body.position.y +
                  CB_MIN(move->distance_m / 2, most_swoop_m);
    }
    if (cb_bot_go_to(turn, goal, 0, 0) != CB_BOT_FAILED) {
        return CB_BOT_RUNNING;
    }
    cb_fighter_of(turn)->out_of_reach = target->body.position;
    cb_fighter_of(turn)->retry_s = turn->bots->time_s + retry_after_s;
    return CB_BOT_FAILED;
}

// Done when the move may start.
static cb_bot_outcome prepare(cb_bot_turn *turn, cb_bot_state *self, const cb_ai_move *move,
                              const cb_bot_view *target)
{
    if (cb_move_is_harmless(move)) {
        return CB_BOT_DONE;
    }
    if (turn->bot->link_kind || cb_view_gap_m(cb_own_view(turn), target) > move->distance_m ||
        (move->needs_sight && !cb_fighter_sees(turn, target))) {
        self->phase = GOING;
        return go_to_target(turn, move, target);
    }
    self->phase = WAITING;
    cb_bot_face(turn, target->body.position);
    return move->needs_on_screen && !cb_bot_is_on_screen(turn) ? CB_BOT_RUNNING : CB_BOT_DONE;
}

static void end_move(cb_fighter *fighter)
{
    fighter->move = NULL;
    fighter->is_warning = false;
}

static cb_bot_outcome advance(cb_bot_turn *turn, cb_bot_state *self, const cb_bot_view *target)
{
    progress *now = CB_STATE_MEMORY(self, progress);
    cb_fighter *fighter = cb_fighter_of(turn);
    const cb_ai_move *move = &fighter->plan.moves[now->move];
    if (self->phase != PERFORMING) {
        const cb_bot_outcome prepared = prepare(turn, self, move, target);
        if (prepared == CB_BOT_RUNNING && self->age_s - now->since_s < move->give_up_s) {
            return CB_BOT_RUNNING;
        }
        now->is_spent = true;
        if (prepared != CB_BOT_DONE) {
            return CB_BOT_FAILED;
        }
        self->phase = PERFORMING;
        now->has_attacked |= !cb_move_is_harmless(move);
        fighter->move = move;
    }
    if (!cb_move_is_harmless(move)) {
        cb_bot_commit(turn);
    }
    const cb_bot_outcome outcome =
        cb_bot_run(turn, turn->bots->combos->moves[move->type.index], move);
    if (outcome != CB_BOT_DONE) {
        return outcome;
    }
    end_move(fighter);
    self->phase = WAITING;
    now->since_s = self->age_s;
    return ++now->move < fighter->plan.move_count ? CB_BOT_RUNNING : CB_BOT_DONE;
}

static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_combo_plan *plan = &cb_fighter_of(turn)->plan;
    const cb_bot_view *target = cb_living_view(turn->bots, plan->target);
    const bool has_job = cb_bots_job(turn->bots, turn->bot)->kind != CB_JOB_NONE;
    if (!target || plan->move_count == 0 || (plan->needs_job && !has_job)) {
        return CB_BOT_FAILED;
    }
    const cb_bot_outcome outcome = advance(turn, self, target);
    if (plan->needs_job) {
        const bool has_attacked = CB_STATE_MEMORY(self, progress)->has_attacked;
        cb_fighter_request(turn, has_attacked ? CB_JOB_STARTED : CB_JOB_WANTED,
                           self->phase == PERFORMING);
    }
    return outcome;
}

// A combo that was stolen or cancelled on the way has cost nothing.
static void leave(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    if (CB_STATE_MEMORY(self, progress)->is_spent && fighter->plan.ready_s) {
        *fighter->plan.ready_s = turn->bots->time_s + fighter->plan.cooldown_s;
    }
    end_move(fighter);
    fighter->plan = (cb_combo_plan){0};
}

static void explain(const cb_bot_state *self, cb_bot_dump *dump)
{
    static const char *const doings[] = {"waits to start", "goes to its target for", "performs"};
    cb_bot_note(dump, "%s move %u", doings[self->phase],
                CB_STATE_MEMORY(self, const progress)->move + 1);
}

const cb_bot_state_kind cb_use_combo_state = {
    .name = "use_combo", .update = update, .exit = leave, .explain = explain};

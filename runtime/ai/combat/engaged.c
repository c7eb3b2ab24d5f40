// A bot in a fight asks for a job, and uses a combo when it has one. Meanwhile it keeps its
// position, and now and then taunts or shuffles. Melee, ranged and flying bots differ in the
// manager that they ask, and in their data.
#include "runtime/ai/combat/combat.h"
#include "runtime/ai/hunter/part.h"
#include "runtime/ai/position/part.h"

// The mean time for which a bot stands before it takes up a pastime that is valid.
static const double boredom_s = 3;

enum { WAITING, PASSING_TIME, ATTACKING };

void cb_fighter_request(cb_bot_turn *turn, cb_job_stage stage, bool is_ready)
{
    cb_bot_request_job(turn, cb_fighter_of(turn)->manager, stage, turn->bot->type->attack_range_m,
                       is_ready);
}

// A job of theft or proximity is given for a blow on the spot.
static void take_job(cb_bot_turn *turn, cb_bot_state *self, cb_combo_survey survey)
{
    const cb_fight_job *job = cb_bots_job(turn->bots, turn->bot);
    if (job->kind == CB_JOB_NONE || job->is_started || !survey.attacks) {
        return;
    }
    const bool is_urgent = job->cause == CB_JOB_BY_THEFT || job->cause == CB_JOB_BY_PROXIMITY;
    cb_bot_stop_child(turn);
    cb_combos_choose(turn, is_urgent && survey.ready ? survey.ready : survey.attacks);
    self->phase = ATTACKING;
}

static void keep_position(cb_bot_turn *turn, cb_bot_state *self, const cb_bot_view *target)
{
    cb_bot_run(turn, &cb_keep_position_state, NULL);
    if (turn->bot->order.goes || turn->bot->link_kind ||
        cb_bot_roll(turn) >= turn->dt_s / boredom_s) {
        return;
    }
    const uint32_t pastimes = cb_combos_find_pastimes(turn, target);
    if (pastimes) {
        cb_combos_choose(turn, pastimes);
        self->phase = PASSING_TIME;
    }
}

static cb_bot_outcome fight(cb_bot_turn *turn, cb_bot_state *self, cb_job_kind manager)
{
    const cb_bot_view *target = cb_living_view(turn->bots, turn->bot->target);
    if (!target) {
        return CB_BOT_DONE;
    }
    cb_fighter_of(turn)->manager = manager;
    if (self->phase != ATTACKING) {
        const cb_combo_survey survey = cb_combos_survey(turn, target);
        cb_fighter_request(turn, survey.attacks ? CB_JOB_WANTED : CB_JOB_UNWANTED,
                           survey.ready != 0);
        take_job(turn, self, survey);
    }
    if (self->phase != WAITING && cb_bot_run(turn, &cb_use_combo_state, NULL) != CB_BOT_RUNNING) {
        if (self->phase == ATTACKING) {
            cb_fighter_request(turn, CB_JOB_UNWANTED, false);
        }
        self->phase = WAITING;
    }
    if (self->phase == WAITING) {
        keep_position(turn, self, target);
    }
    return CB_BOT_RUNNING;
}

static cb_bot_outcome fight_hand_to_hand(cb_bot_turn *turn, cb_bot_state *self)
{
    return fight(turn, self, CB_JOB_MELEE);
}

static cb_bot_outcome fight_from_afar(cb_bot_turn *turn, cb_bot_state *self)
{
    return fight(turn, self, CB_JOB_RANGED);
}

const cb_bot_state_kind *const cb_engaged_states[] = {
    &(const cb_bot_state_kind){.name = "melee", .update = fight_hand_to_hand},
    &(const cb_bot_state_kind){.name = "ranged", .update = fight_from_afar},
    &(const cb_bot_state_kind){.name = "flying", .update = fight_from_afar}, &cb_hunting_state,
    NULL};

static cb_bot_outcome update_engaged(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    return cb_bot_run(turn, turn->bots->combos->states[turn->bot->type->engaged.index], NULL);
}

static bool wants_to_fight(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    return turn->bot->awareness == CB_AWARENESS_ENGAGED &&
           cb_living_view(turn->bots, turn->bot->target);
}

static const cb_bot_state_kind engaged = {.name = "engaged", .update = update_engaged};
const cb_bot_branch cb_engaged_branch = {.state = &engaged, .wants = wants_to_fight};

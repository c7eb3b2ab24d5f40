// The pace of a fight. The swarm stalks, shows a formation, pounces with the attacks that it tells
// of, and pulls back if it is beaten off.
#include "runtime/ai/swarm/brain.h"

#define WORD(constant, word) [constant] = (word),

static const char *const stance_names[] = {CB_AI_STANCES(WORD)};
static const char *const formation_names[] = {CB_AI_FORMATIONS(WORD)};

static const cb_front_pattern patterns[] = {[CB_AI_FORMATION_SURROUND] = CB_FRONTS_SURROUND,
                                            [CB_AI_FORMATION_SEMICIRCLE] = CB_FRONTS_SEMICIRCLE,
                                            [CB_AI_FORMATION_FLANK] = CB_FRONTS_FLANK,
                                            [CB_AI_FORMATION_THREE_PRONG] = CB_FRONTS_THREE_PRONG};

const char *cb_swarm_stance_name(uint32_t stance)
{
    return stance_names[stance];
}

const char *cb_swarm_formation_name(uint32_t pattern)
{
    return formation_names[pattern];
}

double cb_swarm_standoff_m(const cb_swarm *swarm)
{
    const cb_ai_stances *n = &swarm->numbers->stances;
    return (const float[]){n->relaxed_m, n->set_up_m, n->pounce_m, n->recover_m}[swarm->stance];
}

static void announce(cb_swarm *swarm, cb_event_kind kind, const char *name)
{
    cb_event_queue_add(&swarm->events,
                       (cb_event){.kind = kind, .at = swarm->player.feet, .name = name});
}

static cb_formation fit(const cb_swarm *swarm, uint32_t pattern)
{
    return cb_formation_fit(patterns[pattern], swarm->player.blocked, swarm->formation.heading);
}

static void form(cb_swarm *swarm, uint32_t pattern)
{
    if (pattern != swarm->pattern) {
        announce(swarm, CB_EVENT_FORMATION_CHANGED, formation_names[pattern]);
    }
    swarm->pattern = pattern;
    swarm->formation = fit(swarm, pattern);
    swarm->fitted_to = swarm->player.blocked;
}

// By the weights of the attacks, among the formations that there is room for.
static uint32_t draw_formation(cb_swarm *swarm)
{
    uint32_t drawn = swarm->pattern;
    double sum = 0;
    for (uint32_t pattern = 0; pattern < CB_AI_FORMATION_COUNT; pattern++) {
        if (fit(swarm, pattern).is_whole &&
            cb_swarm_prefers(swarm, cb_swarm_weigh_formation(swarm, pattern), &sum)) {
            drawn = pattern;
        }
    }
    return drawn;
}

static bool is_resting(uint32_t stance)
{
    return stance == CB_AI_STANCE_RELAXED || stance == CB_AI_STANCE_RECOVER;
}

static bool is_out_of_place(const cb_task *task, uint32_t stance)
{
    return task->id &&
           !cb_task_suits_stance(task->numbers, task->target == CB_SWARM_PLAYER, stance);
}

static uint32_t draw_next_stance(cb_swarm *swarm)
{
    if (swarm->stance != CB_AI_STANCE_POUNCE) {
        return swarm->stance == CB_AI_STANCE_SET_UP ? CB_AI_STANCE_POUNCE : CB_AI_STANCE_SET_UP;
    }
    return cb_random_between(&swarm->random, 0, 1) < swarm->numbers->stances.again_chance
               ? CB_AI_STANCE_SET_UP
               : CB_AI_STANCE_RELAXED;
}

static void take_stance(cb_swarm *swarm, uint32_t stance)
{
    const cb_ai_stances *n = &swarm->numbers->stances;
    const cb_ai_range spans[] = {n->relaxed_s, n->set_up_s, n->pounce_s, n->recover_s};
    for (size_t i = 0; i < CB_AI_MAX_RUNNING_TASKS; i++) {
        if (is_out_of_place(&swarm->tasks[i], stance)) {
            cb_task_end(swarm, &swarm->tasks[i], "stance");
        }
    }
    if (stance != swarm->stance) {
        announce(swarm, CB_EVENT_STANCE_CHANGED, stance_names[stance]);
    }
    swarm->stance = stance;
    swarm->stance_ends_s =
        swarm->is_in_fight ? swarm->time_s + cb_swarm_draw(swarm, spans[stance]) : INFINITY;
    swarm->next_stance = draw_next_stance(swarm);
    swarm->next_choice_s = swarm->time_s;
    swarm->hits = 0;
    if (stance == CB_AI_STANCE_SET_UP) {
        form(swarm, draw_formation(swarm));
    }
}

// A stance that has run its time waits for the tasks that the next would cancel.
static bool is_over(const cb_swarm *swarm)
{
    bool is = cb_swarm_is_due(swarm, swarm->stance_ends_s);
    for (size_t i = 0; is && i < CB_AI_MAX_RUNNING_TASKS; i++) {
        is = !is_out_of_place(&swarm->tasks[i], swarm->next_stance);
    }
    return is;
}

static bool is_attacking(const cb_swarm *swarm)
{
    bool is = false;
    for (const cb_task *task = swarm->tasks; task < swarm->tasks + CB_AI_MAX_RUNNING_TASKS;
         task++) {
        is |= task->id && cb_task_is_duel(task->numbers, task->target == CB_SWARM_PLAYER);
    }
    return is;
}

// A formation that the player has squeezed out tells of nothing, so another is set up.
static void keep_formation(cb_swarm *swarm)
{
    const uint32_t wanted =
        is_resting(swarm->stance) ? swarm->numbers->stances.resting_formation : swarm->pattern;
    if (wanted != swarm->pattern || swarm->fitted_to != swarm->player.blocked ||
        swarm->formation.prongs == 0) {
        form(swarm, wanted);
    }
    if (!is_resting(swarm->stance) && !swarm->formation.is_whole && !is_attacking(swarm) &&
        draw_formation(swarm) != swarm->pattern) {
        take_stance(swarm, CB_AI_STANCE_SET_UP);
    }
}

// An arm keeps its place in the formation while others are away, so that none has to shuffle.
static void deploy(cb_swarm *swarm)
{
    const uint32_t shown = swarm->stance == CB_AI_STANCE_RELAXED
                               ? CB_MIN(swarm->numbers->stances.relaxed_arms, swarm->arm_count)
                               : swarm->arm_count;
    int directions[CB_AI_MAX_ARMS];
    cb_formation_spread(&swarm->formation, (int)shown, directions);
    for (uint32_t i = 0; i < swarm->arm_count; i++) {
        swarm->arms[i].ideal = i < shown ? directions[i] : CB_NO_DIRECTION;
    }
}

// Idle arms share the directions round the player with the task that is after the player, and give
// up any that it has claimed.
static void count_taken(cb_swarm *swarm)
{
    const cb_arm *end = swarm->arms + swarm->arm_count;
    uint64_t claimed = 0;
    for (const cb_arm *arm = swarm->arms; arm < end; arm++) {
        claimed |= arm->task && arm->task->target == CB_SWARM_PLAYER ? cb_arm_held(arm) : 0;
    }
    swarm->player.taken = claimed;
    for (cb_arm *arm = swarm->arms; arm < end; arm++) {
        if (!arm->task) {
            arm->direction = cb_arm_held(arm) & claimed ? CB_NO_DIRECTION : arm->direction;
            swarm->player.taken |= cb_arm_held(arm);
        }
    }
}

void cb_swarm_pace(cb_swarm *swarm)
{
    if (swarm->fights != swarm->is_in_fight) {
        swarm->is_in_fight = swarm->fights;
        take_stance(swarm, CB_AI_STANCE_RELAXED);
    } else if (swarm->stance == CB_AI_STANCE_POUNCE &&
               swarm->hits >= swarm->numbers->stances.recover_hits) {
        take_stance(swarm, CB_AI_STANCE_RECOVER);
    } else if (is_over(swarm)) {
        take_stance(swarm, swarm->next_stance);
    }
    keep_formation(swarm);
    deploy(swarm);
    count_taken(swarm);
}

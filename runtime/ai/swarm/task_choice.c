// What to do next: a weighted draw among the pairs of task and target that are possible now.
#include "runtime/ai/swarm/brain.h"

#include <string.h>

static bool is_player(const cb_ai_task_target *kind)
{
    return strcmp(kind->name, CB_AI_PLAYER_KIND) == 0;
}

bool cb_task_suits_stance(const cb_ai_task *task, bool is_at_player, uint32_t stance)
{
    const uint32_t usual =
        cb_task_is_duel(task, is_at_player) ? CB_AI_STANCE_POUNCE : CB_AI_STANCE_RELAXED;
    return task->stances ? task->stances >> stance & 1 : stance == usual;
}

static bool suits_formation(const cb_ai_task *task, uint32_t pattern)
{
    return !task->formations || (task->formations >> pattern & 1);
}

static double weight_of(const cb_swarm *swarm, const cb_ai_task_target *kind)
{
    return kind->weight * (swarm->time_s < swarm->provoked_until_s ? kind->provoked : 1.0);
}

double cb_swarm_weigh_formation(const cb_swarm *swarm, uint32_t pattern)
{
    double sum = 0;
    for (uint32_t t = 0; t < swarm->numbers->tasks.count; t++) {
        const cb_ai_task *task = &swarm->numbers->tasks.items[t];
        for (uint32_t k = 0; suits_formation(task, pattern) && k < task->targets.count; k++) {
            const cb_ai_task_target *kind = &task->targets.items[k];
            sum += cb_task_is_duel(task, is_player(kind)) ? weight_of(swarm, kind) : 0;
        }
    }
    return sum;
}

static bool is_taken(const cb_swarm *swarm, uint64_t target)
{
    for (size_t i = 0; i < CB_AI_MAX_RUNNING_TASKS; i++) {
        if (swarm->tasks[i].id && swarm->tasks[i].target == target) {
            return true;
        }
    }
    return false;
}

// Each of those that are free and in range is as likely. NULL if there is none.
static const cb_swarm_prey *draw_target(cb_swarm *swarm, const cb_ai_task *task, const char *kind)
{
    const cb_swarm_prey *drawn = NULL;
    uint32_t count = 0;
    for (const cb_swarm_prey *prey = swarm->targets; prey < swarm->targets + swarm->target_count;
         prey++) {
        if (strcmp(prey->kind, kind) == 0 &&
            cb_distance(prey->feet, swarm->player.feet) <= task->range_m &&
            !is_taken(swarm, prey->id) && cb_random_below(&swarm->random, ++count) == 0) {
            drawn = prey;
        }
    }
    return drawn;
}

// A stance whose time is up begins nothing that would hold back the next.
static bool is_possible(const cb_swarm *swarm, cb_task_pair pair, uint32_t free_arms)
{
    const cb_ai_task *task = &swarm->numbers->tasks.items[pair.task];
    const bool is_at_player = is_player(&task->targets.items[pair.kind]);
    const bool is_told = swarm->formation.is_whole && suits_formation(task, swarm->pattern);
    return task->arms <= free_arms &&
           cb_swarm_is_due(swarm, swarm->ready_s[pair.task][pair.kind]) &&
           !(is_at_player && task->type == CB_AI_TASK_SEIZE) &&
           (is_told || !cb_task_is_duel(task, is_at_player)) &&
           cb_task_suits_stance(task, is_at_player, swarm->stance) &&
           (!cb_swarm_is_due(swarm, swarm->stance_ends_s) ||
            cb_task_suits_stance(task, is_at_player, swarm->next_stance));
}

static const cb_swarm_prey *draw_pair(cb_swarm *swarm, cb_task_pair *drawn)
{
    uint32_t free_arms = 0;
    for (uint32_t i = 0; i < swarm->arm_count; i++) {
        free_arms += !swarm->arms[i].task && cb_arm_is_able(&swarm->arms[i]);
    }
    const cb_swarm_prey *target = NULL;
    double sum = 0;
    for (cb_task_pair pair = {0}; pair.task < swarm->numbers->tasks.count; pair.task++) {
        const cb_ai_task *task = &swarm->numbers->tasks.items[pair.task];
        for (pair.kind = 0; pair.kind < task->targets.count; pair.kind++) {
            const cb_ai_task_target *kind = &task->targets.items[pair.kind];
            const double weight = is_possible(swarm, pair, free_arms) ? weight_of(swarm, kind) : 0;
            const cb_swarm_prey *prey = weight > 0 ? draw_target(swarm, task, kind->name) : NULL;
            if (prey && cb_swarm_prefers(swarm, weight, &sum)) {
                *drawn = pair;
                target = prey;
            }
        }
    }
    return target;
}

void cb_swarm_choose_task(cb_swarm *swarm)
{
    if (!cb_swarm_is_due(swarm, swarm->next_choice_s)) {
        return;
    }
    swarm->next_choice_s = swarm->time_s + cb_swarm_draw(swarm, swarm->numbers->choice_s);
    uint32_t running = 0;
    for (size_t i = 0; i < CB_AI_MAX_RUNNING_TASKS; i++) {
        running += swarm->tasks[i].id != 0;
    }
    cb_task_pair pair = {0};
    const cb_swarm_prey *prey =
        running < swarm->numbers->tasks_at_once ? draw_pair(swarm, &pair) : NULL;
    if (!prey) {
        return;
    }
    cb_arm_focus focus = prey->id == CB_SWARM_PLAYER ? swarm->player : (cb_arm_focus){0};
    cb_swarm_survey(swarm, &focus, prey->feet);
    if (focus.blocked != UINT64_MAX) {
        cb_task_start(swarm, pair, prey->id, &focus);
    }
}

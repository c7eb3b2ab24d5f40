// The melee manager: jobs by priority, by theft and by proximity, and the special attacks.
#include "base/maths.h"
#include "base/random.h"
#include "runtime/ai/managers/fight.h"

// A bot that starts from afar would otherwise lose every job to a nearer one.
enum { MOST_THEFTS_IN_A_ROW = 2 };

double cb_melee_priority(const cb_ai_timings *timings, const cb_job_request *request,
                         const cb_attacker *attacker)
{
    const float off =
        fabsf(attacker->distance_m - request->ideal_m) / timings->melee.range_falloff_m;
    return attacker->waited_s + timings->melee.range_bonus_s * CB_MAX(1 - off, 0) +
           (request->is_boss ? timings->melee.boss_bonus_s : 0) + request->bonus_s;
}

static double priority_if_ready(const cb_ai_timings *timings, const cb_job_request *request,
                                const cb_attacker *attacker)
{
    return request->is_ready ? cb_melee_priority(timings, request, attacker) : -1;
}

static double priority_if_crowded(const cb_ai_timings *timings, const cb_job_request *request,
                                  const cb_attacker *attacker)
{
    return attacker->near_s > timings->melee.proximity_s
               ? cb_melee_priority(timings, request, attacker)
               : -1;
}

static void plan_special(cb_managers *managers, cb_melee_manager *melee, const cb_ai_melee *numbers)
{
    const bool is_simultaneous =
        cb_random_between(&managers->random, 0, 1) < numbers->simultaneous_chance;
    melee->next_special = is_simultaneous ? CB_JOB_BY_SIMULTANEOUS : CB_JOB_BY_SEQUENCE;
    melee->special_cost = (float)cb_random_between(&managers->random, numbers->special_cost.min,
                                                   numbers->special_cost.max);
    melee->intensity = 0;
}

cb_melee_manager cb_melee_open(cb_managers *managers, const cb_ai_timings *timings)
{
    cb_melee_manager melee = {.changed_s = -INFINITY, .proximity_s = -INFINITY};
    plan_special(managers, &melee, &timings->melee);
    return melee;
}

void cb_melee_pause(cb_melee_manager *melee, double until_s)
{
    melee->paused_until_s = CB_MAX(melee->paused_until_s, until_s);
}

// A job of proximity is for a blow on the spot, so it lapses where another would be stolen.
static void end_long_chases(cb_managers *managers, const cb_fight *fight)
{
    const float longest_s = cb_fight_timings(managers, fight)->melee.steal_after_s;
    for (uint32_t i = fight->first; i; i = managers->attackers[i].next) {
        cb_attacker *holder = &managers->attackers[i];
        if (holder->job.kind != CB_JOB_MELEE || holder->job.is_started ||
            managers->requests[i].is_ready || managers->now_s - holder->job_since_s < longest_s) {
            continue;
        }
        if (holder->job.cause == CB_JOB_BY_PROXIMITY) {
            holder->job = (cb_fight_job){0};
            continue;
        }
        const uint32_t thief =
            holder->thefts < MOST_THEFTS_IN_A_ROW
                ? cb_fight_choose(managers, fight, CB_JOB_MELEE, priority_if_ready)
                : 0;
        if (thief) {
            holder->job = (cb_fight_job){0};
            holder->thefts++;
            cb_attacker_emit(managers, thief,
                             (cb_event){.kind = CB_EVENT_JOB_STOLEN, .other = holder->bot});
            cb_attacker_give(managers, thief, CB_JOB_BY_THEFT);
        }
    }
}

// False if nobody waits.
static bool give_next(cb_managers *managers, cb_fight *fight, cb_job_cause cause)
{
    const uint32_t best = cb_fight_choose(managers, fight, CB_JOB_MELEE, cb_melee_priority);
    if (best) {
        cb_attacker_give(managers, best, cause);
        fight->melee.changed_s = managers->now_s;
    }
    return best != 0;
}

static void go_on_with_sequence(cb_managers *managers, cb_fight *fight)
{
    cb_melee_manager *melee = &fight->melee;
    melee->sequence_s = managers->now_s;
    melee->sequence_left =
        give_next(managers, fight, CB_JOB_BY_SEQUENCE) ? melee->sequence_left - 1 : 0;
}

static void start_special(cb_managers *managers, cb_fight *fight, uint32_t waiting)
{
    const cb_ai_timings *timings = cb_fight_timings(managers, fight);
    cb_melee_manager *melee = &fight->melee;
    const cb_job_cause special = melee->next_special;
    const uint32_t jobs = CB_MIN(timings->melee.special_jobs, waiting);
    cb_attacker_emit(managers, cb_fight_choose(managers, fight, CB_JOB_MELEE, cb_melee_priority),
                     (cb_event){.kind = CB_EVENT_SPECIAL_ATTACK,
                                .value = jobs,
                                .name = cb_job_cause_word(special)});
    plan_special(managers, melee, &timings->melee);
    if (special == CB_JOB_BY_SEQUENCE) {
        melee->sequence_left = jobs;
        go_on_with_sequence(managers, fight);
        return;
    }
    for (uint32_t i = 0; i < jobs; i++) {
        give_next(managers, fight, special);
    }
}

static void give_in_turn(cb_managers *managers, cb_fight *fight, cb_fight_tally tally)
{
    const cb_ai_timings *timings = cb_fight_timings(managers, fight);
    const cb_melee_manager *melee = &fight->melee;
    if (melee->sequence_left) {
        if (managers->now_s - melee->sequence_s >= timings->melee.sequence_gap_s) {
            go_on_with_sequence(managers, fight);
        }
        return;
    }
    if (managers->now_s - melee->changed_s < timings->melee.gap_s) {
        return;
    }
    const bool is_special_due = melee->intensity >= melee->special_cost && tally.waiting >= 2;
    if (is_special_due && tally.held == 0) {
        start_special(managers, fight, tally.waiting);
    } else if (!is_special_due && tally.held < timings->melee.jobs) {
        give_next(managers, fight, CB_JOB_BY_PRIORITY);
    }
}

static void give_by_proximity(cb_managers *managers, cb_fight *fight)
{
    if (managers->now_s - fight->melee.proximity_s <
        cb_fight_timings(managers, fight)->melee.proximity_cooldown_s) {
        return;
    }
    const uint32_t crowded = cb_fight_choose(managers, fight, CB_JOB_MELEE, priority_if_crowded);
    if (crowded) {
        cb_attacker_give(managers, crowded, CB_JOB_BY_PROXIMITY);
        fight->melee.proximity_s = managers->now_s;
    }
}

void cb_melee_manage(cb_managers *managers, cb_fight *fight)
{
    if (managers->now_s < fight->melee.paused_until_s) {
        return;
    }
    end_long_chases(managers, fight);
    const cb_fight_tally tally = cb_fight_count(managers, fight, CB_JOB_MELEE);
    give_in_turn(managers, fight, tally);
    if (!tally.has_proximity) {
        give_by_proximity(managers, fight);
    }
}

// What the two managers of a fight have in common, and what each does in a run.
#ifndef CB_RUNTIME_AI_MANAGERS_FIGHT_H
#define CB_RUNTIME_AI_MANAGERS_FIGHT_H

#include "runtime/ai/managers/managers.h"

// An attacker's claim to a job, in seconds of waiting, or a negative number if it has none.
typedef double cb_job_priority(const cb_ai_timings *timings, const cb_job_request *request,
                               const cb_attacker *attacker);

static inline const cb_ai_timings *cb_fight_timings(const cb_managers *managers,
                                                    const cb_fight *fight)
{
    return managers->requests[fight->leader].timings;
}

static inline bool cb_fight_has_boss(const cb_managers *managers, const cb_fight *fight)
{
    return managers->requests[fight->leader].is_boss;
}

static inline bool cb_attacker_waits(const cb_managers *managers, uint32_t index, cb_job_kind kind)
{
    const cb_job_request *request = &managers->requests[index];
    return request->kind == kind && request->stage == CB_JOB_WANTED &&
           managers->attackers[index].job.kind == CB_JOB_NONE;
}

// fight.c
typedef struct cb_fight_tally {
    uint32_t waiting, held; // The second leaves out a job of proximity.
    bool has_proximity;
} cb_fight_tally;

cb_fight_tally cb_fight_count(const cb_managers *managers, const cb_fight *fight, cb_job_kind kind);

// Whoever waits with the highest priority, or zero.
uint32_t cb_fight_choose(const cb_managers *managers, const cb_fight *fight, cb_job_kind kind,
                         cb_job_priority *priority);

void cb_attacker_give(cb_managers *managers, uint32_t index, cb_job_cause cause);

// An event whose `who` and `at` are an attacker's, and whose `other` defaults to its target.
void cb_attacker_emit(cb_managers *managers, uint32_t index, cb_event event);

const char *cb_job_cause_word(cb_job_cause cause);

// melee.c
cb_job_priority cb_melee_priority;
cb_melee_manager cb_melee_open(cb_managers *managers, const cb_ai_timings *timings);
void cb_melee_pause(cb_melee_manager *melee, double until_s);
void cb_melee_manage(cb_managers *managers, cb_fight *fight);

// ranged.c
typedef struct cb_ranged_pace {
    float cooldown_s, window_s;
    uint32_t jobs;
    float spacing_s;
} cb_ranged_pace;

cb_job_priority cb_ranged_priority;
cb_ranged_pace cb_ranged_pace_of(const cb_managers *managers, const cb_fight *fight);
void cb_ranged_provoke(cb_managers *managers, cb_fight *fight, float chance);
void cb_ranged_manage(cb_managers *managers, cb_fight *fight);

#endif

#include "runtime/ai/managers/fight.h"

cb_fight_tally cb_fight_count(const cb_managers *managers, const cb_fight *fight, cb_job_kind kind)
{
    cb_fight_tally tally = {0};
    for (uint32_t i = fight->first; i; i = managers->attackers[i].next) {
        const cb_fight_job *job = &managers->attackers[i].job;
        if (job->kind != kind) {
            tally.waiting += cb_attacker_waits(managers, i, kind);
        } else if (job->cause == CB_JOB_BY_PROXIMITY) {
            tally.has_proximity = true;
        } else {
            tally.held++;
        }
    }
    return tally;
}

uint32_t cb_fight_choose(const cb_managers *managers, const cb_fight *fight, cb_job_kind kind,
                         cb_job_priority *priority)
{
    const cb_ai_timings *timings = cb_fight_timings(managers, fight);
    uint32_t best = 0;
    double highest = 0;
    for (uint32_t i = fight->first; i; i = managers->attackers[i].next) {
        if (cb_attacker_waits(managers, i, kind)) {
            const double claim = priority(timings, &managers->requests[i], &managers->attackers[i]);
            if (claim >= highest) { // The list runs backwards, so a tie goes to the lower index.
                highest = claim;
                best = i;
            }
        }
    }
    return best;
}

void cb_attacker_give(cb_managers *managers, uint32_t index, cb_job_cause cause)
{
    cb_attacker *attacker = &managers->attackers[index];
    const cb_job_kind kind = managers->requests[index].kind;
    attacker->job = (cb_fight_job){.kind = kind, .cause = cause};
    attacker->job_since_s = managers->now_s;
    cb_attacker_emit(
        managers, index,
        (cb_event){.kind = kind == CB_JOB_MELEE ? CB_EVENT_MELEE_JOB : CB_EVENT_RANGED_JOB,
                   .value = attacker->waited_s,
                   .name = cb_job_cause_word(cause)});
}

void cb_attacker_emit(cb_managers *managers, uint32_t index, cb_event event)
{
    event.who = managers->attackers[index].bot;
    event.other = event.other ? event.other : managers->attackers[index].target;
    event.at = managers->requests[index].at;
    cb_event_queue_add(managers->events, event);
}

const char *cb_job_cause_word(cb_job_cause cause)
{
    static const char *const words[] = {
        [CB_JOB_BY_PRIORITY] = "priority",   [CB_JOB_BY_THEFT] = "theft",
        [CB_JOB_BY_PROXIMITY] = "proximity", [CB_JOB_BY_SIMULTANEOUS] = "simultaneous",
        [CB_JOB_BY_SEQUENCE] = "sequence",
    };
    return words[cause];
}

// The ranged manager: a cooldown, then a window in which shooters are given jobs.
#include "base/random.h"
#include "runtime/ai/managers/fight.h"

double cb_ranged_priority(const cb_ai_timings *timings, const cb_job_request *request,
                          const cb_attacker *attacker)
{
    return attacker->waited_s + (request->is_on_screen ? timings->ranged.on_screen_bonus_s : 0) +
           (request->is_ready ? timings->ranged.ready_bonus_s : 0) + request->bonus_s;
}

cb_ranged_pace cb_ranged_pace_of(const cb_managers *managers, const cb_fight *fight)
{
    const cb_ai_timings *t = cb_fight_timings(managers, fight);
    if (fight->has_melee) {
        return (cb_ranged_pace){t->ranged.cooldown_with_melee_s, t->ranged.window_with_melee_s,
                                t->ranged.jobs_with_melee, t->ranged.gap_with_melee_s};
    }
    return (cb_ranged_pace){t->ranged.cooldown_s, t->ranged.window_s, t->ranged.jobs,
                            t->ranged.gap_s};
}

void cb_ranged_provoke(cb_managers *managers, cb_fight *fight, float chance)
{
    cb_ranged_manager *ranged = &fight->ranged;
    if (chance <= 0 || ranged->is_open) {
        return;
    }
    const uint32_t shooter = cb_fight_choose(managers, fight, CB_JOB_RANGED, cb_ranged_priority);
    if (shooter && cb_random_between(&managers->random, 0, 1) < chance) {
        ranged->is_open = true;
        ranged->since_s = managers->now_s;
        cb_attacker_emit(managers, shooter, (cb_event){.kind = CB_EVENT_AIR_AGGRESSION});
    }
}

void cb_ranged_manage(cb_managers *managers, cb_fight *fight)
{
    cb_ranged_manager *ranged = &fight->ranged;
    const cb_ranged_pace pace = cb_ranged_pace_of(managers, fight);
    // One change at most, so that no step is long enough to pass over a window.
    if (managers->now_s - ranged->since_s >= (ranged->is_open ? pace.window_s : pace.cooldown_s)) {
        ranged->is_open = !ranged->is_open;
        ranged->since_s = managers->now_s;
    }
    if (ranged->is_open && managers->now_s - ranged->spaced_s >= pace.spacing_s &&
        cb_fight_count(managers, fight, CB_JOB_RANGED).held < pace.jobs) {
        const uint32_t best = cb_fight_choose(managers, fight, CB_JOB_RANGED, cb_ranged_priority);
        if (best) {
            cb_attacker_give(managers, best, CB_JOB_BY_PRIORITY);
            ranged->spaced_s = managers->now_s;
        }
    }
}

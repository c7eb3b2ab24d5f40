#include "tests/runtime/ai/managers/sparring.h"

#include "tests/support/check.h"

static cb_ai_timings round_timings(void)
{
    cb_ai_timings t = cb_ai_default_timings();
    t.melee.gap_s = 0.5F;
    t.melee.dodge_pause_s = 2;
    t.melee.steal_after_s = 1;
    t.melee.proximity_m = 0;
    t.melee.intensity_per_attack = 0;
    t.ranged.cooldown_s = 2;
    t.ranged.window_s = 3;
    t.ranged.jobs = 2;
    t.ranged.gap_s = 0.5F;
    t.fairness.abuse_count = 3;
    t.fairness.abuse_s = 3;
    t.fairness.start_timeout_s = 5;
    t.fairness.attack_timeout_s = 20;
    return t;
}

void sparring_open(sparring *s, uint64_t seed)
{
    *s = (sparring){.bots = {{.bot = CB_BOT_PLAYER}}, .count = 1, .timings = round_timings()};
    s->events = (cb_event_queue){.items = s->event_items, .capacity = SPARRING_EVENTS};
    s->managers = (cb_managers){.requests = s->bots,
                                .attackers = s->attackers,
                                .fights = s->fights,
                                .random = seed,
                                .events = &s->events};
}

uint32_t sparring_add(sparring *s, cb_job_kind kind, double distance_m)
{
    assert_true(s->count < SPARRING_PLACES);
    s->bots[s->count] = (cb_job_request){.bot = 100 + s->count,
                                         .at = {distance_m, 0, 0},
                                         .timings = &s->timings,
                                         .kind = kind,
                                         .stage = CB_JOB_WANTED,
                                         .ideal_m = 2};
    return s->count++;
}

void sparring_step(sparring *s, double dt_s)
{
    s->events.first = s->events.count = 0;
    cb_managers_run(&s->managers, s->count, &s->reports, dt_s);
    s->reports.deed_count = 0;
    for (uint32_t i = 0; i < s->events.count; i++) {
        s->totals[s->event_items[i].kind]++;
    }
}

void sparring_wait(sparring *s, double seconds)
{
    for (long steps = lround(seconds / SPARRING_STEP_S); steps > 0; steps--) {
        sparring_step(s, SPARRING_STEP_S);
    }
}

void sparring_act(sparring *s, cb_player_action action, cb_bot_id target)
{
    s->reports.deeds[s->reports.deed_count++] = (cb_player_deed){action, target};
    sparring_step(s, SPARRING_STEP_S);
}

uint32_t sparring_next_job(sparring *s, cb_job_kind kind)
{
    const double until_s = s->managers.now_s + 120;
    const cb_event *given = NULL;
    while (!given) {
        assert_that(s->managers.now_s < until_s, "no job was given");
        sparring_step(s, SPARRING_STEP_S);
        given = sparring_event(s, kind == CB_JOB_MELEE ? CB_EVENT_MELEE_JOB : CB_EVENT_RANGED_JOB);
    }
    return (uint32_t)(given->who % 100);
}

void sparring_attack(sparring *s, uint32_t bot)
{
    s->bots[bot].stage = CB_JOB_STARTED;
    sparring_step(s, SPARRING_STEP_S);
    s->bots[bot].stage = CB_JOB_WANTED;
    sparring_step(s, SPARRING_STEP_S);
}

bool sparring_holds(const sparring *s, uint32_t bot)
{
    return s->attackers[bot].job.kind != CB_JOB_NONE;
}

uint32_t sparring_held(const sparring *s, cb_job_kind kind)
{
    uint32_t held = 0;
    for (uint32_t i = 1; i < s->count; i++) {
        held += s->attackers[i].job.kind == kind;
    }
    return held;
}

const cb_event *sparring_event(const sparring *s, cb_event_kind kind)
{
    for (uint32_t i = 0; i < s->events.count; i++) {
        if (s->event_items[i].kind == kind) {
            return &s->event_items[i];
        }
    }
    return NULL;
}

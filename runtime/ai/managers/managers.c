// A run: sorts the bots into fights, ends the jobs that are over, applies the player's deeds, and
// lets each fight's managers give new jobs. Nothing counts jobs from one run to the next.
#include "base/maths.h"
#include "base/memory.h"
#include "runtime/ai/managers/fight.h"

// A fight that has had no attacker for this long starts afresh. Its target changes hands more
// often than that in a war between factions.
static const double forget_after_s = 10;

cb_managers *cb_managers_create(const cb_allocator *allocator, uint32_t capacity, uint64_t seed,
                                cb_event_queue *events)
{
    cb_managers *managers = cb_allocate(allocator, 1, sizeof *managers);
    if (!managers) {
        return NULL;
    }
    managers->requests = cb_allocate(allocator, capacity, sizeof *managers->requests);
    managers->attackers = cb_allocate(allocator, capacity, sizeof *managers->attackers);
    managers->fights = cb_allocate(allocator, capacity, sizeof *managers->fights);
    managers->random = seed;
    managers->events = events;
    if (!managers->requests || !managers->attackers || !managers->fights) {
        cb_managers_destroy(managers, allocator);
        return NULL;
    }
    return managers;
}

void cb_managers_destroy(cb_managers *managers, const cb_allocator *allocator)
{
    if (managers) {
        cb_release(allocator, managers->requests);
        cb_release(allocator, managers->attackers);
        cb_release(allocator, managers->fights);
        cb_release(allocator, managers);
    }
}

static void join_fight(cb_managers *managers, uint32_t index)
{
    const cb_job_request *request = &managers->requests[index];
    cb_attacker *attacker = &managers->attackers[index];
    cb_fight *fight = &managers->fights[request->target];
    if (fight->target != attacker->target || managers->now_s - fight->attended_s > forget_after_s) {
        *fight = (cb_fight){.target = attacker->target,
                            .melee = cb_melee_open(managers, request->timings),
                            .ranged = {.since_s = managers->now_s, .spaced_s = -INFINITY}};
    }
    if (!fight->first) {
        fight->leader = index;
        fight->has_melee = false;
    } else if (request->is_boss != cb_fight_has_boss(managers, fight)) {
        fight->leader = request->is_boss ? index : fight->leader;
    } else if (attacker->joined_s < managers->attackers[fight->leader].joined_s) {
        fight->leader = index;
    }
    fight->attended_s = managers->now_s;
    fight->has_melee |= request->kind == CB_JOB_MELEE;
    attacker->next = fight->first;
    fight->first = index;
}

// It has had its try, so it goes to the back of the queue. A bot that keeps taking jobs it cannot
// use would otherwise starve the rest.
static void end_try(cb_attacker *attacker)
{
    attacker->job = (cb_fight_job){0};
    attacker->waited_s = 0;
    attacker->near_s = 0;
    attacker->thefts = 0;
}

static void read_request(cb_managers *managers, uint32_t index, uint32_t count)
{
    const cb_job_request *request = &managers->requests[index];
    cb_attacker *attacker = &managers->attackers[index];
    if (attacker->bot != request->bot) {
        *attacker = (cb_attacker){.bot = request->bot};
    }
    const bool fights = request->bot && request->kind != CB_JOB_NONE && request->target < count;
    const cb_bot_id target = fights ? managers->requests[request->target].bot : 0;
    if (attacker->target != target) {
        if (attacker->job.kind != CB_JOB_NONE) {
            end_try(attacker);
        }
        attacker->target = target;
        attacker->joined_s = managers->now_s;
        attacker->near_s = 0;
    }
    if (target) {
        attacker->distance_m =
            (float)cb_distance(request->at, managers->requests[request->target].at);
        join_fight(managers, index);
    }
}

static void start_attack(cb_managers *managers, cb_fight *fight, cb_attacker *attacker)
{
    attacker->job.is_started = true;
    attacker->job_since_s = managers->now_s;
    // A special attack does not pay for the next.
    if (attacker->job.kind == CB_JOB_MELEE && attacker->job.cause != CB_JOB_BY_SIMULTANEOUS &&
        attacker->job.cause != CB_JOB_BY_SEQUENCE) {
        fight->melee.intensity += cb_fight_timings(managers, fight)->melee.intensity_per_attack;
    }
}

static void review_job(cb_managers *managers, cb_fight *fight, uint32_t index)
{
    const cb_job_request *request = &managers->requests[index];
    cb_attacker *attacker = &managers->attackers[index];
    const cb_fight_job *job = &attacker->job;
    if (request->kind == job->kind && request->stage == CB_JOB_STARTED && !job->is_started) {
        start_attack(managers, fight, attacker);
    }
    if (request->kind == job->kind &&
        request->stage == (job->is_started ? CB_JOB_STARTED : CB_JOB_WANTED)) {
        const cb_ai_timings *own = request->timings;
        if (managers->now_s - attacker->job_since_s <
            (job->is_started ? own->fairness.attack_timeout_s : own->fairness.start_timeout_s)) {
            return;
        }
        cb_attacker_emit(managers, index,
                         (cb_event){.kind = CB_EVENT_JOB_CANCELLED, .name = "timeout"});
    }
    if (job->kind == CB_JOB_MELEE && job->cause != CB_JOB_BY_PROXIMITY) {
        fight->melee.changed_s = managers->now_s;
    }
    end_try(attacker);
}

static void review_attackers(cb_managers *managers, cb_fight *fight, double dt_s)
{
    const float too_close_m = cb_fight_timings(managers, fight)->melee.proximity_m;
    for (uint32_t i = fight->first; i; i = managers->attackers[i].next) {
        cb_attacker *attacker = &managers->attackers[i];
        if (attacker->job.kind != CB_JOB_NONE) {
            review_job(managers, fight, i);
        } else {
            attacker->waited_s += managers->requests[i].stage == CB_JOB_WANTED ? dt_s : 0;
            attacker->near_s = attacker->distance_m < too_close_m ? attacker->near_s + dt_s : 0;
        }
    }
}

// The bots keep their places in the queue. The managers then wait, or the jobs would be back at
// once.
static void cancel_jobs(cb_managers *managers, cb_fight *fight, cb_player_action action)
{
    fight->melee.sequence_left = 0;
    for (uint32_t i = fight->first; i; i = managers->attackers[i].next) {
        cb_fight_job *job = &managers->attackers[i].job;
        if (job->kind == CB_JOB_NONE || job->is_started) {
            continue;
        }
        if (job->kind == CB_JOB_MELEE) {
            cb_melee_pause(&fight->melee,
                           managers->now_s + cb_fight_timings(managers, fight)->melee.gap_s);
        } else {
            fight->ranged.spaced_s = managers->now_s;
        }
        *job = (cb_fight_job){0};
        cb_attacker_emit(
            managers, i,
            (cb_event){.kind = CB_EVENT_JOB_CANCELLED, .name = cb_player_action_word(action)});
    }
}

static void answer_deed(cb_managers *managers, cb_player_deed deed, bool is_airborne)
{
    cb_fight *fight = &managers->fights[CB_PLAYER_INDEX];
    if (!fight->first) {
        return;
    }
    const cb_deed_setting setting = {cb_fight_timings(managers, fight), managers->now_s,
                                     is_airborne, cb_fight_has_boss(managers, fight)};
    const cb_deed_effects effects = cb_player_habits_note(&managers->habits, deed, &setting);
    if (effects.cancels) {
        cancel_jobs(managers, fight, deed.action);
    }
    if (effects.pauses) {
        cb_melee_pause(&fight->melee, managers->now_s + setting.timings->melee.dodge_pause_s);
    }
    cb_ranged_provoke(managers, fight, effects.air_chance);
}

static void answer_player(cb_managers *managers, const cb_bot_reports *reports)
{
    const bool is_airborne = reports->player.is_airborne;
    if (!is_airborne) {
        managers->habits.air_actions = 0;
    }
    if (managers->was_player_hit) {
        answer_deed(managers, (cb_player_deed){.action = CB_PLAYER_BE_HIT}, is_airborne);
        managers->was_player_hit = false;
    }
    for (uint32_t i = 0; i < reports->deed_count; i++) {
        answer_deed(managers, reports->deeds[i], is_airborne);
    }
}

void cb_managers_run(cb_managers *managers, uint32_t count, const cb_bot_reports *reports,
                     double dt_s)
{
    managers->now_s += dt_s;
    for (uint32_t i = 0; i < count; i++) {
        managers->fights[i].first = 0;
    }
    for (uint32_t i = CB_PLAYER_INDEX + 1; i < count; i++) {
        read_request(managers, i, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        cb_fight *fight = &managers->fights[i];
        if (fight->first) {
            review_attackers(managers, fight, dt_s);
        }
        if (i == CB_PLAYER_INDEX) {
            answer_player(managers, reports);
        }
        if (fight->first) {
            cb_melee_manage(managers, fight);
            cb_ranged_manage(managers, fight);
        }
    }
}

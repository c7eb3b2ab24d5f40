// The managers' lines in a bot's dump, and their debug drawing.
#include "runtime/ai/managers/explain.h"

#include "base/maths.h"
#include "runtime/ai/managers/fight.h"

#include <stdio.h>

enum { MELEE_COLOUR = 0x3070FF, RANGED_COLOUR = 0xFFA020, STARTED_COLOUR = 0xFF3030 };
enum { LINE_SIZE = 160 };

// NULL if the bot was in none when the managers last ran.
static const cb_fight *fight_of(const cb_bots *bots, const cb_bot *bot)
{
    const cb_attacker *attacker = &bots->managers->attackers[bot->index];
    return attacker->bot == bot->id && attacker->target
               ? &bots->managers->fights[cb_bot_index_of(attacker->target)]
               : NULL;
}

static void describe_melee(const cb_managers *managers, const cb_fight *fight, char *line)
{
    const cb_melee_manager *melee = &fight->melee;
    const cb_ai_melee *numbers = &cb_fight_timings(managers, fight)->melee;
    const cb_fight_tally tally = cb_fight_count(managers, fight, CB_JOB_MELEE);
    const double until_s = CB_MAX(melee->paused_until_s, melee->changed_s + numbers->gap_s);
    (void)snprintf(line, LINE_SIZE,
                   "melee manager: %u of %u jobs out, %u waiting, idle for %.1f s more, intensity "
                   "%.1f of %.1f for a %s attack",
                   tally.held, numbers->jobs, tally.waiting, CB_MAX(until_s - managers->now_s, 0),
                   melee->intensity, melee->special_cost, cb_job_cause_word(melee->next_special));
}

static void describe_ranged(const cb_managers *managers, const cb_fight *fight, char *line)
{
    const cb_ranged_manager *ranged = &fight->ranged;
    const cb_ranged_pace pace = cb_ranged_pace_of(managers, fight);
    const cb_fight_tally tally = cb_fight_count(managers, fight, CB_JOB_RANGED);
    const double until_s = ranged->since_s + (ranged->is_open ? pace.window_s : pace.cooldown_s);
    (void)snprintf(line, LINE_SIZE,
                   "ranged manager: %u of %u jobs out, %u waiting, %s for %.1f s more%s",
                   tally.held, pace.jobs, tally.waiting, ranged->is_open ? "open" : "cooling down",
                   CB_MAX(until_s - managers->now_s, 0),
                   fight->has_melee ? ", with melee enemies present" : "");
}

static void explain_wait(const cb_managers *managers, const cb_fight *fight, uint32_t index,
                         cb_bot_dump *dump)
{
    const cb_job_request *request = &managers->requests[index];
    const cb_ai_timings *timings = cb_fight_timings(managers, fight);
    cb_job_priority *priority =
        request->kind == CB_JOB_MELEE ? cb_melee_priority : cb_ranged_priority;
    const uint32_t best = cb_fight_choose(managers, fight, request->kind, priority);
    cb_bot_note(dump, "job: none, after waiting %.1f s; its priority is %.1f, and the highest %.1f",
                managers->attackers[index].waited_s,
                priority(timings, request, &managers->attackers[index]),
                priority(timings, &managers->requests[best], &managers->attackers[best]));
}

void cb_managers_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_managers *managers = bots->managers;
    const cb_fight *fight = fight_of(bots, bot);
    const cb_job_kind kind = managers->requests[bot->index].kind;
    if (!fight || kind == CB_JOB_NONE) {
        return;
    }
    const cb_attacker *attacker = &managers->attackers[bot->index];
    if (attacker->job.kind != CB_JOB_NONE) {
        cb_bot_note(dump, "job: %s, by %s, %s %.1f s ago",
                    attacker->job.kind == CB_JOB_MELEE ? "melee" : "ranged",
                    cb_job_cause_word(attacker->job.cause),
                    attacker->job.is_started ? "started" : "given",
                    managers->now_s - attacker->job_since_s);
    } else if (cb_attacker_waits(managers, bot->index, kind)) {
        explain_wait(managers, fight, bot->index, dump);
    } else {
        cb_bot_note(dump, "job: none, and it is not asking for one");
    }
    char line[LINE_SIZE];
    (kind == CB_JOB_MELEE ? describe_melee : describe_ranged)(managers, fight, line);
    cb_bot_note(dump, "%s", line);
}

static cb_vec3 above(cb_vec3 at, double height_m)
{
    return cb_add(at, (cb_vec3){0, height_m, 0});
}

void cb_managers_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_managers *managers = bots->managers;
    const cb_fight *fight = fight_of(bots, bot);
    if (!fight) {
        return;
    }
    const cb_vec3 target = bots->bodies[cb_bot_index_of(fight->target)].position;
    const cb_fight_job *job = &managers->attackers[bot->index].job;
    if (job->kind != CB_JOB_NONE) {
        const uint32_t colour = job->kind == CB_JOB_MELEE ? MELEE_COLOUR : RANGED_COLOUR;
        drawer->line(drawer->user, above(bots->bodies[bot->index].position, 1), above(target, 1),
                     job->is_started ? STARTED_COLOUR : colour);
    }
    if (fight->target == CB_BOT_PLAYER && fight->leader == bot->index) {
        char line[LINE_SIZE];
        describe_melee(managers, fight, line);
        drawer->text(drawer->user, above(target, 3), line, MELEE_COLOUR);
        describe_ranged(managers, fight, line);
        drawer->text(drawer->user, above(target, 2.5), line, RANGED_COLOUR);
    }
}

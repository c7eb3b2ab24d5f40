// A task is one behaviour of several arms. It sends them commands and reads their reports, and an
// arm that refuses is traded for another.
#include "runtime/ai/swarm/brain.h"

typedef struct cb_task_role role;

static bool is_duel(const cb_task *task)
{
    return cb_task_is_duel(task->numbers, task->target == CB_SWARM_PLAYER);
}

static void announce(cb_swarm *swarm, const cb_task *task, cb_event_kind kind, const char *name)
{
    cb_event_queue_add(&swarm->events, (cb_event){.kind = kind,
                                                  .who = task->id,
                                                  .other = task->target,
                                                  .at = task->focus.feet,
                                                  .name = name});
}

static void announce_arm(cb_swarm *swarm, const cb_arm *arm, cb_event event)
{
    event.who = cb_swarm_number_of(swarm, arm);
    event.at = cb_arm_body_tip(&arm->body);
    cb_event_queue_add(&swarm->events, event);
}

static void give_back(role *part)
{
    if (part->arm) {
        cb_arm_release(part->arm);
    }
    *part = (role){NULL, CB_ROLE_PLAYED};
}

// An attack whose strikes have all landed is done, even if the last of them took its target away.
void cb_task_end(cb_swarm *swarm, cb_task *task, const char *why)
{
    bool has_landed = true;
    for (uint32_t i = 0; i < task->numbers->arms; i++) {
        has_landed &= task->roles[i].state >= CB_ROLE_LANDED;
        give_back(&task->roles[i]);
    }
    why = has_landed ? NULL : why;
    if (!why) {
        swarm->ready_s[task->pair.task][task->pair.kind] =
            swarm->time_s + task->numbers->targets.items[task->pair.kind].cooldown_s;
    }
    if (!why && task->numbers->type == CB_AI_TASK_SEIZE) {
        cb_swarm_withdraw(swarm, task->target);
    }
    announce(swarm, task, why ? CB_EVENT_TASK_CANCELLED : CB_EVENT_TASK_DONE,
             why ? why : task->numbers->name);
    task->id = 0;
}

// The nearest free arm that shows within the radius, or else one from the pool, or else NULL.
static cb_arm *find_arm(const cb_swarm *swarm, cb_vec3 near, double radius_m)
{
    cb_arm *nearest = NULL, *absent = NULL;
    for (cb_arm *arm = swarm->arms; arm < swarm->arms + swarm->arm_count; arm++) {
        if (arm->task || !cb_arm_is_able(arm)) {
            continue;
        }
        const double distance_m = cb_distance(arm->place.tip, near);
        if (!arm->is_present) {
            absent = absent ? absent : arm;
        } else if (distance_m <= radius_m) {
            nearest = arm;
            radius_m = distance_m;
        }
    }
    return nearest ? nearest : absent;
}

// The strikes of an attack on the player come from the formation's prongs in turn.
static cb_arm_command command_for(const cb_swarm *swarm, cb_task *task, const role *part,
                                  cb_arm_behaviour behaviour, double began_s)
{
    cb_arm_command command = {behaviour,    began_s,    task->numbers,
                              &task->focus, UINT64_MAX, CB_NO_DIRECTION};
    if (is_duel(task) && behaviour == CB_ARM_PURSUE) {
        int directions[CB_AI_MAX_TASK_ARMS];
        const int index = (int)(part - task->roles);
        cb_formation_spread(&swarm->formation, (int)task->numbers->arms, directions);
        command.ideal = directions[index];
        command.allowed = swarm->formation.open[index % swarm->formation.prongs];
    }
    return command;
}

static void enlist(cb_task *task, role *part, cb_arm *arm)
{
    *part = (role){arm, CB_ROLE_UNTOLD};
    if (task->target == CB_SWARM_PLAYER) {
        task->focus.taken &= ~cb_arm_held(arm); // It may come in along the line that it lurked on.
    }
    arm->task = task;
    arm->direction = CB_NO_DIRECTION;
}

static const char *send(cb_swarm *swarm, cb_task *task, role *part, cb_arm_behaviour behaviour,
                        double began_s)
{
    const cb_arm_command command = command_for(swarm, task, part, behaviour, began_s);
    const char *why = cb_arm_send(swarm, part->arm, &command);
    if (why) {
        announce_arm(swarm, part->arm,
                     (cb_event){.kind = CB_EVENT_ARM_REFUSED, .other = task->id, .name = why});
    } else {
        part->state = behaviour == CB_ARM_PURSUE ? CB_ROLE_COMING : CB_ROLE_ACTING;
    }
    return why;
}

// This and those below return NULL, or why the task must be cancelled.
static const char *summon(cb_swarm *swarm, cb_task *task, role *part)
{
    const char *why = send(swarm, task, part, CB_ARM_PURSUE, swarm->time_s);
    cb_arm *old = part->arm;
    cb_arm *other = why && task->trades < task->numbers->trades
                        ? find_arm(swarm, old->place.tip, swarm->numbers->trade_m)
                        : NULL;
    if (!other) {
        return why;
    }
    task->trades++;
    cb_arm_release(old);
    enlist(task, part, other);
    announce_arm(swarm, old,
                 (cb_event){.kind = CB_EVENT_ARM_TRADED,
                            .other = cb_swarm_number_of(swarm, other),
                            .name = task->numbers->name});
    return send(swarm, task, part, CB_ARM_PURSUE, swarm->time_s);
}

static const char *hear(cb_swarm *swarm, cb_task *task, role *part, cb_arm_report report)
{
    switch (report) {
    case CB_ARM_INTERRUPTED:
        if (part->state == CB_ROLE_ACTING) {
            return "interrupted";
        }
        part->state = part->state == CB_ROLE_LANDED ? CB_ROLE_PLAYED : CB_ROLE_UNTOLD;
        break;
    case CB_ARM_ARRIVED:
        part->state = CB_ROLE_THERE;
        break;
    case CB_ARM_HIT:
    case CB_ARM_MISSED:
        part->state = CB_ROLE_LANDED;
        announce_arm(
            swarm, part->arm,
            (cb_event){.kind = report == CB_ARM_HIT ? CB_EVENT_ATTACK_HIT : CB_EVENT_ATTACK_MISSED,
                       .other = task->target,
                       .value = report == CB_ARM_HIT ? task->numbers->damage : 0,
                       .name = task->numbers->name});
        break;
    case CB_ARM_FINISHED:
        part->state = CB_ROLE_PLAYED;
        break;
    }
    return NULL;
}

// It reads every report, so that a blow which has landed is told of even if the task then fails.
static const char *read_reports(cb_swarm *swarm, cb_task *task)
{
    const char *why = NULL;
    for (role *part = task->roles; part < task->roles + task->numbers->arms; part++) {
        if (!part->arm) {
            continue;
        }
        for (uint32_t i = 0; i < part->arm->report_count; i++) {
            const char *trouble = hear(swarm, task, part, part->arm->outbox[i]);
            why = why ? why : trouble;
        }
        part->arm->report_count = 0;
        if (part->state == CB_ROLE_PLAYED) {
            give_back(part);
        }
    }
    return why;
}

static const char *summon_all(cb_swarm *swarm, cb_task *task)
{
    const char *why = NULL;
    for (role *part = task->roles; !why && part < task->roles + task->numbers->arms; part++) {
        why = part->state == CB_ROLE_UNTOLD ? summon(swarm, task, part) : NULL;
    }
    return why;
}

static bool all_are(const cb_task *task, unsigned state)
{
    bool are = true;
    for (uint32_t i = 0; i < task->numbers->arms; i++) {
        are &= task->roles[i].state == state;
    }
    return are;
}

// A rhythm that the player can learn is worth more than the attack, so no strike waits for its arm.
static const char *keep_time(cb_swarm *swarm, cb_task *task)
{
    const cb_ai_task *numbers = task->numbers;
    for (uint32_t i = 0; i < numbers->arms; i++) {
        role *part = &task->roles[i];
        const double beat_s =
            task->phase_began_s + numbers->approach_s + i * (double)numbers->gap_s;
        if (part->state >= CB_ROLE_ACTING || !cb_swarm_is_due(swarm, beat_s)) {
            continue;
        }
        const char *why = send(swarm, task, part, CB_ARM_STRIKE, beat_s);
        if (why) {
            return why;
        }
        announce_arm(swarm, part->arm,
                     (cb_event){.kind = CB_EVENT_ATTACK_WARNING,
                                .other = task->target,
                                .value = fmax(beat_s + numbers->windup_s - swarm->time_s, 0),
                                .name = numbers->name});
    }
    return NULL;
}

static const char *tell_all(cb_swarm *swarm, cb_task *task, cb_arm_behaviour behaviour)
{
    const char *why = NULL;
    for (role *part = task->roles; !why && part < task->roles + task->numbers->arms; part++) {
        why = send(swarm, task, part, behaviour, swarm->time_s);
    }
    return why;
}

static bool are_all_ready(const cb_task *task)
{
    bool are = all_are(task, CB_ROLE_THERE);
    for (uint32_t i = 0; are && i < task->numbers->arms; i++) {
        are = cb_arm_has_arrived(task->roles[i].arm);
    }
    return are;
}

static const char *approach(cb_swarm *swarm, cb_task *task)
{
    if (!are_all_ready(task)) {
        return cb_swarm_is_due(swarm, task->phase_began_s + task->numbers->approach_s) ? "late"
                                                                                       : NULL;
    }
    task->phase = CB_TASK_HOLDS;
    task->phase_began_s = swarm->time_s;
    if (task->numbers->type == CB_AI_TASK_WATCH) {
        return NULL;
    }
    const char *why = tell_all(swarm, task, CB_ARM_HOLD);
    if (!why) {
        announce_arm(swarm, task->roles[0].arm,
                     (cb_event){.kind = CB_EVENT_TARGET_SEIZED,
                                .other = task->target,
                                .name = task->numbers->name});
    }
    return why;
}

static const char *direct(cb_swarm *swarm, cb_task *task)
{
    if (task->numbers->type == CB_AI_TASK_ATTACK) {
        return keep_time(swarm, task);
    }
    if (task->phase == CB_TASK_APPROACHES) {
        return approach(swarm, task);
    }
    if (task->phase == CB_TASK_CARRIES ||
        !cb_swarm_is_due(swarm, task->phase_began_s + task->numbers->hold_s)) {
        return NULL;
    }
    task->phase = CB_TASK_CARRIES;
    if (task->numbers->type == CB_AI_TASK_SEIZE) {
        return tell_all(swarm, task, CB_ARM_CARRY);
    }
    for (uint32_t i = 0; i < task->numbers->arms; i++) {
        give_back(&task->roles[i]);
    }
    return NULL;
}

// A command may be answered at once, so the reports are read after the commands too.
void cb_task_update(cb_swarm *swarm, cb_task *task)
{
    const char *why = read_reports(swarm, task);
    why = why ? why : summon_all(swarm, task);
    why = why ? why : direct(swarm, task);
    const char *later = read_reports(swarm, task);
    why = why ? why : later;
    if (why || all_are(task, CB_ROLE_PLAYED)) {
        cb_task_end(swarm, task, why);
    }
}

void cb_task_look(cb_swarm *swarm, cb_task *task)
{
    const cb_swarm_prey *prey = cb_swarm_find_target(swarm, task->target);
    if (!prey || task->is_called_off) {
        cb_task_end(swarm, task, prey ? "called_off" : "target_gone");
        return;
    }
    if (task->target == CB_SWARM_PLAYER) {
        task->focus = swarm->player;
        return;
    }
    if (task->numbers->type != CB_AI_TASK_SEIZE || task->phase == CB_TASK_APPROACHES) {
        cb_swarm_survey(swarm, &task->focus, prey->feet);
    }
    task->focus.taken = 0;
    for (const role *part = task->roles; part < task->roles + task->numbers->arms; part++) {
        task->focus.taken |= part->arm ? cb_arm_held(part->arm) : 0;
    }
}

void cb_task_start(cb_swarm *swarm, cb_task_pair pair, uint64_t target, const cb_arm_focus *focus)
{
    cb_task *task = swarm->tasks;
    while (task->id) {
        task++;
    }
    *task = (cb_task){.id = ++swarm->last_task,
                      .pair = pair,
                      .numbers = &swarm->numbers->tasks.items[pair.task],
                      .target = target,
                      .focus = *focus,
                      .phase_began_s = swarm->time_s};
    for (role *part = task->roles; part < task->roles + task->numbers->arms; part++) {
        const int ideal = command_for(swarm, task, part, CB_ARM_PURSUE, 0).ideal;
        const double out_m = ideal == CB_NO_DIRECTION ? 0 : cb_swarm_standoff_m(swarm);
        const cb_vec3 near =
            cb_add(cb_swarm_aim(swarm, focus->feet), cb_scale(cb_compass_vector(ideal), out_m));
        enlist(task, part, find_arm(swarm, near, INFINITY));
    }
    announce(swarm, task, CB_EVENT_TASK_STARTED, task->numbers->name);
    cb_task_update(swarm, task);
}

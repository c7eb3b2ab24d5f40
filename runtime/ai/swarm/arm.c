#include "runtime/ai/swarm/brain.h"
#include "runtime/ai/swarm/placing.h"

#include <assert.h>

static const double review_s = 0.5; // How often an idle arm reconsiders its place.
static const double slack_m = 0.75; // It stays unless the new one is further off than this.
static const double retreat_s = 0.5;
static const double drawing_share = 0.75, drawn_share = 0.25; // Of a windup, and of the lunge.

typedef struct cb_arm_frame frame;

static frame *top(cb_arm *arm)
{
    return &arm->stack[arm->depth - 1];
}

static void push(cb_arm *arm, cb_arm_behaviour behaviour, double began_s)
{
    assert(arm->depth < CB_ARM_STACK);
    arm->stack[arm->depth++] = (frame){behaviour, began_s, .is_resumed = true};
}

// Its path goes on from wherever a strike has left it.
static void unlock(cb_arm *arm)
{
    if (arm->body.is_locked) {
        const cb_vec3 shift = cb_sub(cb_arm_body_tip(&arm->body), arm->place.tip);
        arm->place = (cb_arm_place){cb_add(arm->place.base, shift), cb_add(arm->place.tip, shift),
                                    cb_add(arm->place.look, shift)};
        arm->goal = arm->place;
        cb_arm_body_lock(&arm->body, false);
    }
}

static void pop_to(cb_arm *arm, uint32_t depth)
{
    unlock(arm);
    arm->depth = depth;
    top(arm)->is_resumed = true;
}

static void report(cb_arm *arm, cb_arm_report what)
{
    if (arm->task && arm->report_count < CB_ARM_OUTBOX) {
        arm->outbox[arm->report_count++] = what;
    }
}

static cb_arm_place place_at(const cb_swarm *swarm, cb_vec3 feet, int direction, double standoff_m)
{
    return cb_arm_place_at(cb_swarm_aim(swarm, feet), direction, standoff_m,
                           swarm->numbers->arm.length_m);
}

static bool shies(cb_swarm *swarm, cb_arm *arm)
{
    const cb_vec3 player = cb_swarm_aim(swarm, swarm->player.feet);
    if (!arm->is_present || cb_distance(arm->place.tip, player) >= swarm->numbers->arm.shy_m) {
        return false;
    }
    push(arm, CB_ARM_RETREAT, swarm->time_s);
    return true;
}

// It follows the player only from time to time, which is what lets the player get near.
static void lurk(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    if (shies(swarm, arm)) {
        return;
    }
    const bool is_settled = !arm->is_present || cb_arm_path_has_ended(&arm->path);
    arm->goal.look = cb_swarm_aim(swarm, swarm->player.feet);
    if (!is_resumed && !(is_settled && cb_swarm_is_due(swarm, arm->next_review_s))) {
        return;
    }
    arm->next_review_s = swarm->time_s + review_s * cb_random_between(&swarm->random, 0.5, 1.5);
    const double standoff_m = cb_swarm_standoff_m(swarm);
    const int old_direction = arm->direction;
    const bool may_stay = !is_resumed && (cb_arm_held(arm) & ~swarm->player.blocked);
    arm->direction =
        arm->ideal != CB_NO_DIRECTION
            ? cb_arm_choose(swarm, arm, &swarm->player, UINT64_MAX, arm->ideal, standoff_m)
            : CB_NO_DIRECTION;
    if (arm->direction == CB_NO_DIRECTION) {
        if (arm->is_present) {
            push(arm, CB_ARM_LEAVE, swarm->time_s);
        }
        return;
    }
    const cb_arm_place goal = place_at(swarm, swarm->player.feet, arm->direction, standoff_m);
    if (may_stay && cb_distance(goal.tip, arm->goal.tip) <= slack_m) {
        arm->direction = old_direction;
    } else {
        cb_arm_go(swarm, arm, goal);
    }
    swarm->player.taken |= cb_arm_held(arm);
}

static void leave(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    if (is_resumed) {
        cb_arm_pull_back(swarm, arm, swarm->numbers->arm.pull_m);
    } else if (cb_arm_path_has_ended(&arm->path)) {
        arm->is_present = false;
        pop_to(arm, 1);
    }
}

// It keeps its side while that is open, since every change of side costs its task time.
static void pursue(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    const cb_arm_command *command = &arm->command;
    cb_arm_focus *focus = command->focus;
    const double standoff_m = command->numbers->standoff_m;
    if (command->numbers->type != CB_AI_TASK_ATTACK && !is_resumed && shies(swarm, arm)) {
        return;
    }
    const uint64_t open = command->allowed & ~focus->blocked;
    if (is_resumed || arm->direction == CB_NO_DIRECTION ||
        !(open & cb_compass_bit(arm->direction))) {
        const uint64_t allowed = open ? command->allowed : UINT64_MAX;
        arm->direction = cb_arm_choose(swarm, arm, focus, allowed, command->ideal, standoff_m);
    }
    if (arm->direction == CB_NO_DIRECTION) {
        return;
    }
    focus->taken |= cb_compass_bit(arm->direction);
    const cb_arm_place goal = place_at(swarm, focus->feet, arm->direction, standoff_m);
    const double stride_m = swarm->numbers->arm.speed_m_s * swarm->moment.tick.dt_s;
    if (is_resumed || !arm->is_present || cb_distance(goal.tip, arm->goal.tip) > stride_m) {
        cb_arm_go(swarm, arm, goal);
    }
    arm->goal = goal;
}

static bool can_strike(const cb_swarm *swarm, const cb_arm *arm)
{
    return cb_arm_can_strike(&swarm->moment, &arm->body,
                             cb_swarm_aim(swarm, arm->command.focus->feet));
}

// It draws back, lunges to where the target stood, and returns.
static void strike(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    (void)is_resumed;
    const cb_ai_task *numbers = arm->command.numbers;
    const double impact_s = top(arm)->began_s + numbers->windup_s;
    if (!cb_swarm_is_due(swarm, impact_s)) {
        const double share = (swarm->time_s - top(arm)->began_s) / numbers->windup_s;
        const double lunge = fmax(share - drawing_share, 0) / (1 - drawing_share);
        const double drawn = drawn_share * fmin(share / drawing_share, 1);
        cb_arm_body_thrust(&arm->body, arm->lunge_m * (lunge * (1 + drawn) - drawn));
    } else if (!top(arm)->has_reported) {
        top(arm)->has_reported = true;
        cb_arm_body_thrust(&arm->body, arm->lunge_m);
        const cb_vec3 aim = cb_swarm_aim(swarm, arm->command.focus->feet);
        const bool is_near = cb_distance(cb_arm_body_tip(&arm->body), aim) <= numbers->hit_m;
        report(arm, is_near && can_strike(swarm, arm) ? CB_ARM_HIT : CB_ARM_MISSED);
    } else if (cb_swarm_is_due(swarm, impact_s + numbers->recoil_s)) {
        report(arm, CB_ARM_FINISHED);
    } else {
        const double share = (swarm->time_s - impact_s) / numbers->recoil_s;
        cb_arm_body_thrust(&arm->body, arm->lunge_m * (1 - share));
    }
}

// The tip goes down to its prey, which may be as small as a coin.
static void hold(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    if (is_resumed) {
        const cb_ai_arm *numbers = &swarm->numbers->arm;
        cb_arm_place goal =
            place_at(swarm, arm->command.focus->feet, arm->direction, numbers->radius_m);
        goal.tip.y = goal.look.y = arm->command.focus->feet.y + numbers->radius_m;
        cb_arm_go(swarm, arm, goal);
    }
}

static void carry(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    if (is_resumed) {
        cb_arm_pull_back(swarm, arm, swarm->numbers->arm.length_m);
    } else if (cb_arm_path_has_ended(&arm->path)) {
        report(arm, CB_ARM_FINISHED);
    }
}

// For a retreat and a hurt.
static void recoil(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    const cb_ai_arm *numbers = &swarm->numbers->arm;
    const bool is_hurt = top(arm)->behaviour == CB_ARM_HURT;
    if (is_resumed) {
        cb_arm_pull_back(swarm, arm, is_hurt ? numbers->pull_m / 2 : 2 * numbers->shy_m);
    }
    if (cb_swarm_is_due(swarm, top(arm)->began_s + (is_hurt ? numbers->hurt_s : retreat_s))) {
        pop_to(arm, arm->depth - 1);
    }
}

static void regrow(cb_swarm *swarm, cb_arm *arm, bool is_resumed)
{
    (void)is_resumed;
    if (cb_swarm_is_due(swarm, top(arm)->began_s + swarm->numbers->arm.regrow_s)) {
        arm->health_share = 1;
        pop_to(arm, 1);
    }
}

static const struct {
    const char *name;
    void (*update)(cb_swarm *swarm, cb_arm *arm, bool is_resumed);
} behaviours[] = {[CB_ARM_LURK] = {"lurk", lurk},         [CB_ARM_LEAVE] = {"leave", leave},
                  [CB_ARM_PURSUE] = {"pursue", pursue},   [CB_ARM_STRIKE] = {"strike", strike},
                  [CB_ARM_HOLD] = {"hold", hold},         [CB_ARM_CARRY] = {"carry", carry},
                  [CB_ARM_RETREAT] = {"retreat", recoil}, [CB_ARM_HURT] = {"hurt", recoil},
                  [CB_ARM_DEAD] = {"dead", regrow}};

static void run_top(cb_swarm *swarm, cb_arm *arm)
{
    const bool is_resumed = top(arm)->is_resumed;
    top(arm)->is_resumed = false;
    behaviours[top(arm)->behaviour].update(swarm, arm, is_resumed);
}

bool cb_arm_has_arrived(const cb_arm *arm)
{
    return cb_arm_top(arm)->behaviour == CB_ARM_PURSUE && !cb_arm_top(arm)->is_resumed &&
           arm->is_present && arm->direction != CB_NO_DIRECTION &&
           cb_arm_path_has_ended(&arm->path);
}

void cb_arm_update(cb_swarm *swarm, cb_arm *arm)
{
    run_top(swarm, arm);
    if (arm->is_present) {
        cb_arm_move(swarm, arm);
    }
    if (cb_arm_has_arrived(arm) && !top(arm)->has_reported) {
        top(arm)->has_reported = true;
        report(arm, CB_ARM_ARRIVED);
    }
}

void cb_arm_init(cb_arm *arm)
{
    *arm = (cb_arm){.health_share = 1, .direction = CB_NO_DIRECTION, .ideal = CB_NO_DIRECTION};
    push(arm, CB_ARM_LURK, 0);
}

bool cb_arm_is_able(const cb_arm *arm)
{
    return cb_arm_top(arm)->behaviour < CB_ARM_HURT;
}

const char *cb_arm_behaviour_name(const cb_arm *arm)
{
    return behaviours[cb_arm_top(arm)->behaviour].name;
}

static const char *refusal(const cb_swarm *swarm, const cb_arm *arm, cb_arm_behaviour asked)
{
    if (!cb_arm_is_able(arm)) {
        return cb_arm_behaviour_name(arm);
    }
    if (asked != CB_ARM_STRIKE && asked != CB_ARM_HOLD) {
        return NULL;
    }
    if (!cb_arm_has_arrived(arm)) {
        return arm->direction == CB_NO_DIRECTION ? "obstructed" : "late";
    }
    return can_strike(swarm, arm) ? NULL : "obstructed";
}

const char *cb_arm_send(cb_swarm *swarm, cb_arm *arm, const cb_arm_command *command)
{
    const char *why = refusal(swarm, arm, command->behaviour);
    if (why) {
        return why;
    }
    pop_to(arm, command->behaviour == CB_ARM_PURSUE ? 1 : 2);
    arm->command = *command;
    push(arm, command->behaviour, command->began_s);
    if (command->behaviour == CB_ARM_STRIKE) {
        const cb_vec3 aim = cb_swarm_aim(swarm, command->focus->feet);
        arm->lunge_m = cb_distance(cb_arm_body_tip(&arm->body), aim);
        cb_arm_body_lock(&arm->body, true);
    }
    run_top(swarm, arm);
    return NULL;
}

// Only a hurt or a death stays, over the bottom of the stack.
void cb_arm_release(cb_arm *arm)
{
    const frame last = *top(arm);
    pop_to(arm, 1);
    if (last.behaviour >= CB_ARM_HURT) {
        arm->stack[arm->depth++] = last;
    }
    arm->task = NULL;
    arm->command = (cb_arm_command){0};
    arm->report_count = 0;
}

bool cb_arm_suffer(cb_swarm *swarm, cb_arm *arm)
{
    arm->health_share = fmax(arm->health_share - arm->damage / swarm->numbers->arm.health, 0);
    const bool dies = arm->health_share < 1e-9;
    report(arm, CB_ARM_INTERRUPTED);
    pop_to(arm, 1);
    push(arm, dies ? CB_ARM_DEAD : CB_ARM_HURT, swarm->time_s);
    arm->is_present = !dies;
    return dies;
}

// What the game tells the swarm between ticks, and what it asks.
#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/ai/swarm/brain.h"

_Static_assert((int)CB_SWARM_JOINTS == (int)CB_ARM_JOINTS,
               "the header promises a pose for each joint");

cb_status cb_swarm_scan(cb_swarm *swarm, cb_vec3 min, cb_vec3 max, cb_cast_function *cast,
                        void *user, cb_error *error)
{
    if (!swarm) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no swarm");
    }
    const cb_moment moment = {.world = swarm->moment.world, .tick = {.cast = cast, .user = user}};
    const cb_arm_tip tip = cb_swarm_tip(swarm);
    cb_obstruction_grid *made = NULL;
    CB_TRY(cb_obstruction_grid_make(swarm->allocator, &moment, (cb_box){min, max},
                                    swarm->numbers->scan_cell_m, &tip, &made, error));
    cb_release(swarm->allocator, swarm->scan);
    swarm->scan = made;
    return CB_OK;
}

bool cb_swarm_poll(cb_swarm *swarm, cb_event *event)
{
    return swarm && cb_event_queue_take(&swarm->events, event);
}

cb_status cb_swarm_set_fighting(cb_swarm *swarm, bool fights)
{
    if (!swarm) {
        return CB_ERR_ARGUMENT;
    }
    swarm->fights = fights;
    return CB_OK;
}

cb_status cb_swarm_set_difficulty(cb_swarm *swarm, const char *difficulty, cb_error *error)
{
    if (!swarm || !difficulty) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "give a swarm and a difficulty");
    }
    const uint32_t index = cb_ai_find_difficulty(swarm->data, difficulty);
    if (index == CB_AI_NOT_FOUND) {
        return CB_FAIL(error, CB_NOT_FOUND, "the data has no difficulty \"%.80s\"", difficulty);
    }
    swarm->wanted_difficulty = index;
    return CB_OK;
}

static cb_arm *find_arm(const cb_swarm *swarm, uint32_t number)
{
    return number >= 1 && number <= swarm->arm_count ? &swarm->arms[number - 1] : NULL;
}

cb_status cb_swarm_report_hit(cb_swarm *swarm, uint32_t arm, double damage)
{
    if (!swarm || !(damage >= 0 && damage <= 1e12)) {
        return CB_ERR_ARGUMENT;
    }
    cb_arm *victim = find_arm(swarm, arm);
    if (!victim || !victim->is_present) {
        return CB_NOT_FOUND;
    }
    victim->damage += damage;
    victim->hits++;
    return CB_OK;
}

cb_status cb_swarm_cancel(cb_swarm *swarm, uint64_t task)
{
    for (size_t i = 0; swarm && task && i < CB_AI_MAX_RUNNING_TASKS; i++) {
        if (swarm->tasks[i].id == task) {
            swarm->tasks[i].is_called_off = true;
            return CB_OK;
        }
    }
    return swarm ? CB_NOT_FOUND : CB_ERR_ARGUMENT;
}

cb_status cb_swarm_get_info(const cb_swarm *swarm, cb_swarm_info *info)
{
    if (!swarm || !info) {
        return CB_ERR_ARGUMENT;
    }
    const cb_swarm_info ours = {.arm_count = swarm->arm_count,
                                .stance = cb_swarm_stance_name(swarm->stance),
                                .formation = cb_swarm_formation_name(swarm->pattern),
                                .emitters = {swarm->peaks[0].at, swarm->peaks[1].at},
                                .influences = {swarm->peaks[0].arms, swarm->peaks[1].arms}};
    return cb_def_write(info, &ours, sizeof ours);
}

cb_status cb_swarm_get_arm(const cb_swarm *swarm, uint32_t arm, cb_swarm_arm_info *info)
{
    if (!swarm || !info) {
        return CB_ERR_ARGUMENT;
    }
    const cb_arm *one = find_arm(swarm, arm);
    if (!one) {
        return CB_NOT_FOUND;
    }
    const cb_swarm_arm_info ours = {.is_present = one->is_present,
                                    .behaviour = cb_arm_behaviour_name(one),
                                    .behaviour_s =
                                        fmax(swarm->time_s - cb_arm_top(one)->began_s, 0),
                                    .task_name = one->task ? one->task->numbers->name : "",
                                    .task = one->task ? one->task->id : 0,
                                    .target = one->task ? one->task->target : 0,
                                    .tip = cb_arm_body_tip(&one->body),
                                    .health = one->health_share * swarm->numbers->arm.health};
    return cb_def_write(info, &ours, sizeof ours);
}

cb_status cb_swarm_get_poses(const cb_swarm *swarm, uint32_t arm, const cb_pose *animation,
                             double weight, cb_pose *poses)
{
    bool is_good = swarm && poses && weight >= 0 && weight <= 1;
    for (size_t i = 0; is_good && animation && i < CB_SWARM_JOINTS; i++) {
        const double *q = animation[i].rotation;
        is_good = cb_is_finite(animation[i].position) && isfinite(q[0] + q[1] + q[2] + q[3]);
    }
    if (!is_good) {
        return CB_ERR_ARGUMENT;
    }
    const cb_arm *one = find_arm(swarm, arm);
    if (!one || !one->is_present) {
        return CB_NOT_FOUND;
    }
    cb_arm_body_pose(&one->body, &swarm->rig, animation, weight, poses);
    return CB_OK;
}

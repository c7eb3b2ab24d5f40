// What an arm's behaviours do with its body.
#include "runtime/ai/swarm/brain.h"
#include "runtime/ai/swarm/placing.h"

int cb_arm_choose(const cb_swarm *swarm, const cb_arm *arm, const cb_arm_focus *focus,
                  uint64_t allowed, int ideal, double standoff_m)
{
    const cb_ai_scorers *weights = &swarm->numbers->scorers;
    const cb_vec3 target = cb_swarm_aim(swarm, focus->feet);
    const cb_arm_placing placing = {.target = target,
                                    .player = cb_swarm_aim(swarm, swarm->player.feet),
                                    .tip = arm->is_present ? arm->place.tip : target,
                                    .length_m = swarm->numbers->arm.length_m,
                                    .standoff_m = standoff_m,
                                    .blocked = focus->blocked | ~allowed,
                                    .taken = focus->taken & ~cb_arm_held(arm),
                                    .ideal = ideal,
                                    .weights = {[CB_ARM_SCORE_SIGHT] = weights->sight,
                                                [CB_ARM_SCORE_TRAVEL] = weights->travel,
                                                [CB_ARM_SCORE_OPPOSITE] = weights->opposite,
                                                [CB_ARM_SCORE_HIDE_BASE] = weights->hide_base,
                                                [CB_ARM_SCORE_AVOID] = weights->avoid,
                                                [CB_ARM_SCORE_FORMATION] = weights->formation,
                                                [CB_ARM_SCORE_SPACING] = weights->spacing}};
    return cb_arm_choose_direction(&placing);
}

static cb_arm_place drawn_back(cb_arm_place place, double distance_m)
{
    const cb_vec3 line = cb_sub(place.base, place.tip);
    const cb_vec3 shift = cb_scale(line, distance_m / fmax(cb_length(line), 1e-6));
    return (cb_arm_place){cb_add(place.base, shift), cb_add(place.tip, shift), place.look};
}

void cb_arm_go(const cb_swarm *swarm, cb_arm *arm, cb_arm_place goal)
{
    const cb_ai_arm *numbers = &swarm->numbers->arm;
    if (!arm->is_present) {
        arm->is_present = true;
        arm->place = drawn_back(goal, numbers->pull_m);
        cb_arm_body_reset(&arm->body, &swarm->rig, &arm->place);
    }
    const cb_arm_pathing pathing = {numbers->speed_m_s, numbers->oval_m, numbers->teleport_m,
                                    numbers->pull_m};
    arm->goal = goal;
    arm->path = cb_arm_path_plan(&pathing, &arm->place, &goal);
}

void cb_arm_pull_back(const cb_swarm *swarm, cb_arm *arm, double distance_m)
{
    cb_arm_go(swarm, arm, drawn_back(arm->place, distance_m));
}

void cb_arm_move(const cb_swarm *swarm, cb_arm *arm)
{
    const double dt_s = swarm->moment.tick.dt_s;
    if (!arm->body.is_locked && cb_arm_path_step(&arm->path, &arm->goal, dt_s, &arm->place)) {
        cb_arm_body_reset(&arm->body, &swarm->rig, &arm->place);
    }
    cb_arm_body_step(&arm->body, &swarm->rig, &arm->place, dt_s);
}

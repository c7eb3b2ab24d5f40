// An arm's body: a chain that follows a base and a tip target, under the game's animation.
#ifndef CB_RUNTIME_AI_SWARM_ARM_BODY_H
#define CB_RUNTIME_AI_SWARM_ARM_BODY_H

#include "runtime/motion/chain/chain.h"

enum { CB_ARM_BONES = 30, CB_ARM_JOINTS = CB_ARM_BONES + 1 };

typedef struct cb_arm_place {
    cb_vec3 base, tip;
    cb_vec3 look; // What the tip points at.
} cb_arm_place;

// What the arms of a swarm share.
typedef struct cb_arm_rig {
    double length_m, blend_s;
    cb_bone bones[CB_ARM_BONES]; // From the tip to the base.
} cb_arm_rig;

// The limit falls exponentially from the base's to the tip's. Both are above 0 and at most 90.
// A lock takes `blend_s` to hand the arm to its animation, and as long to take it back.
cb_arm_rig cb_arm_rig_make(double length_m, double base_bend_degrees, double tip_bend_degrees,
                           double blend_s);

typedef struct cb_arm_body {
    cb_vec3 joints[CB_ARM_JOINTS]; // From the base to the tip.
    bool is_locked;
    double lock_weight; // From 0 to 1.
    double thrust_m;
    cb_arm_place place; // The one that it took last, with the thrust.
    cb_vec3 trail;      // From the tip towards the base. It lags, so an arm curves as it swings.
} cb_arm_body;

// Puts a body in a place at once, unlocked: for an arm that appears or teleports.
void cb_arm_body_reset(cb_arm_body *body, const cb_arm_rig *rig, const cb_arm_place *place);

// The tip goes exactly to its target, and the rest bends towards the base's. A locked body ignores
// `place`, and keeps its shape.
void cb_arm_body_step(cb_arm_body *body, const cb_arm_rig *rig, const cb_arm_place *place,
                      double dt_s);

// Locks or unlocks. An unlocked body eases back from its thrust as the lock's weight falls.
void cb_arm_body_lock(cb_arm_body *body, bool is_locked);

// Slides a locked body along its last bone, to this far from where it was locked.
void cb_arm_body_thrust(cb_arm_body *body, double thrust_m);

static inline cb_vec3 cb_arm_body_tip(const cb_arm_body *body)
{
    return body->joints[CB_ARM_BONES];
}

// Writes a pose for each joint, with +Z along its bone. `animation` is NULL, or as many poses in
// the arm's own space, where an arm at rest runs from zero along +Z. `weight`, from 0 to 1, is how
// much of its bending is added to the chain's. Under a lock the animation alone shapes the arm.
// The two arrays may be the same.
void cb_arm_body_pose(const cb_arm_body *body, const cb_arm_rig *rig, const cb_pose *animation,
                      double weight, cb_pose *poses);

#endif

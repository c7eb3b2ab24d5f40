// Chains of rigid bones, over the caller's points: the solver that arms and whips share.
#ifndef CB_RUNTIME_MOTION_CHAIN_CHAIN_H
#define CB_RUNTIME_MOTION_CHAIN_CHAIN_H

#include "base/rotation.h"
#include "citybake/chains.h"

// Many chains may share one array of these.
typedef struct cb_bone {
    double length_m;
    double cosine, sine; // Of the most that it may turn from the bone before it.
} cb_bone;

typedef struct cb_chain {
    cb_vec3 *joints; // One more than the bones. Bone i goes from joint i to joint i + 1.
    const cb_bone *bones;
    uint32_t bone_count; // At least one, and below CB_CHAIN_MAX_JOINTS.
} cb_chain;

// The part of a vector that is at right angles to a unit axis.
static inline cb_vec3 cb_across(cb_vec3 v, cb_vec3 axis)
{
    return cb_sub(v, cb_scale(axis, cb_dot(v, axis)));
}

// `bend_degrees` is from 0 to 180, which is no limit.
cb_bone cb_bone_make(double length_m, double bend_degrees);

// Lays a chain from its base outwards. Each bone turns towards where its end was, as far as its
// limit lets it, so lengths and limits are exact. The first limit is measured from the unit
// `base_direction`.
void cb_chain_restore(cb_chain chain, cb_vec3 base_direction);

// Gives a chain its lengths, and bends it as little as puts its last joint back where it was. Slack
// deepens its bow, and a chain that is too short points there. Limits are ignored.
void cb_chain_span(cb_chain chain);

// A pose for every joint, with +Z along its bone. `base` gives the roll, which is carried to the
// tip without twist.
void cb_chain_poses(const cb_vec3 *joints, uint32_t joint_count, cb_quat base, cb_pose *poses);

// Moves animated poses to new places, and turns each as its bone has turned, whichever of its axes
// the bone lies along.
void cb_chain_repose(const cb_vec3 *joints, uint32_t joint_count, cb_pose *poses);

#endif

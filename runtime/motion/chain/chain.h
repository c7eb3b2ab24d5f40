// Chains of rigid bones, over the caller's points: the solver that arms and whips share.
#ifndef CB_RUNTIME_MOTION_CHAIN_CHAIN_H
#define CB_RUNTIME_MOTION_CHAIN_CHAIN_H

#include "base/rotation.h"

// Many chains may share one array of these.
typedef struct cb_bone {
    double length_m;
    double cosine, sine; // Of the most that it may turn from the bone before it.
} cb_bone;

typedef struct cb_chain {
    cb_vec3 *joints; // One more than the bones. Bone i goes from joint i to joint i + 1.
    const cb_bone *bones;
    uint32_t bone_count; // At least one.
} cb_chain;

// Each direction is a unit vector that points from base to tip, or zero to leave that end free.
typedef struct cb_chain_goal {
    cb_vec3 base, base_direction; // The first bone's limit is measured from this direction.
    cb_vec3 tip, tip_direction;   // The last bone tries to lie along this one.
} cb_chain_goal;

// `bend_degrees` is from 0 to 180, which is no limit.
cb_bone cb_bone_make(double length_m, double bend_degrees);

// Moves a chain from the shape that it has towards a goal, and returns how far its tip falls short.
// The base, the lengths and the limits are met exactly after any number of rounds, from one up, so
// one round a tick follows a moving goal. It stops early within `tolerance_m`.
double cb_chain_reach(cb_chain chain, const cb_chain_goal *goal, uint32_t rounds,
                      double tolerance_m);

// Restores every length and limit from the base outwards, as after a blend of two shapes.
void cb_chain_restore(cb_chain chain, cb_vec3 base_direction);

// A pose for every joint, with +Z along its bone. `base` gives the roll, which is carried to the
// tip without twist. It costs about as much as a round, so it is for chains that are drawn.
void cb_chain_poses(const cb_vec3 *joints, uint32_t joint_count, cb_quat base, cb_pose *poses);

#endif

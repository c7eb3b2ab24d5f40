#include "runtime/motion/chain/chain.h"

cb_bone cb_bone_make(double length_m, double bend_degrees)
{
    cb_bone bone = {.length_m = length_m};
    cb_sin_cos_degrees(bend_degrees, &bone.sine, &bone.cosine);
    return bone;
}

// The unit vector nearest to `wanted` within a bone's limit of the unit `axis`.
static inline cb_vec3 within_cone(cb_vec3 wanted, cb_vec3 axis, const cb_bone *limit)
{
    const double along = cb_dot(wanted, axis), length = cb_length(wanted);
    if (along > limit->cosine * length) {
        return cb_scale(wanted, 1 / length);
    }
    const cb_vec3 side = cb_across(wanted, axis);
    const double squared = cb_dot(side, side);
    if (squared < 1e-12 * length * length || squared < 1e-30) {
        return along >= 0 ? axis
                          : cb_add(cb_scale(axis, limit->cosine),
                                   cb_scale(cb_any_perpendicular(axis), limit->sine));
    }
    return cb_add(cb_scale(axis, limit->cosine), cb_scale(side, limit->sine / sqrt(squared)));
}

void cb_chain_restore(cb_chain chain, cb_vec3 base_direction)
{
    cb_vec3 at = chain.joints[0], direction = base_direction;
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        direction = within_cone(cb_sub(chain.joints[i + 1], at), direction, &chain.bones[i]);
        at = cb_add(at, cb_scale(direction, chain.bones[i].length_m));
        chain.joints[i + 1] = at;
    }
}

void cb_chain_poses(const cb_vec3 *joints, uint32_t joint_count, cb_quat base, cb_pose *poses)
{
    cb_quat rotation = base;
    cb_vec3 before = cb_quat_turn(base, (cb_vec3){0, 0, 1});
    for (uint32_t i = 0; i < joint_count; i++) {
        if (i + 1 < joint_count) {
            const cb_vec3 along = cb_unit_or(cb_sub(joints[i + 1], joints[i]), before);
            rotation = cb_quat_compose(cb_quat_between(before, along), rotation);
            before = along;
        }
        poses[i] = cb_pose_at(joints[i], rotation);
    }
}

void cb_chain_repose(const cb_vec3 *joints, uint32_t joint_count, cb_pose *poses)
{
    cb_quat turn = cb_quat_identity();
    for (uint32_t i = 0; i < joint_count; i++) {
        if (i + 1 < joint_count) {
            const cb_vec3 was = cb_sub(poses[i + 1].position, poses[i].position);
            const cb_vec3 from = cb_unit_or(cb_quat_turn(turn, was), (cb_vec3){0, 1, 0});
            const cb_vec3 to = cb_unit_or(cb_sub(joints[i + 1], joints[i]), from);
            turn = cb_quat_compose(cb_quat_between(from, to), turn);
        }
        poses[i] = cb_pose_at(joints[i], cb_quat_compose(turn, cb_pose_rotation(&poses[i])));
    }
}

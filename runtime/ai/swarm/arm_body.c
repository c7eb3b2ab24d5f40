#include "runtime/ai/swarm/arm_body.h"

#include "runtime/motion/turn.h"

static const cb_vec3 ahead = {0, 0, 1};

// The factor that gives `ratio` in this many steps. It is found by halving, since pow does not give
// the same bits everywhere.
static double step_factor(double ratio, int steps)
{
    double low = CB_MIN(ratio, 1), high = CB_MAX(ratio, 1);
    for (int round = 0; round < 60; round++) {
        const double middle = (low + high) / 2;
        double power = 1;
        for (int i = 0; i < steps; i++) {
            power *= middle;
        }
        *(power < ratio ? &low : &high) = middle;
    }
    return low;
}

cb_arm_rig cb_arm_rig_make(double length_m, double base_bend_degrees, double tip_bend_degrees,
                           double blend_s)
{
    cb_arm_rig rig = {.length_m = length_m, .blend_s = blend_s};
    const double factor = step_factor(base_bend_degrees / tip_bend_degrees, CB_ARM_BONES - 2);
    double bend_degrees = tip_bend_degrees;
    rig.bones[0] = cb_bone_make(length_m / CB_ARM_BONES, 0); // It points exactly at its target.
    for (int i = 1; i < CB_ARM_BONES; i++) {
        rig.bones[i] = cb_bone_make(length_m / CB_ARM_BONES, bend_degrees);
        bend_degrees *= factor;
    }
    return rig;
}

static cb_vec3 aim_of(const cb_arm_body *body)
{
    return cb_unit_or(cb_sub(cb_arm_body_tip(body), body->joints[CB_ARM_BONES - 1]), ahead);
}

// The chain is laid from the tip, which is what the player sees, and each bone turns towards the
// base as far as its limit lets it. One pass is exact, so the shape owes nothing to the frame rate.
static void lay(cb_arm_body *body, const cb_arm_rig *rig)
{
    const cb_arm_place *place = &body->place;
    const cb_vec3 back = cb_unit_or(cb_sub(place->tip, place->look), body->trail);
    const cb_vec3 base = cb_add(place->tip, cb_scale(body->trail, rig->length_m));
    cb_vec3 from_tip[CB_ARM_JOINTS];
    from_tip[0] = place->tip;
    for (int i = 1; i < CB_ARM_JOINTS; i++) {
        from_tip[i] = base;
    }
    cb_chain_restore((cb_chain){from_tip, rig->bones, CB_ARM_BONES}, back);
    for (int i = 0; i < CB_ARM_JOINTS; i++) {
        body->joints[i] = from_tip[CB_ARM_BONES - i];
    }
}

void cb_arm_body_reset(cb_arm_body *body, const cb_arm_rig *rig, const cb_arm_place *place)
{
    *body =
        (cb_arm_body){.place = *place, .trail = cb_unit_or(cb_sub(place->base, place->tip), ahead)};
    lay(body, rig);
}

void cb_arm_body_step(cb_arm_body *body, const cb_arm_rig *rig, const cb_arm_place *place,
                      double dt_s)
{
    if (dt_s <= 0) {
        return;
    }
    const double before = body->lock_weight;
    body->lock_weight =
        cb_approach(before, body->is_locked, dt_s < rig->blend_s ? dt_s / rig->blend_s : 1);
    if (body->is_locked) {
        return;
    }
    const double held = before > 0 ? body->lock_weight / before : 0;
    body->place = (cb_arm_place){cb_lerp(place->base, body->place.base, held),
                                 cb_lerp(place->tip, body->place.tip, held),
                                 cb_lerp(place->look, body->place.look, held)};
    const cb_vec3 wanted = cb_unit_or(cb_sub(body->place.base, body->place.tip), body->trail);
    body->trail = cb_unit_or(cb_lerp(body->trail, wanted, dt_s / (dt_s + rig->blend_s)), wanted);
    lay(body, rig);
}

void cb_arm_body_lock(cb_arm_body *body, bool is_locked)
{
    body->thrust_m = is_locked && body->is_locked ? body->thrust_m : 0;
    body->is_locked = is_locked;
}

void cb_arm_body_thrust(cb_arm_body *body, double thrust_m)
{
    if (!body->is_locked) {
        return;
    }
    const cb_vec3 shift = cb_scale(aim_of(body), thrust_m - body->thrust_m);
    for (int i = 0; i < CB_ARM_JOINTS; i++) {
        body->joints[i] = cb_add(body->joints[i], shift);
    }
    body->place = (cb_arm_place){cb_add(body->place.base, shift), cb_add(body->place.tip, shift),
                                 cb_add(body->place.look, shift)};
    body->thrust_m = thrust_m;
}

// The turn of each animated joint, with +Z along its bone, and `share` of the way from no turn.
// These are short passes of their own, so that the processor overlaps the joints' square roots.
static void read_turns(const cb_pose *animation, double share, cb_quat *turns)
{
    for (int i = 0; i < CB_ARM_JOINTS; i++) {
        turns[i] = cb_pose_rotation(&animation[i]);
    }
    cb_vec3 faces[CB_ARM_BONES], bones[CB_ARM_BONES];
    for (int i = 0; i < CB_ARM_BONES; i++) {
        faces[i] = cb_quat_turn(turns[i], ahead);
        bones[i] = cb_unit_or(cb_sub(animation[i + 1].position, animation[i].position), faces[i]);
    }
    for (int i = 0; i < CB_ARM_BONES; i++) {
        turns[i] = cb_quat_compose(cb_quat_between(faces[i], bones[i]), turns[i]);
    }
    for (int i = 0; i < CB_ARM_JOINTS; i++) {
        turns[i] = cb_quat_blend(cb_quat_identity(), turns[i], share);
    }
}

// Directions are blended, and never positions, so no weight changes a bone's length.
void cb_arm_body_pose(const cb_arm_body *body, const cb_arm_rig *rig, const cb_pose *animation,
                      double weight, cb_pose *poses)
{
    const cb_vec3 root = cb_sub(body->joints[1], body->joints[0]), up = {0, 1, 0};
    cb_pose chain[CB_ARM_JOINTS];
    cb_chain_poses(body->joints, CB_ARM_JOINTS, cb_quat_looking(root, up),
                   animation ? chain : poses);
    if (!animation) {
        return;
    }
    const double lock = body->lock_weight, share = weight + (1 - weight) * lock;
    const cb_quat aimed = cb_pose_rotation(&chain[CB_ARM_BONES]);
    cb_quat played[CB_ARM_JOINTS];
    read_turns(animation, share, played);
    const cb_vec3 straight = cb_sub(cb_arm_body_tip(body), cb_scale(aim_of(body), rig->length_m));
    cb_vec3 at = cb_add(cb_lerp(body->joints[0], straight, lock),
                        cb_quat_turn(aimed, cb_scale(animation[0].position, share)));
    for (int i = 0; i < CB_ARM_JOINTS; i++) {
        const double *q = chain[i].rotation;
        const cb_quat own = {q[0], q[1], q[2], q[3]};
        const cb_quat frame = lock > 0 ? cb_quat_blend(own, aimed, lock) : own;
        const cb_quat turn = cb_quat_compose(frame, played[i]);
        poses[i] = cb_pose_at(at, turn);
        at = cb_add(at, cb_scale(cb_quat_turn(turn, ahead), rig->length_m / CB_ARM_BONES));
    }
}

// A whip between frames: which joints are simulated, and the fixed steps that a frame is cut into.
#include "base/def.h"
#include "base/memory.h"
#include "runtime/motion/chain/chain.h"
#include "runtime/motion/chain/rope.h"
#include "runtime/motion/chain/settings.h"
#include "runtime/points.h"

#include <string.h>

enum { MOST_ITERATIONS = 8 };

struct cb_whip {
    cb_whip_def def;
    cb_allocator allocator;
    double simulated, wanted, speed_per_s;
    bool has_shape;
    double behind_s;      // How long before the last update the last step was.
    cb_pose updated_host; // At the last update.
    double height_m;      // Of the host above the ground then, or NaN if there was none.
    cb_pose stepped_host; // At the last step.
    cb_vec3 *animated;    // At the last update, in the host's space.
    cb_vec3 *points, *velocities;
    cb_vec3 memory[];
};

// One update.
typedef struct frame {
    cb_whip_input input;
    double height_m;                       // Of the host above the ground.
    cb_vec3 animated[CB_CHAIN_MAX_JOINTS]; // In the host's space.
    double lengths_m[CB_CHAIN_MAX_JOINTS];
} frame;

static cb_status read_def(cb_whip_def *d, const cb_whip_def *theirs, cb_error *error)
{
    CB_TRY(cb_def_read(d, sizeof *d, theirs, "cb_whip_def", error));
    if (d->joint_count < 2 || d->joint_count > CB_CHAIN_MAX_JOINTS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "joint_count is %u, not from 2 to %d",
                       d->joint_count, CB_CHAIN_MAX_JOINTS);
    }
    CB_TRY_SETTING(d, gravity_m_s2, 9.81, 1000, error);
    CB_TRY_SETTING(d, stiffness, 1, 1, error);
    CB_TRY_SETTING(d, curvature, 0.5, 1, error);
    CB_TRY_SETTING(d, drag_per_s, 2, 1000, error);
    CB_TRY_SETTING(d, trail, 0, 1, error);
    CB_TRY_SETTING(d, radius_m, 0, 100, error);
    CB_TRY_SETTING(d, near_m, 5, 1e9, error);
    CB_TRY_SETTING(d, far_m, 8 * d->near_m, 1e9, error);
    if (d->far_m <= d->near_m) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "far_m is %g, not beyond near_m", d->far_m);
    }
    return CB_OK;
}

cb_status cb_whip_create(const cb_whip_def *def, cb_whip **whip, cb_error *error)
{
    if (!whip) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a whip needs somewhere to be put");
    }
    *whip = NULL;
    cb_whip_def d;
    cb_allocator allocator;
    CB_TRY(read_def(&d, def, error));
    CB_TRY(cb_read_allocator(&allocator, d.allocator, error));
    const size_t count = d.joint_count;
    cb_whip *w = cb_allocate(&allocator, 1, sizeof *w + 3 * count * sizeof(cb_vec3));
    if (!w) {
        return CB_FAIL_MEMORY(error);
    }
    w->def = d;
    w->allocator = allocator;
    w->simulated = w->wanted = 1;
    w->animated = w->memory;
    w->points = w->memory + count;
    w->velocities = w->memory + 2 * count;
    *whip = w;
    return CB_OK;
}

void cb_whip_destroy(cb_whip *whip)
{
    if (whip) {
        const cb_allocator allocator = whip->allocator;
        cb_release(&allocator, whip);
    }
}

cb_status cb_whip_blend(cb_whip *whip, double simulated, double speed_per_s)
{
    if (!whip || !(simulated >= 0 && simulated <= 1) || !(speed_per_s > 0)) {
        return CB_ERR_ARGUMENT;
    }
    whip->wanted = simulated;
    whip->speed_per_s = isinf(speed_per_s) ? 0 : speed_per_s;
    whip->simulated = isinf(speed_per_s) ? simulated : whip->simulated;
    return CB_OK;
}

void cb_whip_reset(cb_whip *whip)
{
    if (whip) {
        whip->has_shape = false;
    }
}

static cb_status read_frame(frame *f, const cb_whip_input *input, const cb_pose *joints,
                            uint32_t count, cb_error *error)
{
    cb_whip_input *in = &f->input;
    CB_TRY(cb_def_read(in, sizeof *in, input, "cb_whip_input", error));
    CB_TRY_SETTING(in, dt_s, 0, 1, error);
    CB_TRY_SETTING(in, capsule_radius_m, 0, 1e4, error);
    CB_TRY_SETTING(in, capsule_height_m, 0, 1e4, error);
    CB_TRY_SETTING(in, camera_distance_m, 0, INFINITY, error);
    if (!cb_pose_is_sane(&in->host) || !cb_point_is_sane(in->ground_point) ||
        !cb_point_is_sane(in->ground_normal)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the host or the ground is NaN or too far");
    }
    CB_TRY(cb_check_joints(joints, count, error));
    in->ground_normal = cb_unit_or(in->ground_normal, (cb_vec3){0, 0, 0});
    f->height_m = cb_dot(cb_sub(in->host.position, in->ground_point), in->ground_normal);
    const cb_quat to_host = cb_quat_inverse(cb_pose_rotation(&in->host));
    for (uint32_t i = 0; i < count; i++) {
        f->animated[i] = cb_quat_turn(to_host, cb_sub(joints[i].position, in->host.position));
        f->lengths_m[i] =
            cb_distance(joints[i].position, joints[CB_MIN(i + 1, count - 1)].position);
    }
    return CB_OK;
}

static void take_shape(cb_whip *w, const frame *f, const cb_pose *joints)
{
    for (uint32_t i = 0; i < w->def.joint_count; i++) {
        w->animated[i] = f->animated[i];
        w->points[i] = joints[i].position;
        w->velocities[i] = (cb_vec3){0, 0, 0};
    }
    w->updated_host = w->stepped_host = f->input.host;
    w->behind_s = 0;
    w->height_m = NAN;
    w->has_shape = true;
}

// The capsule's axis goes down to the feet. A round foot would wedge the whip against the ground.
static cb_rope_bounds bounds_at(const cb_whip *w, const frame *f, const cb_pose *host, double share)
{
    const cb_whip_input *in = &f->input;
    const cb_vec3 normal = in->ground_normal;
    const double height_m = w->height_m + (f->height_m - w->height_m) * share;
    return (cb_rope_bounds){
        .feet = host->position,
        .up = cb_quat_turn(cb_pose_rotation(host), (cb_vec3){0, 1, 0}),
        .axis_m = CB_MAX(in->capsule_height_m - in->capsule_radius_m, 0),
        .radius_m = in->capsule_radius_m > 0 ? in->capsule_radius_m + w->def.radius_m : 0,
        .ground = cb_add(host->position, cb_scale(normal, w->def.radius_m - height_m)),
        .normal = normal};
}

static uint32_t iterations_at(const cb_whip_def *def, double distance_m)
{
    const double nearness = (def->far_m - distance_m) / (def->far_m - def->near_m);
    return 1 + (uint32_t)((MOST_ITERATIONS - 1) * CB_CLAMP(nearness, 0, 1) + 0.5);
}

static double simulated_after(const cb_whip *w, double time_s)
{
    const double most = w->speed_per_s * time_s;
    return CB_CLAMP(w->wanted, w->simulated - most, w->simulated + most);
}

// The last joint that the animation holds.
static uint32_t held_after(const cb_whip *w, double time_s)
{
    return (uint32_t)((1 - simulated_after(w, time_s)) * (w->def.joint_count - 1) + 0.5);
}

// Applies the host's motion since the last step to a copy of the rope, or to the rope itself.
static void carry(const cb_whip *w, const cb_pose *host, const cb_rope *rope, uint32_t held)
{
    const cb_pose to = cb_pose_blend(host, &w->stepped_host, w->def.trail);
    const cb_quat turn =
        cb_quat_compose(cb_pose_rotation(&to), cb_quat_inverse(cb_pose_rotation(&w->stepped_host)));
    for (uint32_t i = 0; i < rope->count; i++) {
        const cb_vec3 offset = cb_sub(w->points[held + i], w->stepped_host.position);
        rope->points[i] = cb_add(to.position, cb_quat_turn(turn, offset));
        rope->velocities[i] = cb_quat_turn(turn, w->velocities[held + i]);
    }
}

static cb_rope part_from(cb_rope whole, uint32_t held)
{
    return (cb_rope){whole.points + held, whole.velocities + held, whole.lengths_m + held,
                     whole.count - held, whole.direction};
}

// Takes the step that ends `time_s` into the frame.
static void step(cb_whip *w, const frame *f, double time_s)
{
    const double share = time_s / f->input.dt_s;
    const cb_pose host = cb_pose_blend(&w->updated_host, &f->input.host, share);
    const cb_quat turn = cb_pose_rotation(&host);
    const uint32_t held = held_after(w, time_s), count = w->def.joint_count;
    cb_rope rope = {w->points, w->velocities, f->lengths_m, count, {0, -1, 0}};
    carry(w, &host, &rope, 0);
    w->stepped_host = host;

    // Animated joints keep a velocity too, with which they fly on when they are let go.
    for (uint32_t i = 0; i <= CB_MIN(held + 1, count - 1); i++) {
        const cb_vec3 local = cb_lerp(w->animated[i], f->animated[i], share);
        const cb_vec3 at = cb_add(host.position, cb_quat_turn(turn, local));
        if (i > held) {
            rope.direction = cb_unit_or(cb_sub(at, w->points[held]), rope.direction);
        } else {
            w->velocities[i] = cb_scale(cb_sub(at, w->points[i]), 1 / CB_ROPE_STEP_S);
            w->points[i] = at;
        }
    }
    rope = part_from(rope, held);
    const cb_rope_bounds bounds = bounds_at(w, f, &host, share);
    cb_rope_step(&rope, &w->def, &bounds, iterations_at(&w->def, f->input.camera_distance_m));
}

// The last step is a little in the past, so what is shown is carried on from there to now.
static void show(const cb_whip *w, const frame *f, cb_pose *joints)
{
    const uint32_t held = held_after(w, 0), count = w->def.joint_count - held;
    if (count < 2) {
        return;
    }
    cb_vec3 points[CB_CHAIN_MAX_JOINTS], velocities[CB_CHAIN_MAX_JOINTS];
    const cb_vec3 root = joints[held].position;
    const cb_vec3 along = cb_unit_or(cb_sub(joints[held + 1].position, root), (cb_vec3){0, -1, 0});
    const cb_rope rope = {points, velocities, f->lengths_m + held, count, along};
    carry(w, &f->input.host, &rope, held);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = i > 0 ? cb_add(points[i], cb_scale(velocities[i], w->behind_s)) : root;
    }
    const cb_rope_bounds bounds = bounds_at(w, f, &f->input.host, 1);
    cb_rope_tighten(&rope, &bounds);
    cb_chain_repose(points, count, joints + held);
}

cb_status cb_whip_update(cb_whip *whip, const cb_whip_input *input, cb_pose *joints,
                         cb_error *error)
{
    if (!whip || !input || !joints) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the whip, its input or its joints are NULL");
    }
    frame f;
    CB_TRY(read_frame(&f, input, joints, whip->def.joint_count, error));
    if (!whip->has_shape) {
        take_shape(whip, &f, joints);
    }
    whip->height_m = isnan(whip->height_m) ? f.height_m : whip->height_m;
    double stepped_s = -whip->behind_s;
    while (f.input.dt_s > 0 && stepped_s + CB_ROPE_STEP_S <= f.input.dt_s + 1e-9) {
        stepped_s += CB_ROPE_STEP_S;
        step(whip, &f, CB_CLAMP(stepped_s, 0, f.input.dt_s));
    }
    whip->behind_s = f.input.dt_s - stepped_s;
    whip->simulated = simulated_after(whip, f.input.dt_s);
    whip->updated_host = f.input.host;
    memcpy(whip->animated, f.animated, whip->def.joint_count * sizeof *f.animated);
    show(whip, &f, joints);
    whip->height_m = cb_length(f.input.ground_normal) > 0 ? f.height_m : NAN;
    return CB_OK;
}

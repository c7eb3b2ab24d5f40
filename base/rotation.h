// Unit quaternions, and poses made of them. Only arithmetic and square roots are used, so every
// platform gives the same bits.
#ifndef CB_BASE_ROTATION_H
#define CB_BASE_ROTATION_H

#include "base/maths.h"
#include "citybake/pose.h"

typedef struct cb_quat {
    double x, y, z, w;
} cb_quat;

// `v` at unit length, or `fallback` if it is too short to have a direction.
static inline cb_vec3 cb_unit_or(cb_vec3 v, cb_vec3 fallback)
{
    const double squared = cb_dot(v, v);
    return squared > 1e-24 ? cb_scale(v, 1 / sqrt(squared)) : fallback;
}

// A unit vector at right angles to a unit vector. It is level, unless that one is nearly upright.
static inline cb_vec3 cb_any_perpendicular(cb_vec3 v)
{
    const cb_vec3 side = fabs(v.y) < 0.99 ? (cb_vec3){v.z, 0, -v.x} : (cb_vec3){v.y, -v.x, 0};
    return cb_normalise(side);
}

static inline cb_quat cb_quat_identity(void)
{
    return (cb_quat){0, 0, 0, 1};
}

static inline cb_quat cb_quat_inverse(cb_quat q)
{
    return (cb_quat){-q.x, -q.y, -q.z, q.w};
}

// Applies `inner` first.
static inline cb_quat cb_quat_compose(cb_quat outer, cb_quat inner)
{
    const cb_quat a = outer, b = inner;
    return (cb_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline cb_vec3 cb_quat_turn(cb_quat q, cb_vec3 v)
{
    const cb_vec3 axis = {q.x, q.y, q.z}, twice = cb_scale(cb_cross(axis, v), 2);
    return cb_add(cb_add(v, cb_scale(twice, q.w)), cb_cross(axis, twice));
}

// At unit length. Zero gives no turn.
static inline cb_quat cb_quat_unit(cb_quat q)
{
    const double squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (!(squared > 1e-300)) {
        return cb_quat_identity();
    }
    const double factor = 1 / sqrt(squared);
    return (cb_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

// Counter-clockwise, seen from the tip of the unit `axis`.
cb_quat cb_quat_about(cb_vec3 axis, double degrees);

// The least turn that takes one unit vector to another. Level vectors are turned about +Y.
static inline cb_quat cb_quat_between(cb_vec3 from, cb_vec3 to)
{
    // By way of the halfway vector, which keeps its precision when the two are nearly opposite.
    const cb_vec3 half = cb_add(from, to);
    const double squared = cb_dot(half, half);
    if (squared < 1e-16) {
        const cb_vec3 axis = cb_cross(from, cb_any_perpendicular(from));
        return (cb_quat){axis.x, axis.y, axis.z, 0};
    }
    const cb_vec3 axis = cb_cross(from, half);
    return cb_quat_unit((cb_quat){axis.x, axis.y, axis.z, squared / 2});
}

// Takes +Z to `forward`, with +Y as near to `up` as it can be. Both are of any length.
cb_quat cb_quat_looking(cb_vec3 forward, cb_vec3 up);

// From `a` at 0 to `b` at 1, the short way round. Its pace is even, to 0.01 degrees.
cb_quat cb_quat_blend(cb_quat a, cb_quat b, double share);

static inline cb_pose cb_pose_at(cb_vec3 position, cb_quat q)
{
    return (cb_pose){position, {q.x, q.y, q.z, q.w}};
}

// The functions below take a pose as a game may give it, with a rotation of any length.
static inline cb_quat cb_pose_rotation(const cb_pose *pose)
{
    const double *q = pose->rotation;
    return cb_quat_unit((cb_quat){q[0], q[1], q[2], q[3]});
}

// False for NaN, and for any number beyond 1e9.
bool cb_pose_is_sane(const cb_pose *pose);

// `inner`, which is given in the space of `outer`, in the space that `outer` is given in.
cb_pose cb_pose_compose(const cb_pose *outer, const cb_pose *inner);

cb_pose cb_pose_inverse(const cb_pose *pose);

cb_pose cb_pose_blend(const cb_pose *a, const cb_pose *b, double share);

#endif

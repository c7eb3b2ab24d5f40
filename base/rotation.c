#include "base/rotation.h"

static double dot(cb_quat a, cb_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

cb_quat cb_quat_about(cb_vec3 axis, double degrees)
{
    double sine, cosine;
    cb_sin_cos_degrees(degrees / 2, &sine, &cosine);
    return (cb_quat){axis.x * sine, axis.y * sine, axis.z * sine, cosine};
}

cb_quat cb_quat_looking(cb_vec3 forward, cb_vec3 up)
{
    const cb_vec3 z = cb_unit_or(forward, (cb_vec3){0, 0, 1});
    const cb_vec3 x = cb_unit_or(cb_cross(up, z), cb_any_perpendicular(z)), y = cb_cross(z, x);

    // Each of these is the answer times one of its own parts. The longest is the most exact.
    const cb_quat by_x = {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    const cb_quat by_y = {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    const cb_quat by_z = {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    const cb_quat by_w = {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    return cb_quat_unit(by_w.w >= 1 ? by_w : by_x.x >= 1 ? by_x : by_y.y >= 1 ? by_y : by_z);
}

static cb_quat mix(cb_quat a, cb_quat b, double share)
{
    const double rest = 1 - share;
    return cb_quat_unit((cb_quat){a.x * rest + b.x * share, a.y * rest + b.y * share,
                                  a.z * rest + b.z * share, a.w * rest + b.w * share});
}

cb_quat cb_quat_blend(cb_quat a, cb_quat b, double share)
{
    b = dot(a, b) < 0 ? (cb_quat){-b.x, -b.y, -b.z, -b.w} : b;

    // A straight mix is exact halfway, and even enough over a small turn.
    for (int halvings = 0; halvings < 4 && dot(a, b) < 0.995; halvings++) {
        const cb_quat middle = mix(a, b, 0.5);
        *(share < 0.5 ? &b : &a) = middle;
        share = share < 0.5 ? 2 * share : 2 * share - 1;
    }
    return mix(a, b, share);
}

bool cb_pose_is_sane(const cb_pose *pose)
{
    const cb_vec3 p = pose->position;
    bool sane = fabs(p.x) <= 1e9 && fabs(p.y) <= 1e9 && fabs(p.z) <= 1e9;
    for (int i = 0; i < 4; i++) {
        sane = sane && fabs(pose->rotation[i]) <= 1e9;
    }
    return sane;
}

cb_pose cb_pose_compose(const cb_pose *outer, const cb_pose *inner)
{
    const cb_quat q = cb_pose_rotation(outer);
    return cb_pose_at(cb_add(outer->position, cb_quat_turn(q, inner->position)),
                      cb_quat_compose(q, cb_pose_rotation(inner)));
}

cb_pose cb_pose_inverse(const cb_pose *pose)
{
    const cb_quat back = cb_quat_inverse(cb_pose_rotation(pose));
    return cb_pose_at(cb_quat_turn(back, cb_scale(pose->position, -1)), back);
}

cb_pose cb_pose_blend(const cb_pose *a, const cb_pose *b, double share)
{
    return cb_pose_at(cb_lerp(a->position, b->position, share),
                      cb_quat_blend(cb_pose_rotation(a), cb_pose_rotation(b), share));
}

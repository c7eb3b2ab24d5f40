#include "runtime/life/markup/shape.h"

#include "base/maths.h"

// The best so far. Points are measured from the eye.
typedef struct aim {
    cb_vec3 axis, point;
    double radius_m, cosine;
} aim;

static double share_along(cb_vec3 offset, cb_vec3 side)
{
    const double square = cb_dot(side, side);
    return square > 0 ? cb_dot(offset, side) / square : 0;
}

// A wall's sides are at right angles, so each is clamped by itself.
cb_vec3 cb_mark_nearest_point(const cb_mark *mark, cb_vec3 to)
{
    const cb_vec3 offset = cb_sub(to, mark->a), along = cb_sub(mark->b, mark->a);
    const double s = share_along(offset, along), t = share_along(offset, mark->rise);
    return cb_add(mark->a, cb_add(cb_scale(along, CB_CLAMP(s, 0, 1)),
                                  cb_scale(mark->rise, CB_CLAMP(t, 0, 1))));
}

static void try_point(aim *self, cb_vec3 point)
{
    const double length = cb_length(point);
    const double cosine = length > 0 ? cb_dot(point, self->axis) / length : 1;
    if (cosine > self->cosine) {
        self->cosine = cosine;
        self->point = point;
    }
}

// The angle has one turning point along a line, so the least is there or at an end.
static void try_segment(aim *self, cb_vec3 p, cb_vec3 v)
{
    const double vv = cb_dot(v, v), pv = cb_dot(p, v), pp = cb_dot(p, p);
    const double spread = pv * pv - vv * (pp - self->radius_m * self->radius_m);
    if (vv == 0 || spread < 0) {
        return;
    }
    const double first = CB_MAX((-pv - sqrt(spread)) / vv, 0);
    const double last = CB_MIN((-pv + sqrt(spread)) / vv, 1);
    if (first > last) {
        return;
    }
    try_point(self, cb_add(p, cb_scale(v, first)));
    try_point(self, cb_add(p, cb_scale(v, last)));
    const double dp = cb_dot(self->axis, p), dv = cb_dot(self->axis, v);
    const double divisor = dv * pv - dp * vv;
    const double turn = divisor != 0 ? (dp * pv - dv * pp) / divisor : first;
    if (turn > first && turn < last) {
        try_point(self, cb_add(p, cb_scale(v, turn)));
    }
}

// Within a wall, the best is where the axis meets it, or else on the rim that the sphere cuts.
static void try_face(aim *self, cb_vec3 corner, cb_vec3 along, cb_vec3 rise)
{
    const cb_vec3 normal = cb_cross(along, rise);
    const cb_vec3 foot = cb_scale(normal, share_along(corner, normal));
    const cb_vec3 across = cb_sub(self->axis, cb_scale(normal, share_along(self->axis, normal)));
    const double depth_squared = cb_dot(foot, foot), closing = cb_dot(self->axis, foot);
    const double rim_squared = self->radius_m * self->radius_m - depth_squared;
    cb_vec3 point;
    if (closing > 0 && depth_squared <= closing * self->radius_m) {
        point = cb_scale(self->axis, depth_squared / closing);
    } else if (rim_squared > 0 && cb_length(across) > 0) {
        point = cb_add(foot, cb_scale(across, sqrt(rim_squared) / cb_length(across)));
    } else {
        return;
    }
    const cb_vec3 offset = cb_sub(point, corner);
    const double s = share_along(offset, along), t = share_along(offset, rise);
    if (s > 0 && s < 1 && t > 0 && t < 1) {
        try_point(self, point);
    }
}

double cb_mark_aim(const cb_mark *mark, cb_vec3 from, cb_vec3 axis, double radius_m, cb_vec3 *point)
{
    aim self = {.axis = axis, .radius_m = radius_m, .cosine = -INFINITY};
    const cb_vec3 a = cb_sub(mark->a, from), along = cb_sub(mark->b, mark->a);
    try_point(&self, cb_sub(mark->point, from));
    try_segment(&self, a, along);
    if (mark->kind == CB_MARK_WALL) {
        try_segment(&self, cb_add(a, mark->rise), along);
        try_segment(&self, a, mark->rise);
        try_segment(&self, cb_add(a, along), mark->rise);
        try_face(&self, a, along, mark->rise);
    }
    *point = cb_add(from, self.point);
    return CB_MIN(self.cosine, 1);
}

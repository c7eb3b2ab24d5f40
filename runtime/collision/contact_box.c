// A box and a triangle overlap while their shadows do on all of 13 axes, so a moving box meets the
// triangle when the last of those shadows do. All of it is worked in the box's own frame.
#include "runtime/collision/contact.h"

#include "citybake/collision.h"

#include <string.h>

#define SKIN CB_COLLISION_SKIN_M

enum { AXIS_COUNT = 13, MAX_CLIPPED = 16 };

// The box's core is the box less its skin. The core decides whether and how the triangle is met,
// and the whole box decides when.
typedef struct sweep {
    cb_vec3 corners[3], direction, half, core;
    double enter, core_enter, core_leave;
    cb_vec3 normal;
} sweep;

typedef struct shadow {
    double low, high;
} shadow;

static cb_vec3 to_box(const cb_cast *cast, cb_vec3 v)
{
    return (cb_vec3){cb_dot(v, cast->axes[0]), cb_dot(v, cast->axes[1]), cb_dot(v, cast->axes[2])};
}

static cb_vec3 from_box(const cb_cast *cast, cb_vec3 v)
{
    const cb_transform frame = {cast->axes[0], cast->axes[1], cast->axes[2], {0, 0, 0}};
    return cb_transform_vector(&frame, v);
}

static inline double reach_along(cb_vec3 half, cb_vec3 axis)
{
    return half.x * fabs(axis.x) + half.y * fabs(axis.y) + half.z * fabs(axis.z);
}

static inline shadow shadow_of(const cb_vec3 corners[3], cb_vec3 axis)
{
    const double a = cb_dot(corners[0], axis), b = cb_dot(corners[1], axis);
    const double c = cb_dot(corners[2], axis), low = CB_MIN(a, b), high = CB_MAX(a, b);
    return (shadow){CB_MIN(low, c), CB_MAX(high, c)};
}

// Returns false once the core is known to miss.
static inline bool narrow(sweep *self, cb_vec3 axis)
{
    const shadow cast = shadow_of(self->corners, axis);
    const double core = reach_along(self->core, axis), rate = cb_dot(self->direction, axis);
    if (rate == 0) {
        return cast.low <= core && cast.high >= -core;
    }
    const double inverse = 1 / fabs(rate);
    const double front = rate > 0 ? cast.low : -cast.high, back = rate > 0 ? cast.high : -cast.low;
    const double enter = (front - reach_along(self->half, axis)) * inverse;
    const double core_enter = (front - core) * inverse, core_leave = (back + core) * inverse;
    if (core_enter > self->core_enter) {
        self->core_enter = core_enter;
        self->normal = cb_scale(axis, rate > 0 ? -1 : 1);
    }
    self->enter = CB_MAX(self->enter, enter);
    self->core_leave = CB_MIN(self->core_leave, core_leave);
    return self->core_leave >= 0 && self->core_enter <= self->core_leave;
}

// Lists the axes that are not the box's own. An edge that lies along one of those gives zero, which
// parts nothing, in place of a direction that is only rounding.
static void list_axes(const cb_vec3 corners[3], cb_vec3 *axes)
{
    *axes++ = cb_triangle_normal(corners[0], corners[1], corners[2]);
    for (int i = 0; i < 3; i++) {
        cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i]);
        const double noise = 1e-12 * (fabs(edge.x) + fabs(edge.y) + fabs(edge.z));
        edge = (cb_vec3){fabs(edge.x) > noise ? edge.x : 0, fabs(edge.y) > noise ? edge.y : 0,
                         fabs(edge.z) > noise ? edge.z : 0};
        *axes++ = (cb_vec3){0, -edge.z, edge.y};
        *axes++ = (cb_vec3){edge.z, 0, -edge.x};
        *axes++ = (cb_vec3){-edge.y, edge.x, 0};
    }
}

// The shortest move that parts a box from a triangle that it overlaps. It gives up at one that is
// no deeper than `rival`.
static cb_contact find_way_out(const sweep *self, const cb_vec3 axes[AXIS_COUNT],
                               const cb_contact *rival)
{
    cb_contact way = {.distance_m = -INFINITY};
    for (int i = 0; i < AXIS_COUNT && way.distance_m < rival->distance_m; i++) {
        const shadow cast = shadow_of(self->corners, axes[i]);
        const double reach = reach_along(self->half, axes[i]), length = cb_length(axes[i]);
        const double forward = cast.high + reach, backward = reach - cast.low;
        if (length > 0 && -CB_MIN(forward, backward) / length > way.distance_m) {
            way = (cb_contact){-CB_MIN(forward, backward) / length,
                               cb_scale(axes[i], forward <= backward ? 1 : -1)};
        }
    }
    return way;
}

bool cb_contact_box(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact)
{
    const cb_vec3 half = cast->half_size_m;
    sweep self = {
        .corners = {to_box(cast, corners[0]), to_box(cast, corners[1]), to_box(cast, corners[2])},
        .direction = to_box(cast, cast->direction),
        .half = half,
        .core = {CB_MAX(half.x - SKIN, 0), CB_MAX(half.y - SKIN, 0), CB_MAX(half.z - SKIN, 0)},
        .core_enter = -INFINITY,
        .core_leave = cast->length_m};
    const double limit_m = CB_MAX(contact->distance_m, 0);
    if (!narrow(&self, (cb_vec3){0, 1, 0}) || !narrow(&self, (cb_vec3){1, 0, 0}) ||
        !narrow(&self, (cb_vec3){0, 0, 1}) || self.enter > limit_m) {
        return false;
    }
    cb_vec3 axes[AXIS_COUNT] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    list_axes(self.corners, axes + 3);
    for (int i = 3; i < AXIS_COUNT; i++) {
        if (!narrow(&self, axes[i]) || self.enter > limit_m) {
            return false;
        }
    }
    const cb_contact found = self.core_enter < 0 ? find_way_out(&self, axes, contact)
                                                 : (cb_contact){self.enter, self.normal};
    if (!(found.distance_m < contact->distance_m)) {
        return false;
    }
    *contact = (cb_contact){found.distance_m, from_box(cast, found.normal)};
    return true;
}

// Keeps the part of a polygon that lies no further along the axis than `limit`.
static int clip(cb_vec3 polygon[MAX_CLIPPED], int count, cb_vec3 axis, double limit)
{
    cb_vec3 kept[MAX_CLIPPED] = {{0, 0, 0}};
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MAX_CLIPPED; i++) {
        const cb_vec3 a = polygon[i], b = polygon[(i + 1) % count];
        const double over_a = cb_dot(a, axis) - limit, over_b = cb_dot(b, axis) - limit;
        if (over_a <= 0) {
            kept[kept_count++] = a;
        }
        if ((over_a <= 0) != (over_b <= 0)) {
            kept[kept_count++] = cb_lerp(a, b, over_a / (over_a - over_b));
        }
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

cb_vec3 cb_contact_box_point(const cb_cast *cast, const cb_vec3 corners[3], cb_vec3 centre)
{
    const double half[3] = {cast->half_size_m.x, cast->half_size_m.y, cast->half_size_m.z};
    cb_vec3 polygon[MAX_CLIPPED] = {corners[0], corners[1], corners[2]};
    int count = 3;
    for (int side = 0; side < 6; side++) {
        const cb_vec3 axis = cb_scale(cast->axes[side / 2], side % 2 ? 1 : -1);
        count = clip(polygon, count, axis, cb_dot(centre, axis) + half[side / 2] + SKIN);
    }
    cb_vec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        sum = cb_add(sum, polygon[i]);
    }
    return count > 0 ? cb_scale(sum, 1.0 / count) : cb_triangle_nearest(corners, centre);
}

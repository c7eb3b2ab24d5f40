#include "runtime/behaviour/moment.h"

#include "base/def.h"
#include "base/maths.h"
#include "base/status.h"

static const double farthest_m = 1e9;

static bool is_usable(cb_vec3 v)
{
    return fabs(v.x) <= farthest_m && fabs(v.y) <= farthest_m && fabs(v.z) <= farthest_m;
}

static cb_status check(const cb_tick *t, cb_error *error)
{
    if (!(t->dt_s >= 0 && t->dt_s <= 1)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_tick: dt_s is %g, not from 0 to 1", t->dt_s);
    }
    if (!is_usable(t->player.position) || !is_usable(t->player.velocity) ||
        !is_usable(t->player.facing)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_tick: the player is NaN or beyond 1e9");
    }
    if (!is_usable(t->eye) || !is_usable(t->forward) || !is_usable(t->up)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_tick: the camera is NaN or beyond 1e9");
    }
    if (!(t->fov_y_degrees >= 0 && t->fov_y_degrees < 180)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_tick: fov_y_degrees is %g, not from 0 to 180",
                       t->fov_y_degrees);
    }
    if (!(t->aspect >= 0 && t->aspect <= 1000)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_tick: aspect is %g, not from 0 to 1,000",
                       t->aspect);
    }
    return CB_OK;
}

// The first of the game's up, +Y and -Z that does not lie along the line of sight gives the roll.
static cb_vec3 right_of(cb_vec3 forward, cb_vec3 up)
{
    const cb_vec3 ups[] = {up, {0, 1, 0}};
    for (int i = 0; i < 2; i++) {
        const cb_vec3 right = cb_cross(forward, ups[i]);
        if (cb_length(right) > 1e-6 * cb_length(ups[i])) {
            return cb_normalise(right);
        }
    }
    return cb_normalise(cb_cross(forward, (cb_vec3){0, 0, -1}));
}

static void set_sides(cb_moment *moment)
{
    const cb_tick *t = &moment->tick;
    const cb_vec3 forward = cb_normalise(t->forward);
    const cb_vec3 right = right_of(forward, t->up), up = cb_cross(right, forward);
    double sine, cosine;
    cb_sin_cos_degrees(t->fov_y_degrees / 2, &sine, &cosine);
    const cb_vec3 tall = cb_scale(forward, sine / cosine), wide = cb_scale(tall, t->aspect);
    moment->sides[0] = cb_normalise(cb_add(wide, right));
    moment->sides[1] = cb_normalise(cb_sub(wide, right));
    moment->sides[2] = cb_normalise(cb_add(tall, up));
    moment->sides[3] = cb_normalise(cb_sub(tall, up));
}

cb_status cb_moment_read(cb_moment *moment, const cb_world *world, const cb_tick *tick,
                         cb_error *error)
{
    cb_tick t;
    if (!tick) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the tick is NULL");
    }
    CB_TRY(cb_def_read(&t, sizeof t, tick, "cb_tick", error));
    CB_TRY(check(&t, error));
    t.fov_y_degrees = t.fov_y_degrees > 0 ? t.fov_y_degrees : 60;
    t.aspect = t.aspect > 0 ? t.aspect : 16.0 / 9;
    *moment = (cb_moment){.world = world, .tick = t, .has_camera = cb_length(t.forward) > 0};
    if (moment->has_camera) {
        set_sides(moment);
    }
    return CB_OK;
}

bool cb_moment_frames(const cb_moment *moment, cb_vec3 centre, double radius_m)
{
    const cb_vec3 offset = cb_sub(centre, moment->tick.eye);
    bool inside = moment->has_camera;
    for (int i = 0; inside && i < 4; i++) {
        inside = cb_dot(moment->sides[i], offset) >= -radius_m;
    }
    return inside;
}

cb_status cb_moment_cast(const cb_moment *moment, cb_vec3 from, cb_vec3 to, double radius_m,
                         cb_collision_hit *hit)
{
    *hit = (cb_collision_hit){.struct_size = sizeof *hit, .position = to, .material = ""};
    if (moment->tick.cast) {
        return moment->tick.cast(moment->tick.user, from, to, radius_m, hit);
    }
    return radius_m > 0 ? cb_collision_cast_sphere(moment->world, from, to, radius_m, hit)
                        : cb_collision_cast_ray(moment->world, from, to, hit);
}

bool cb_moment_is_blocked(const cb_moment *moment, cb_vec3 from, cb_vec3 to)
{
    if (moment->tick.cast) {
        cb_collision_hit hit;
        return cb_moment_cast(moment, from, to, 0, &hit) == CB_OK && hit.blocked;
    }
    bool clear = true;
    return cb_collision_test_sight(moment->world, from, to, &clear) == CB_OK && !clear;
}

// They are at about one depth, or on one plane that is seen at a slant.
static bool are_on_one_thing(const cb_collision_hit *a, const cb_collision_hit *b)
{
    return fabs(a->distance_m - b->distance_m) < 1 ||
           (cb_dot(a->normal, b->normal) > 0.999 &&
            fabs(cb_dot(a->normal, cb_sub(a->position, b->position))) < 0.05);
}

bool cb_moment_hides(const cb_moment *moment, const cb_vec3 *points, size_t count)
{
    cb_collision_hit first = {0}, hit = {0};
    for (size_t i = 0; i < count; i++) {
        if (cb_moment_cast(moment, moment->tick.eye, points[i], 0, &hit) != CB_OK || !hit.blocked ||
            (i > 0 && !are_on_one_thing(&first, &hit))) {
            return false;
        }
        first = i == 0 ? hit : first;
    }
    return true;
}

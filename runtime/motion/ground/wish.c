// Where a mover wants to go: arriving at a target, and getting round a corner that hides it.
#include "runtime/ground/walk.h"
#include "runtime/motion/braking.h"
#include "runtime/motion/ground/clamp.h"
#include "runtime/motion/ground/mover.h"

#define ARRIVED_M 0.02
#define RESTING_M_S 0.05

// A way round that is longer than the straight line by more than this is for the game to find.
#define DETOUR_M 4.0
#define RETRY_S 0.3
#define RETRY_IN_VAIN_S 2.0
#define PAST_CORNER_M 0.05
#define SAME_TARGET_M 0.25

// It looks for a way round once a wall takes more than this share of its speed.
#define HINDRANCE 0.03

enum { DETOUR_POINTS = 32 };

static cb_flat level(cb_vec3 point)
{
    return (cb_flat){point.x, point.z};
}

// Followers count a corner as passed a little early, and crowds push movers off their legs, so a
// wall's end often comes between a mover and its target.
static void find_corner(cb_stride *s, cb_flat target)
{
    cb_ground_mover *mover = s->mover;
    cb_vec3 points[DETOUR_POINTS];
    cb_nav_path path = {.struct_size = sizeof path, .capacity = DETOUR_POINTS, .points = points};
    const cb_vec3 to = cb_mover_target(mover);
    mover->has_corner = false;
    if (cb_nav_find_path(s->query, mover->left_at, to, &path) != CB_OK || path.link_count > 0 ||
        path.length_m > cb_distance(mover->left_at, to) + DETOUR_M) {
        mover->corner_wait_s = RETRY_IN_VAIN_S;
        return;
    }
    mover->corner_wait_s = RETRY_S;
    for (uint32_t i = 1; i + 1 < path.count && !mover->has_corner; i++) {
        mover->corner = level(cb_frame_to_local(cb_mover_frame(mover), points[i]));
        const cb_flat way = cb_flat_sub(mover->corner, level(s->position));
        mover->corner_way = cb_flat_unit(way);
        mover->has_corner = cb_flat_length(way) > CB_WALL_SKIN_M / 4;
    }
    mover->corner_for = target;
}

static bool is_hindered(const cb_stride *s, cb_flat wish)
{
    const double speed = cb_flat_length(wish);
    const cb_flat allowed = cb_limits_choose(&s->limits, wish, speed);
    // One that stands at a wall's very end has no limit from it, and shows only by not moving.
    return cb_flat_dot(allowed, wish) < (1 - HINDRANCE) * speed * speed ||
           s->mover->held_s > RETRY_S;
}

static bool is_hidden(const cb_stride *s, cb_flat target)
{
    const double cell_m = s->query->ground->cell_m;
    cb_walk walk =
        cb_walk_start(s->query, s->mover->place, cb_flat_round(cb_flat_scale(target, 1 / cell_m)));
    while (cb_walk_next(s->query, &walk)) {
    }
    return (1 - walk.leave) * cb_flat_length(walk.way) * cell_m > ARRIVED_M;
}

static void mind_corner(cb_stride *s, cb_flat target, cb_flat wish)
{
    cb_ground_mover *mover = s->mover;
    const bool had_corner = mover->has_corner;
    mover->corner_wait_s -= s->dt_s;
    if (had_corner &&
        (cb_flat_dot(cb_flat_sub(level(s->position), mover->corner), mover->corner_way) > 0 ||
         cb_flat_distance(target, mover->corner_for) > SAME_TARGET_M)) {
        mover->corner_wait_s = 0;
    }
    if (mover->corner_wait_s <= 0 && (had_corner || is_hindered(s, wish))) {
        mover->has_corner = false;
        if (is_hidden(s, target)) {
            find_corner(s, target);
        }
    }
}

// Straight for a point, and slowly enough both to stop in time and not to circle it.
static cb_flat seek(const cb_stride *s, cb_flat point, double stop_m)
{
    const cb_flat offset = cb_flat_sub(point, level(s->position)), way = cb_flat_unit(offset);
    const double braking = CB_BRAKING_SHARE * s->mover->def.acceleration_m_s2;
    const double drift = fabs(cb_flat_cross(way, s->velocity));
    double speed = fmin(s->speed_m_s, cb_stopping_speed(stop_m, braking, s->dt_s));
    if (drift > braking * s->dt_s) {
        speed = fmin(speed, cb_flat_length(offset) * braking / (2 * drift));
    }
    return cb_flat_scale(way, speed);
}

static cb_flat pursue(cb_stride *s)
{
    cb_ground_mover *mover = s->mover;
    if (mover->platform && !mover->target_is_local) {
        mover->intent.vector = cb_frame_to_local(&mover->frame, mover->intent.vector);
        mover->target_is_local = true;
    }
    const cb_flat target = level(mover->intent.vector);
    const double away_m = cb_flat_distance(target, level(s->position));
    const double left_m = CB_MAX(away_m, mover->intent.remaining_m);
    mover->at_goal = left_m <= mover->def.radius_m;
    mover->arrived = left_m <= ARRIVED_M && cb_flat_length(s->velocity) <= RESTING_M_S &&
                     fabs(mover->intent.vector.y - s->position.y) <= mover->height_m;
    if (mover->arrived) {
        return (cb_flat){0, 0};
    }
    // Even a corner is not leapt over, for at a long tick that might miss it every time.
    const cb_flat wish = cb_flat_cap(seek(s, target, left_m), away_m / s->dt_s);
    mind_corner(s, target, wish);
    if (!mover->has_corner) {
        return wish;
    }
    const cb_flat beyond = cb_flat_along(mover->corner, mover->corner_way, PAST_CORNER_M);
    const double to_corner_m = cb_flat_distance(beyond, level(s->position));
    return cb_flat_cap(seek(s, beyond, CB_MAX(left_m, to_corner_m)), to_corner_m / s->dt_s);
}

cb_flat cb_stride_wish(cb_stride *stride)
{
    const cb_ground_mover *mover = stride->mover;
    switch (mover->intent.kind) {
    case CB_GROUND_TARGET:
        return pursue(stride);
    case CB_GROUND_VELOCITY:
        return cb_flat_cap(cb_mover_level(mover, mover->intent.vector), stride->speed_m_s);
    default:
        return (cb_flat){0, 0};
    }
}

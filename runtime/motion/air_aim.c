// Where on its track an air mover steers for, and how fast.
#include "runtime/motion/air_step.h"

#include "runtime/motion/braking.h"

#define HOVER_LOOK_AHEAD_S 0.3
#define LEAST_LOOK_AHEAD_M 0.5

double cb_air_look_ahead(const cb_air_step *s)
{
    const double off_m = cb_distance(s->body->position, cb_track_point(s->track, s->track->done_m));
    const bool glides = s->mover->state.mode == CB_AIR_GLIDE;

    // A glider whose course is slow to change must look farther, or it weaves.
    const double lag_s =
        2 * cb_air_glide_turn_limit(s, s->max_speed) / s->def->turn_acceleration_degrees_s2;
    const double seconds = glides ? CB_MAX(CB_GLIDE_LOOK_AHEAD_S, 2 * lag_s) : HOVER_LOOK_AHEAD_S;
    const double least_m = glides ? cb_air_glide_radius(s, s->least_speed) : LEAST_LOOK_AHEAD_M;
    return CB_MAX(seconds * s->speed, least_m) + off_m;
}

static bool try_aim(const cb_air_step *s, double at_m, cb_air_aim *found)
{
    found->at_m = at_m;
    found->point = cb_track_point(s->track, at_m);
    return cb_space_sees(s->space, s->body->position, found->point);
}

bool cb_air_find_aim(const cb_air_step *s, cb_air_aim *found)
{
    const cb_track *track = s->track;
    const double ahead_m = track->done_m + cb_air_look_ahead(s);
    const double wanted_m = CB_CLAMP(ahead_m, track->seen_m, track->free_m);
    const double joint_m = cb_track_next_joint(track, track->seen_m);
    double gain_m = wanted_m - track->seen_m;
    *found = (cb_air_aim){0};
    if (try_aim(s, wanted_m, found)) {
        return true;
    }
    found->is_held = true;
    for (int i = 0; i < 8 && gain_m > 0; i++) {
        const bool skips_joint = track->seen_m + gain_m > joint_m;
        gain_m /= 2;
        if ((skips_joint && track->seen_m + gain_m <= joint_m && try_aim(s, joint_m, found)) ||
            try_aim(s, track->seen_m + gain_m, found)) {
            return true;
        }
    }
    if ((joint_m < wanted_m && try_aim(s, joint_m, found)) || try_aim(s, track->seen_m, found)) {
        return true;
    }
    found->is_refuge = true;
    found->point = s->mover->refuge;
    return s->mover->has_refuge && cb_distance(s->body->position, found->point) > 1e-9 &&
           cb_space_sees(s->space, s->body->position, found->point);
}

double cb_air_planned_speed(const cb_air_step *s, const cb_air_aim *to)
{
    const cb_track *track = s->track;
    const double acceleration = s->def->acceleration_m_s2,
                 braking = CB_PLANNED_BRAKING * acceleration;
    const double turn_deg_s = CB_PLANNED_SIDEWAYS * s->def->turn_degrees_s;
    const cb_track_limits limits = {
        .speed = track->lap_m > 0 ? cb_air_circling_speed(s) : s->max_speed,
        .sideways = CB_PLANNED_SIDEWAYS * acceleration,
        .braking = braking,
        .radians_a_second = s->wants_glide ? turn_deg_s / CB_DEGREES_PER_RADIAN : INFINITY,
    };
    const double bends = cb_track_speed(track, s->body->position, limits, s->speed * s->seconds);
    const double aim_m = cb_distance(s->body->position, to->point);
    const double left_m = aim_m + (to->is_refuge ? 0 : track->free_m - to->at_m);
    double end = cb_stopping_speed(left_m, braking, s->seconds);
    if (s->wants_glide && track->status == CB_OK && !to->is_refuge && !s->mover->state.arrived) {
        end = s->mover->state.mode == CB_AIR_GLIDE ? CB_MAX(end, cb_air_circling_speed(s)) : end;
    }
    double sight = to->is_held ? cb_stopping_speed(aim_m, braking, s->seconds) : INFINITY;
    sight = s->mover->state.mode == CB_AIR_GLIDE ? CB_MAX(sight, s->least_speed) : sight;
    return CB_MIN(bends, CB_MIN(end, sight));
}

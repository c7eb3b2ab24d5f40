// The turn simulation, which follows the velocity or a target and never affects the velocity.
#include "runtime/motion/air_step.h"

#define GRAVITY_M_S2 9.81

static cb_angles wanted_facing(const cb_air_step *s, cb_angles facing)
{
    const bool looks = s->mover->is_looking && !s->wants_glide;
    const cb_vec3 line = looks ? cb_sub(s->mover->look_at, s->body->position) : s->body->velocity;
    const double least = looks ? 1e-3 : 0.02 * s->max_speed;
    const bool has_yaw = line.x * line.x + line.z * line.z > least * least;
    const cb_angles way = cb_angles_of(line);
    const bool is_underway = s->wants_glide && (has_yaw || s->mover->state.mode == CB_AIR_GLIDE);
    const double steepest = looks ? 85 : is_underway ? s->def->max_pitch_degrees : 0;
    return (cb_angles){has_yaw || is_underway ? way.yaw : facing.yaw,
                       CB_CLAMP(way.pitch, -steepest, steepest)};
}

void cb_air_turn(const cb_air_step *s)
{
    cb_air_mover *mover = s->mover;
    const cb_turn_limits limits = {s->def->turn_degrees_s, s->def->turn_acceleration_degrees_s2};
    const cb_angles facing = cb_angles_of(s->body->facing), wanted = wanted_facing(s, facing);
    const cb_angles course = mover->course_rates;
    cb_angles *rates = &mover->facing_rates;
    rates->yaw = cb_turn_rate(rates->yaw, cb_wrap_degrees(wanted.yaw - facing.yaw), course.yaw,
                              limits, s->seconds);
    rates->pitch =
        cb_turn_rate(rates->pitch, wanted.pitch - facing.pitch, course.pitch, limits, s->seconds);
    const double pitch = facing.pitch + rates->pitch * s->seconds;
    s->body->facing = cb_angles_direction(
        (cb_angles){facing.yaw + rates->yaw * s->seconds, CB_CLAMP(pitch, -89, 89)});

    // A balanced turn, in which lift alone supplies the sideways force.
    const cb_vec3 v = s->body->velocity;
    const double leftwards = sqrt(v.x * v.x + v.z * v.z) * course.yaw / CB_DEGREES_PER_RADIAN;
    const double bank = cb_atan2_degrees(-leftwards, GRAVITY_M_S2), most = s->def->max_bank_degrees;
    mover->state.bank_degrees = cb_approach(mover->state.bank_degrees, CB_CLAMP(bank, -most, most),
                                            limits.speed * s->seconds);
}

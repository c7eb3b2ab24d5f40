// What the parts of an air mover's step share.
#ifndef CB_RUNTIME_MOTION_AIR_STEP_H
#define CB_RUNTIME_MOTION_AIR_STEP_H

#include "runtime/motion/air_mover.h"

// Shares of the acceleration. Plans use less than all, to leave some for putting errors right.
#define CB_PLANNED_SIDEWAYS 0.6
#define CB_PLANNED_BRAKING 0.5
#define CB_GLIDE_SIDEWAYS 0.85

// The share of the facing's turn speed that a glider's course may use, so the facing keeps up.
#define CB_COURSE_SHARE 0.7

#define CB_GLIDE_LOOK_AHEAD_S 0.45
#define CB_CIRCLING_SPEED 1.25 // Of the least.

typedef struct cb_air_step {
    cb_air_mover *mover;
    const cb_air_mover_def *def;
    cb_track *track;
    cb_body *body;
    cb_space space;
    double seconds, speed;
    double max_speed, least_speed; // In this medium.
    bool wants_glide;
} cb_air_step;

typedef struct cb_air_aim {
    cb_vec3 point;
    double at_m;    // On the track.
    bool is_held;   // The track beyond is out of sight.
    bool is_refuge; // All of the track is.
} cb_air_aim;

static inline double cb_air_circling_speed(const cb_air_step *s)
{
    return CB_MIN(CB_CIRCLING_SPEED * s->least_speed, s->max_speed);
}

// In degrees a second.
static inline double cb_air_glide_turn_limit(const cb_air_step *s, double speed)
{
    const double by_force = CB_GLIDE_SIDEWAYS * s->def->acceleration_m_s2 / speed;
    return CB_MIN(by_force * CB_DEGREES_PER_RADIAN, CB_COURSE_SHARE * s->def->turn_degrees_s);
}

static inline double cb_air_glide_radius(const cb_air_step *s, double speed)
{
    return speed / cb_air_glide_turn_limit(s, speed) * CB_DEGREES_PER_RADIAN;
}

double cb_air_look_ahead(const cb_air_step *s);

// The farthest point in sight, of a few between the last one and the look-ahead.
bool cb_air_find_aim(const cb_air_step *s, cb_air_aim *found);

// The greatest speed that suits the bends, the end and the sight ahead.
double cb_air_planned_speed(const cb_air_step *s, const cb_air_aim *to);

// Turns and banks the body, once its velocity is chosen.
void cb_air_turn(const cb_air_step *s);

#endif

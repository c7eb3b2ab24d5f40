// Angles, and turning with bounded speed and acceleration. Angles are in degrees.
#ifndef CB_RUNTIME_MOTION_TURN_H
#define CB_RUNTIME_MOTION_TURN_H

#include "base/maths.h"

#define CB_DEGREES_PER_RADIAN (180 / CB_PI)

// Yaw is zero along +Z and grows towards +X, which is to the left. Pitch grows upwards.
typedef struct cb_angles {
    double yaw, pitch;
} cb_angles;

typedef struct cb_turn_limits {
    double speed, acceleration;
} cb_turn_limits;

// The same bits on every platform, which libm does not promise. Zero at (0, 0).
double cb_atan2_degrees(double y, double x);

// From -180 to 180.
double cb_wrap_degrees(double degrees);

double cb_degrees_between(cb_vec3 a, cb_vec3 b);
cb_angles cb_angles_of(cb_vec3 direction);
cb_vec3 cb_angles_direction(cb_angles angles);

// The rate at which to turn for the next `seconds`, to come to rest on a target that moves at
// `target_rate` and will be `error` away from the present angle at the end of that time.
double cb_turn_rate(double rate, double error, double target_rate, cb_turn_limits limits,
                    double seconds);

static inline double cb_approach(double value, double wanted, double most)
{
    return value + CB_CLAMP(wanted - value, -most, most);
}

#endif

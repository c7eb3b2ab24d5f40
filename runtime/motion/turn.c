#include "runtime/motion/turn.h"

#include "runtime/motion/braking.h"

// For a ratio from 0 to 1.
static double arctangent(double ratio)
{
    // Halving the angle twice leaves at most tan(11.25), where twelve terms reach full precision.
    for (int i = 0; i < 2; i++) {
        ratio /= 1 + sqrt(1 + ratio * ratio);
    }
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) {
        sum = 1.0 / n - sum * ratio * ratio;
    }
    return 4 * ratio * sum * CB_DEGREES_PER_RADIAN;
}

double cb_atan2_degrees(double y, double x)
{
    const double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    const double acute = rise <= run ? arctangent(rise / run) : 90 - arctangent(run / rise);
    const double angle = x < 0 ? 180 - acute : acute;
    return y < 0 ? -angle : angle;
}

double cb_wrap_degrees(double degrees)
{
    return degrees - 360 * round(degrees / 360);
}

double cb_degrees_between(cb_vec3 a, cb_vec3 b)
{
    return cb_atan2_degrees(cb_length(cb_cross(a, b)), cb_dot(a, b));
}

cb_angles cb_angles_of(cb_vec3 direction)
{
    const double level = sqrt(direction.x * direction.x + direction.z * direction.z);
    return (cb_angles){cb_atan2_degrees(direction.x, direction.z),
                       cb_atan2_degrees(direction.y, level)};
}

cb_vec3 cb_angles_direction(cb_angles angles)
{
    double x, z, rise, level;
    cb_sin_cos_degrees(angles.yaw, &x, &z);
    cb_sin_cos_degrees(angles.pitch, &rise, &level);
    return (cb_vec3){x * level, rise, z * level};
}

double cb_turn_rate(double rate, double error, double target_rate, cb_turn_limits limits,
                    double seconds)
{
    // Half the acceleration closes the gap, and the rest keeps up with the target.
    const double gap = error - target_rate * seconds;
    const double closing = cb_stopping_speed(fabs(gap), limits.acceleration / 2, seconds);
    const double wanted = target_rate + (gap < 0 ? -closing : closing);
    return cb_approach(rate, CB_CLAMP(wanted, -limits.speed, limits.speed),
                       limits.acceleration * seconds);
}

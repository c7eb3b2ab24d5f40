#include "runtime/ai/swarm/compass.h"

#include "runtime/motion/turn.h"

enum { QUARTER = CB_COMPASS_POINTS / 4 };

static double sine_of(int direction)
{
    static const double sines[QUARTER + 1] = {0,
                                              0.0980171403295606,
                                              0.19509032201612825,
                                              0.29028467725446233,
                                              0.3826834323650898,
                                              0.47139673682599764,
                                              0.5555702330196022,
                                              0.6343932841636455,
                                              0.7071067811865475,
                                              0.773010453362737,
                                              0.8314696123025452,
                                              0.8819212643483549,
                                              0.9238795325112867,
                                              0.9569403357322089,
                                              0.9807852804032304,
                                              0.9951847266721968,
                                              1};
    const int steps = cb_compass_wrap(direction), in_half = steps % (2 * QUARTER);
    const double sine = sines[CB_MIN(in_half, 2 * QUARTER - in_half)];
    return steps > 2 * QUARTER ? -sine : sine;
}

cb_vec3 cb_compass_vector(int direction)
{
    return (cb_vec3){sine_of(direction), 0, sine_of(cb_compass_wrap(direction) + QUARTER)};
}

int cb_compass_of(cb_vec3 vector)
{
    const double steps = cb_atan2_degrees(vector.x, vector.z) / CB_COMPASS_STEP_DEGREES;
    return cb_compass_wrap((int)floor(steps + 0.5));
}

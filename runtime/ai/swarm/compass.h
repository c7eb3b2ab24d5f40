// The 64 level directions around a target. Direction 0 is +Z, and they turn towards +X, as yaw
// does. A set of them is a word, with bit i for direction i.
#ifndef CB_RUNTIME_AI_SWARM_COMPASS_H
#define CB_RUNTIME_AI_SWARM_COMPASS_H

#include "base/maths.h"

enum { CB_COMPASS_POINTS = 64, CB_NO_DIRECTION = -1 };
#define CB_COMPASS_STEP_DEGREES (360.0 / CB_COMPASS_POINTS)

// Of unit length. Any number is taken round the circle.
cb_vec3 cb_compass_vector(int direction);

// The nearest to a vector, whose height is ignored. Zero if it has no level part.
int cb_compass_of(cb_vec3 vector);

static inline int cb_compass_wrap(int direction)
{
    return (int)((unsigned)direction % CB_COMPASS_POINTS);
}

// From 0 to 32.
static inline int cb_compass_apart(int a, int b)
{
    const int steps = cb_compass_wrap(a - b);
    return CB_MIN(steps, CB_COMPASS_POINTS - steps);
}

static inline uint64_t cb_compass_bit(int direction)
{
    return (uint64_t)1 << cb_compass_wrap(direction);
}

#endif

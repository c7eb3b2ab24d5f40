// Tests and measures of the points that a game passes in.
#ifndef CB_RUNTIME_POINTS_H
#define CB_RUNTIME_POINTS_H

#include "base/maths.h"

// Beyond it, a double cannot tell millimetres apart.
#define CB_FARTHEST_M 1e12

// Queries refuse other points with CB_ERR_ARGUMENT. False for NaN.
static inline bool cb_point_is_sane(cb_vec3 point)
{
    return fabs(point.x) <= CB_FARTHEST_M && fabs(point.y) <= CB_FARTHEST_M &&
           fabs(point.z) <= CB_FARTHEST_M;
}

// As seen from above.
static inline double cb_level_distance(cb_vec3 a, cb_vec3 b)
{
    return cb_distance((cb_vec3){a.x, 0, a.z}, (cb_vec3){b.x, 0, b.z});
}

#endif

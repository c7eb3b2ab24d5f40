// Whether the agent's body, an upright cylinder, passes along a leap without meeting a solid.
#ifndef CB_NAVGEN_CLEARANCE_H
#define CB_NAVGEN_CLEARANCE_H

#include "navgen/leaps.h"

// How far above a floor something near it may rise and still be underfoot: a step, or on a slope
// what the ground gains across the body.
static inline int32_t cb_underfoot(const cb_span *floor, cb_cell_agent walker)
{
    return CB_MAX(walker.climb, cb_tag_rise(floor->tag) * (walker.radius + 1));
}

// The height of the tallest thing that a leap from this floor passes over.
static inline int32_t cb_highest_sill(const cb_span *ledge, const cb_leap_limits *limits)
{
    return ledge->high + CB_MAX(cb_underfoot(ledge, limits->walker), limits->hurdle);
}

bool cb_leap_is_clear(const cb_columns *columns, const cb_leap_limits *limits, cb_foothold ledge,
                      cb_foothold landing);

#endif

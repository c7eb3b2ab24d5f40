// Lower bounds on the cost between two posts, from their distances to a few landmarks (Goldberg and
// Harrelson, 2005). The distances are over every way that any state could open, at the least cost
// that any query could have, so nothing that happens to an open world makes a bound too high.
#ifndef CB_RUNTIME_GROUND_ROUTE_LANDMARKS_H
#define CB_RUNTIME_GROUND_ROUTE_LANDMARKS_H

#include "base/maths.h"

struct cb_ground;

enum { CB_LANDMARKS = 8 };

// From one post to each landmark, in units.
typedef struct cb_ranges {
    int16_t to[CB_LANDMARKS];
} cb_ranges;

typedef struct cb_landmarks {
    cb_ranges *ranges; // By post. NULL if the graph is too small to gain by them, or too large.
    float unit;        // In cells.
} cb_landmarks;

// Where a goal lies. A post that is nearer to a landmark than `beyond`, or farther than `within`,
// is at least that much away from the goal.
typedef struct cb_bearings {
    cb_ranges beyond, within;
} cb_bearings;

// After the graph and the links have been read. False if memory ran out.
bool cb_landmarks_survey(const struct cb_ground *ground, cb_landmarks *landmarks);

// For a goal that only a run of posts leads to, each at its `onward` cost or INFINITY.
cb_bearings cb_landmarks_locate(const cb_landmarks *landmarks, uint32_t first_post, uint32_t count,
                                const float *onward);

// In cells. No way from the post to the goal costs less.
static inline float cb_landmarks_bound(const cb_landmarks *landmarks, const cb_bearings *goal,
                                       uint32_t post)
{
    const cb_ranges *ranges = &landmarks->ranges[post];
    int16_t most = 0;
    for (int i = 0; i < CB_LANDMARKS; i++) {
        const int16_t out = (int16_t)(goal->beyond.to[i] - ranges->to[i]);
        const int16_t back = (int16_t)(ranges->to[i] - goal->within.to[i]);
        const int16_t bound = (int16_t)CB_MAX(out, back);
        most = (int16_t)CB_MAX(most, bound);
    }
    return landmarks->unit * (float)(most - 1); // Ranges are rounded down.
}

#endif

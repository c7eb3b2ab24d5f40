// Choosing a velocity within half-planes. Lengths here are metres, not cells.
#ifndef CB_RUNTIME_MOTION_GROUND_VELOCITY_H
#define CB_RUNTIME_MOTION_GROUND_VELOCITY_H

#include "runtime/ground/plane.h"

enum { CB_MAX_WALL_LIMITS = 12, CB_MAX_NEIGHBOURS = 12 };

// Admits a velocity whose dot product with the unit `normal` is at least `least`.
typedef struct cb_limit {
    cb_flat normal;
    double least;
} cb_limit;

typedef struct cb_limits {
    cb_limit items[CB_MAX_WALL_LIMITS + CB_MAX_NEIGHBOURS];
    uint32_t count;
    uint32_t firm_count; // The first so many never give, and must admit standing still.
} cb_limits;

// The admitted velocity nearest to `wish`, which is no faster than `speed`. If there is none, the
// limits that are not firm give by the least amount that makes one.
cb_flat cb_limits_choose(const cb_limits *limits, cb_flat wish, double speed);

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
typedef struct cb_encounter {
    cb_flat towards; // The other, as a unit vector.
    double distance_m;
    double clearance_m; // That is wanted between the centres.
    cb_flat ours, theirs;
    double duty;    // Our share of any change that is needed.
    double liberty; // Our share of any room that is left.
} cb_encounter;

cb_limit cb_encounter_limit(const cb_encounter *encounter, double horizon_s, double dt_s);

static inline cb_flat cb_flat_scale(cb_flat a, double factor)
{
    return (cb_flat){a.x * factor, a.z * factor};
}

// A quarter turn.
static inline cb_flat cb_flat_left(cb_flat a)
{
    return (cb_flat){a.z, -a.x};
}

// Zero stays zero.
static inline cb_flat cb_flat_unit(cb_flat a)
{
    const double length = cb_flat_length(a);
    return length > 1e-9 ? cb_flat_scale(a, 1 / length) : (cb_flat){0, 0};
}

static inline cb_flat cb_flat_cap(cb_flat a, double most)
{
    const double length = cb_flat_length(a);
    return length > most ? cb_flat_scale(a, most / length) : a;
}

#endif

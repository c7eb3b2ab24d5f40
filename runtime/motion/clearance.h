// Free space as smoothing and the air mover see it: that of one agent, in one medium.
#ifndef CB_RUNTIME_MOTION_CLEARANCE_H
#define CB_RUNTIME_MOTION_CLEARANCE_H

#include "citybake/air_curve.h"

typedef struct cb_space {
    cb_air_query *query; // NULL takes everything for free.
    bool water;
} cb_space;

// The medium in which the point is free. Only CB_OK writes to `space`.
cb_status cb_space_at(cb_air_query *query, cb_vec3 point, cb_space *space);

// Changes whenever free space may have.
uint64_t cb_space_epoch(cb_space space);

// These give CB_OK, CB_UNREACHABLE or CB_NOT_LOADED, and how much is free, from 0 to 1. The curve's
// test covers all its points, and may refuse one that misses an obstacle by microns.
cb_status cb_space_cast(cb_space space, cb_vec3 from, cb_vec3 to, double *free_part);
cb_status cb_space_cast_curve(cb_space space, const cb_curve *curve, double *free_part);

bool cb_space_sees(cb_space space, cb_vec3 from, cb_vec3 to);

static inline bool cb_space_holds(cb_space space, const cb_curve *curve)
{
    double free_part;
    return cb_space_cast_curve(space, curve, &free_part) == CB_OK;
}

#endif

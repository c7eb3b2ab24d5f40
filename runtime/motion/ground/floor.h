// The city's floor as it was baked, under whatever cut-outs and closed regions lie on it now.
#ifndef CB_RUNTIME_MOTION_GROUND_FLOOR_H
#define CB_RUNTIME_MOTION_GROUND_FLOOR_H

#include "runtime/ground/query.h"

typedef struct cb_floor {
    cb_place place; // It has no polygon where it is cut out.
    cb_vec3 point;
    bool closed; // The query may not use its area.
} cb_floor;

// Finds the floor that is straight over or under `at`, and within a step of it.
bool cb_floor_find(const cb_nav_query *query, cb_vec3 at, cb_floor *floor);

static inline bool cb_floor_is_usable(const cb_floor *floor)
{
    return floor->place.polygon && !floor->closed;
}

// Finds a near point of usable floor that a straight walk over baked floor leads to. The nearest
// point of the mesh would not do: it may be behind a wall, or on another storey.
bool cb_floor_find_exit(const cb_nav_query *query, const cb_floor *from, cb_vec3 *exit);

#endif

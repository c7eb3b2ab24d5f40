// Places where the navmesh stops and soon goes on, with no short way round along its edge.
#ifndef CB_INSPECT_CHECK_CROSSINGS_H
#define CB_INSPECT_CHECK_CROSSINGS_H

#include "inspect/check/ground_survey.h"

typedef struct cb_check_crossing {
    cb_vec3 from, to; // It starts on reached ground.
    bool is_only_way; // Nothing else leads to the far side.
} cb_check_crossing;

typedef CB_ARRAY(cb_check_crossing) cb_crossings;

// Less ground than this is a nook, and no room.
static inline double cb_least_room_m2(double radius_m)
{
    return 16 * radius_m * radius_m;
}

// Replaces the list with those that start in one tile, about an agent's radius apart. False if
// memory ran out.
bool cb_crossings_find(const cb_ground_survey *survey, const cb_shore_tile *tile,
                       cb_crossings *crossings);

#endif

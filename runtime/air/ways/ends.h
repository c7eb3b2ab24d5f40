// Puts the ends of a path in free space, and reads from their labels whether a way joins them.
#ifndef CB_RUNTIME_AIR_WAYS_ENDS_H
#define CB_RUNTIME_AIR_WAYS_ENDS_H

#include "runtime/air/query.h"
#include "runtime/air/ways/search.h"

typedef struct cb_air_ends {
    cb_sieve sieve; // Of the medium that the path would keep to.
    const cb_ways *ways;
    cb_vec3 points[2]; // In metres.
    cb_way_end leaves[2];
    bool absent[2];      // An absent zone keeps that end from being placed.
    bool perhaps_joined; // Both leaves are set, and absent zones could join them.
} cb_air_ends;

// Answers as cb_air_can_reach does. `media` is one medium, or zero for any of the agent's.
cb_status cb_air_find_ends(const cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to,
                           cb_air_ends *ends);

#endif

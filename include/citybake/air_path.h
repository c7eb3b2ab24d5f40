// Ways through the air, or through the water. A path keeps to one medium: for an agent that has
// both, the one that its ends are in.
//
// These calls follow the rules of air.h: one thread to a query, and nothing allocates.
#ifndef CITYBAKE_AIR_PATH_H
#define CITYBAKE_AIR_PATH_H

#include "citybake/air.h"

#ifdef __cplusplus
extern "C" {
#endif

// Both buffers are the caller's. That for zones may be NULL, and takes the first items that fit.
typedef struct cb_air_path {
    uint32_t struct_size;
    uint32_t capacity;      // In: how many points fit.
    cb_vec3 *points;        // Out: the two ends and the corners between them.
    uint32_t count;         // Out.
    uint32_t zone_count;    // Out, with CB_NOT_LOADED: how many zones to load, even if fewer fit.
    double length_m;        // Out: the sum of the segments.
    uint32_t *zones;        // Out: the absent zones along the likeliest way, nearest first.
    uint64_t zone_capacity; // In.
} cb_air_path;

// Whether any way leads from one point to the other. It compares two labels, and does not search.
//   CB_OK, CB_UNREACHABLE  Yes, and no whatever the absent zones hold.
//   CB_OFF_MESH            An end is farther than snap_m from free space.
//   CB_NOT_LOADED          An end is in an absent zone, or every way would lead through one.
//                          Between two large spaces that each touch an absent zone, there may
//                          prove to be no way at all.
CB_API cb_status cb_air_can_reach(cb_air_query *query, cb_vec3 from, cb_vec3 to);

// Finds a path along which the agent's sphere touches nothing. There are no partial paths: only
// CB_OK writes points. The statuses are those of cb_air_can_reach, and:
//   CB_OUT_OF_BUDGET  There is a way, but finding it needs more than max_nodes.
//   CB_ERR_NO_ROOM    path->count is the capacity that would be enough.
CB_API cb_status cb_air_find_path(cb_air_query *query, cb_vec3 from, cb_vec3 to, cb_air_path *path);

// cb_air_find_path, spread over frames. A query holds one such search. Finding a path with it
// abandons the search, and all other calls, the world's updates included, may come between. An
// update that changes a cell where it has looked makes it start again.
CB_API cb_status cb_air_begin_path(cb_air_query *query, cb_vec3 from, cb_vec3 to);

// Does about `work` steps of the search, each of which expands a node or casts a ray, and always
// makes progress. Returns CB_PENDING, or else ends as cb_air_find_path does and fills `path`. After
// CB_ERR_NO_ROOM, call it again with a larger buffer.
CB_API cb_status cb_air_continue_path(cb_air_query *query, uint32_t work, cb_air_path *path);

#ifdef __cplusplus
}
#endif

#endif

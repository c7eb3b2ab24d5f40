// Ways across the whole city, whichever of its zones are resident.
//
// These calls follow the rules of nav.h: one thread to a query, and nothing allocates.
#ifndef CITYBAKE_ROUTES_H
#define CITYBAKE_ROUTES_H

#include "citybake/nav.h"

#ifdef __cplusplus
extern "C" {
#endif

// Whether any way leads from one point to the other, through any zones, resident or not. It minds
// states, regions, one-way links, what the query masks, and the cut-outs in resident zones, and it
// does not search the mesh.
//   CB_OK, CB_UNREACHABLE  Yes, and no.
//   CB_OFF_MESH            An end is farther than snap_m from the mesh.
//   CB_NOT_LOADED          An end's own zone is not resident, or that of a dock which it needs.
//   CB_OUT_OF_BUDGET       max_nodes is smaller than the number of separate grounds that it met.
CB_API cb_status cb_nav_can_reach(cb_nav_query *query, cb_vec3 from, cb_vec3 to);

// Both buffers are the caller's, and may be NULL. Each takes the first items that fit.
typedef struct cb_nav_route {
    uint32_t struct_size;
    bool arrives;           // Out: resident ground leads all the way, so the path ends at the goal.
    double cost;            // Out: of the whole way. An estimate, unless it arrives.
    uint32_t *zones;        // The zones that the way crosses, resident or not, nearest first.
    uint32_t zone_capacity; // In.
    uint32_t zone_count;    // Out: how many there are, whether or not they fit.
    cb_vec3 *points;        // Where the way changes tile or area, or takes a link, and its ends.
    uint32_t point_capacity; // In.
    uint32_t point_count;    // Out: how many there are, whether or not they fit.
} cb_nav_route;

// Plans a way that may lead through zones which are not resident. `path`, which may be NULL, gets
// the part that can be walked now: from `from` to the last resident point of the route, or no
// points if `from` is not resident. Load the zones in order, and ask again as they arrive.
//
// While an end's own zone is absent, the route leads to the ground that seems nearest to it, and
// the answer may yet become CB_OFF_MESH or CB_UNREACHABLE. Statuses are those of cb_nav_find_path.
CB_API cb_status cb_nav_find_route(cb_nav_query *query, cb_vec3 from, cb_vec3 to,
                                   cb_nav_route *route, cb_nav_path *path);

// cb_nav_find_path, spread over frames. A query holds one such search. Finding a path or a route
// with it abandons the search, and all other calls, the world's updates included, may come between.
CB_API cb_status cb_nav_begin_path(cb_nav_query *query, cb_vec3 from, cb_vec3 to);

// Does about `work` steps of the search, each of which is a look across one polygon, and always
// makes progress. Returns CB_PENDING, or else ends as cb_nav_find_path does and fills `path`. After
// CB_ERR_NO_ROOM, call it again with a larger buffer.
CB_API cb_status cb_nav_continue_path(cb_nav_query *query, uint32_t work, cb_nav_path *path);

#ifdef __cplusplus
}
#endif

#endif

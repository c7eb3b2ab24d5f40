// What the rest of the runtime, and the tools, may see of a search through air or water.
#ifndef CB_RUNTIME_AIR_PATH_H
#define CB_RUNTIME_AIR_PATH_H

#include "base/maths.h"
#include "citybake/air_path.h"
#include "runtime/air/air.h"

typedef struct cb_air_search cb_air_search;

// Takes all the memory that a query's searches need. NULL if it ran out.
cb_air_search *cb_air_search_create(const cb_air *air, uint32_t max_nodes);
void cb_air_search_destroy(const cb_air *air, cb_air_search *search);

// Begins the path that `old` is in the middle of, if it is.
void cb_air_search_inherit(cb_air_search *search, const cb_air_search *old);

// The public calls, in water or in air, if the agent has that medium.
cb_status cb_air_can_reach_in(cb_air_query *query, bool water, cb_vec3 from, cb_vec3 to);
cb_status cb_air_find_path_in(cb_air_query *query, bool water, cb_vec3 from, cb_vec3 to,
                              cb_air_path *path);

// These two tell of the last search, until the world is updated. Each returns how many items there
// are, and writes them if they fit. A straight path expands no node.
size_t cb_air_expanded_nodes(const cb_air_query *query, cb_box *boxes, size_t capacity);

// The path from node to node, before it is pulled tight.
size_t cb_air_raw_path(const cb_air_query *query, cb_vec3 *points, size_t capacity);

#endif

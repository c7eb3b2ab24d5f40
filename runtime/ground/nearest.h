// The two searches for ground that a dock makes. Of the query, they use only its ground, its agent
// and its weights.
#ifndef CB_RUNTIME_GROUND_NEAREST_H
#define CB_RUNTIME_GROUND_NEAREST_H

#include "runtime/ground/query.h"

// The nearest place on the platform to a point in its frame. It has no polygon if none is in reach.
cb_place cb_query_find_aboard(const cb_nav_query *query, const cb_platform *platform, cb_vec3 local,
                              double within_m);

// The same for a point in the world, and all the resident ground but that platform's. `missing`
// becomes the nearest slot in reach that is not resident, or NULL.
cb_place cb_query_find_ashore(const cb_nav_query *query, const cb_platform *platform, cb_vec3 at,
                              double within_m, const cb_slot **missing);

#endif

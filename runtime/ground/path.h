// From a chain of steps to points on the ground.
#ifndef CB_RUNTIME_GROUND_PATH_H
#define CB_RUNTIME_GROUND_PATH_H

#include "runtime/ground/search.h"

// The steps lead onward, as cb_tighten leaves them. CB_OK or CB_ERR_NO_ROOM.
cb_status cb_path_write(cb_nav_query *query, const cb_step *first, const cb_step *goal,
                        const cb_vec3 ends[2], cb_nav_path *path);

// cb_nav_find_path without the route graph: one exact search, however far it must go.
cb_status cb_query_find_exact_path(cb_nav_query *query, cb_vec3 from, cb_vec3 to,
                                   cb_nav_path *path);

#endif

// Whether a path that was found earlier can still be walked.
#ifndef CB_RUNTIME_GROUND_RECHECK_H
#define CB_RUNTIME_GROUND_RECHECK_H

#include "runtime/ground/query.h"

// Each starts where the last one ended, and is false if the way is no longer there.
bool cb_recheck_start(cb_nav_query *query, cb_vec3 point, cb_place *place);
bool cb_recheck_leg(cb_nav_query *query, cb_vec3 to, cb_place *place);
bool cb_recheck_link(cb_nav_query *query, cb_vec3 to, cb_place *place);

#endif

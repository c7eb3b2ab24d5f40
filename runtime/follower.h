// What the runtime's own users of a follower may ask beyond the public calls.
#ifndef CB_RUNTIME_FOLLOWER_H
#define CB_RUNTIME_FOLLOWER_H

#include "citybake/follower.h"

// cb_follower_update, for those who ration searches. If it needs one and may not make it, it
// returns CB_PENDING, and makes it in the first call that may.
cb_status cb_follower_try(cb_follower *follower, cb_nav_query *query, cb_vec3 position,
                          bool may_search, cb_follower_step *step);

#endif

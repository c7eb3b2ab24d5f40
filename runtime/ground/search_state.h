// A search that can stop and go on, for as long as neither the ground nor the query's marks change.
#ifndef CB_RUNTIME_GROUND_SEARCH_STATE_H
#define CB_RUNTIME_GROUND_SEARCH_STATE_H

#include "runtime/ground/open_list.h"

typedef struct cb_search {
    cb_nav_query *query;
    const cb_search_task *task;
    cb_open_list open;
    uint32_t step_count;
    double bound; // The cost of the dearest target. Nothing dearer is worth following.
    bool exhausted;
} cb_search;

void cb_search_begin(cb_nav_query *query, const cb_search_task *task, cb_search *state);

// Follows at most `work` views, and adds them to the query's. CB_PENDING, or as cb_search_run.
cb_status cb_search_continue(cb_search *state, uint64_t work);

#endif

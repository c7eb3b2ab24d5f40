// Tries paths across a world in one setting of its states after another, as `citybake path` would,
// in bounded memory.
#ifndef CB_INSPECT_CHECK_ROUTE_RUNNER_H
#define CB_INSPECT_CHECK_ROUTE_RUNNER_H

#include "builders/nav/expectation_format.h"
#include "inspect/navigator.h"

// Starts zeroed but for the path. It is quickest if one route is tried in all its settings in turn.
typedef struct cb_route_runner {
    const char *path;
    cb_navigator navigator; // It holds the latest path, and is in the latest states.
    cb_vec3 from, to;       // Of the latest route.
} cb_route_runner;

// `agent` must last as long as the runner. `values` are as in cb_store.
cb_status cb_route_run(cb_route_runner *runner, const char *agent, cb_vec3 from, cb_vec3 to,
                       const uint8_t *values, cb_outcome *outcome, cb_error *error);
void cb_route_runner_close(cb_route_runner *runner);

// The status that a path query gives for it.
cb_status cb_outcome_status(cb_outcome outcome);

#endif

#include "inspect/check/route_runner.h"

#include "base/status.h"
#include "citybake/zones.h"
#include "runtime/world.h"

#include <string.h>

// A navigator keeps the zones that it has loaded, so past this it makes way for a new one.
#define MOST_ZONE_BYTES 96e6

cb_status cb_route_run(cb_route_runner *runner, const char *agent, cb_vec3 from, cb_vec3 to,
                       const uint8_t *values, cb_outcome *outcome, cb_error *error)
{
    cb_navigator *navigator = &runner->navigator;
    // The same route in other states would only load the same zones again.
    const bool is_repeat = cb_distance(from, runner->from) + cb_distance(to, runner->to) == 0;
    runner->from = from;
    runner->to = to;
    if (!navigator->query || strcmp(navigator->def.agent, agent) != 0 ||
        (!is_repeat && (double)cb_world_zone_bytes(navigator->world) > MOST_ZONE_BYTES)) {
        cb_navigator_close(navigator);
        CB_TRY(cb_navigator_open_path(runner->path, agent, navigator, error));
    }
    CB_TRY(cb_world_want_states(navigator->world, values, error));
    CB_TRY(cb_world_update(navigator->world, error));
    const cb_status status = cb_navigator_path(navigator, from, to, error);
    *outcome = status == CB_OK         ? CB_OUTCOME_COMPLETE
               : status == CB_OFF_MESH ? CB_OUTCOME_OFF_MESH
                                       : CB_OUTCOME_UNREACHABLE;
    return cb_is_answer(status) ? CB_OK : status;
}

void cb_route_runner_close(cb_route_runner *runner)
{
    cb_navigator_close(&runner->navigator);
}

cb_status cb_outcome_status(cb_outcome outcome)
{
    return outcome == CB_OUTCOME_COMPLETE   ? CB_OK
           : outcome == CB_OUTCOME_OFF_MESH ? CB_OFF_MESH
                                            : CB_UNREACHABLE;
}

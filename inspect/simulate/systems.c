#include "inspect/simulate/system.h"

// Each is in rows/.
extern const cb_system cb_director_system, cb_pedestrians_system, cb_critters_system,
    cb_traffic_system, cb_platforms_system, cb_bots_system, cb_swarm_system;

// A system hears in the same tick what those before it have to say.
const cb_system *const cb_systems[CB_MAX_SYSTEMS + 1] = {
    &cb_platforms_system,   &cb_director_system, &cb_bots_system,    &cb_swarm_system,
    &cb_pedestrians_system, &cb_critters_system, &cb_traffic_system, NULL};

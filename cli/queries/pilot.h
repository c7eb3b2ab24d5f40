// A world opened for an agent that flies or swims. Like the navigator, it loads only the zones that
// an answer depends on and raises the search's budget as needed.
#ifndef CB_CLI_QUERIES_PILOT_H
#define CB_CLI_QUERIES_PILOT_H

#include "citybake/air_path.h"
#include "citybake/trips.h"
#include "cli/queries/navigator.h"

typedef struct cb_pilot {
    cb_world *world;
    cb_navigator ground; // Open, and the owner of the world, only if the agent may walk.
    cb_air_query_def def;
    cb_trip_query *trips; // Only with several media, and then the owner of the query.
    cb_air_query *query;
    uint32_t media; // CB_AIR_MEDIUM_ bits: those that it may use.
    double snap_m;
    uint32_t *wanted_zones;
    cb_trip trip; // The latest path that was found.
} cb_pilot;

// The choice must outlive the pilot. Close it whatever the result.
cb_status cb_pilot_open(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_pilot *pilot, cb_error *error);
void cb_pilot_close(cb_pilot *pilot);

// Each gives CB_OK, CB_OFF_MESH, (for a path) CB_UNREACHABLE, or a failure with a message.

// In any of its media, the ground included.
cb_status cb_pilot_nearest(cb_pilot *pilot, cb_vec3 at, double within_m, cb_vec3 *point,
                           uint32_t *medium, cb_error *error);

// With a negative radius it casts the agent, and otherwise a sphere that meets only solid voxels.
cb_status cb_pilot_cast(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, double radius_m, cb_air_hit *hit,
                        cb_error *error);

// No shorter way leads through a zone that is still absent.
cb_status cb_pilot_path(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, cb_error *error);

// Loads the zones that come within `reach_m` of a segment, seen from above.
cb_status cb_pilot_load_along(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, double reach_m,
                              cb_error *error);

// "ground", "air", "water", or for the two last together "surface".
const char *cb_medium_word(uint32_t medium);

#endif

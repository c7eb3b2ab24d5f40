// --why for an agent that flies or swims: which end is at fault, and which states would help.
#ifndef CB_CLI_QUERIES_FLIGHT_WHY_H
#define CB_CLI_QUERIES_FLIGHT_WHY_H

#include "cli/emit.h"
#include "cli/queries/pilot.h"

typedef struct cb_flight_cause {
    const char *kind;  // "blocked", "medium", "bounds", "apart" or "state".
    const char *name;  // "start" or "goal", or the state's. It lasts as long as the pilot.
    const char *value; // For a state.
    cb_vec3 at;        // For an end.
    bool has_nearest;
    cb_vec3 nearest;
} cb_flight_cause;

// Starts zeroed.
typedef struct cb_flight_why {
    CB_ARRAY(cb_flight_cause) causes;
    char *fault;  // What is wrong. NULL if there is a path.
    char *remedy; // The states in which there would be a way. NULL if none was found or sought.
} cb_flight_why;

// Replaces what `why` held. `answer` is cb_pilot_path's for the same points. Trying states replaces
// the pilot's path, and leaves the world's states as they were.
cb_status cb_flight_explain(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, cb_status answer,
                            bool try_states, cb_flight_why *why, cb_error *error);
void cb_flight_why_free(cb_flight_why *why);

// Writes "why", which is null if there is a path.
void cb_flight_why_emit(cb_emitter *out, const cb_flight_why *why);

// One line, which begins with `head`.
void cb_flight_why_print(const char *head, const cb_flight_why *why);

#endif

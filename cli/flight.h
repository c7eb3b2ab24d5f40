// A path for an agent that flies or swims, as `path`, `render` and `export` ask for and report it.
#ifndef CB_CLI_FLIGHT_H
#define CB_CLI_FLIGHT_H

#include "cli/flight_why.h"
#include "inspect/air_trace.h"

typedef struct cb_flight {
    cb_pilot pilot;
    bool asks_why, smooths;
    cb_vec3 heading; // Zero: along the path.
    // The latest answer.
    cb_vec3 from, to;
    cb_status answer;
    cb_flight_why why;
} cb_flight;

// Close the flight whatever the result.
cb_status cb_flight_open(const cb_arguments *arguments, const cb_agent_choice *choice, bool smooths,
                         cb_flight *flight, cb_error *error);
void cb_flight_close(cb_flight *flight);

// Returns what cb_pilot_path does. `names_fault` fills in why.fault even without --why.
cb_status cb_flight_ask(cb_flight *flight, cb_vec3 from, cb_vec3 to, bool names_fault,
                        cb_error *error);

// The latest answer: as JSON, for people, and as a line of a batch.
void cb_flight_emit(const cb_flight *flight);
void cb_flight_print(const cb_flight *flight);
void cb_flight_print_line(const cb_flight *flight);

#endif

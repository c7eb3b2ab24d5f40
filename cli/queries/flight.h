// A path for an agent that flies or swims, as `path`, `render` and `export` ask for and report it.
#ifndef CB_CLI_QUERIES_FLIGHT_H
#define CB_CLI_QUERIES_FLIGHT_H

#include "citybake/air_curve.h"
#include "cli/queries/flight_why.h"
#include "inspect/draw/air_trace.h"

#define CB_HEADING_FLAG                                                                            \
    {                                                                                              \
        .name = "heading", .kind = CB_FLAG_POINT, .value = "X,Y,Z",                                \
        .help = "The direction in which a flyer or swimmer sets out. Its path is then smoothed "   \
                "into curves that begin that way."                                                 \
    }

typedef struct cb_flight {
    cb_pilot pilot;
    bool asks_why, smooths;
    cb_vec3 heading; // Zero: along the path.
    // The latest answer.
    cb_vec3 from, to;
    cb_status answer;
    cb_flight_why why;
    CB_ARRAY(cb_curve) curves;     // End to end. Walks and transitions are straight ones.
    cb_air_smooth_result smoothed; // Summed over the legs.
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

// Asks for the path from --from to --to, and keeps what a picture shows of its search. The trace
// starts zeroed. Free it whatever the result.
cb_status cb_flight_trace(const cb_arguments *arguments, cb_flight *flight, cb_air_trace *trace,
                          cb_error *error);

// The member "path" of `render` and `export`, and their lines for people.
void cb_flight_emit_trace(cb_emitter *out, const cb_flight *flight, const cb_air_trace *trace);
void cb_flight_print_trace(const cb_flight *flight, const cb_air_trace *trace);

#endif

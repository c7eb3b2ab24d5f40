#include "cli/flight.h"

#include "cli/print.h"
#include "runtime/air/path.h"

cb_status cb_flight_open(const cb_arguments *arguments, const cb_agent_choice *choice, bool smooths,
                         cb_flight *flight, cb_error *error)
{
    *flight = (cb_flight){.asks_why = cb_flag_given(arguments, "why"), .smooths = smooths};
    return cb_pilot_open(arguments, choice, &flight->pilot, error);
}

void cb_flight_close(cb_flight *flight)
{
    cb_flight_why_free(&flight->why);
    cb_pilot_close(&flight->pilot);
}

static cb_status search(cb_flight *flight, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    flight->from = from;
    flight->to = to;
    cb_flight_why_free(&flight->why);
    flight->answer = cb_pilot_path(&flight->pilot, from, to, error);
    return cb_is_answer(flight->answer) ? CB_OK : flight->answer;
}

static cb_status finish(cb_flight *flight, bool names_fault, cb_error *error)
{
    if (flight->asks_why || names_fault) {
        CB_TRY(cb_flight_explain(&flight->pilot, flight->from, flight->to, flight->answer,
                                 flight->asks_why, &flight->why, error));
    }
    return flight->answer;
}

cb_status cb_flight_ask(cb_flight *flight, cb_vec3 from, cb_vec3 to, bool names_fault,
                        cb_error *error)
{
    CB_TRY(search(flight, from, to, error));
    return finish(flight, names_fault, error);
}

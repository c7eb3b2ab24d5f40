#include "cli/queries/flight.h"

#include "cli/print.h"
#include "runtime/air/path.h"

enum { STEPS_PER_CURVE = 16 };

// How far from its path a curve is expected to swing.
#define CURVE_REACH_M 64.0

cb_status cb_flight_open(const cb_arguments *arguments, const cb_agent_choice *choice, bool smooths,
                         cb_flight *flight, cb_error *error)
{
    const bool headed = cb_flag_given(arguments, "heading");
    *flight = (cb_flight){.asks_why =
                              cb_flag_declared(arguments, "why") && cb_flag_given(arguments, "why"),
                          .smooths = smooths || headed,
                          .heading = cb_flag_point(arguments, "heading")};
    if (headed && cb_length(flight->heading) == 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--heading takes a direction, such as 1,0,0");
    }
    return cb_pilot_open(arguments, choice, &flight->pilot, error);
}

void cb_flight_close(cb_flight *flight)
{
    cb_flight_why_free(&flight->why);
    cb_pilot_close(&flight->pilot);
    free(flight->curves.items);
}

// There is room for it.
static void add_straight(cb_flight *flight, cb_vec3 from, cb_vec3 to)
{
    flight->curves.items[flight->curves.count++] =
        (cb_curve){{from, cb_lerp(from, to, 1.0 / 3), cb_lerp(from, to, 2.0 / 3), to}};
    flight->smoothed.length_m += cb_distance(from, to);
}

static cb_status smooth_leg(cb_flight *flight, const cb_trip_leg *leg, cb_error *error)
{
    cb_pilot *pilot = &flight->pilot;
    const cb_vec3 *corners = pilot->trip.points + leg->first_point;
    const bool first = leg->first_point == 0;
    const cb_air_smooth_def def = {.struct_size = sizeof def,
                                   .heading = first ? flight->heading : (cb_vec3){0}};
    // A curve that met an absent zone would be taken for blocked.
    for (uint32_t i = 1; i < leg->point_count; i++) {
        CB_TRY(cb_pilot_load_along(pilot, corners[i - 1], corners[i], CURVE_REACH_M, error));
    }
    cb_air_smooth_result result = {.struct_size = sizeof result};
    const cb_status status = cb_air_smooth_path(
        pilot->query, &def, corners, leg->point_count, flight->curves.items + flight->curves.count,
        flight->curves.capacity - flight->curves.count, &result);
    if (status != CB_OK) {
        return CB_FAIL(error, CB_ERR_INPUT, "the path from %s could not be smoothed (%s)",
                       cb_spell_point(corners[0]).text, cb_status_name(status));
    }
    flight->curves.count += result.curve_count;
    flight->smoothed.start = first ? result.start : flight->smoothed.start;
    flight->smoothed.wide_corners += result.wide_corners;
    flight->smoothed.tight_corners += result.tight_corners;
    flight->smoothed.sharp_corners += result.sharp_corners;
    flight->smoothed.length_m += result.length_m;
    return CB_OK;
}

static cb_status smooth(cb_flight *flight, cb_error *error)
{
    const cb_trip *trip = &flight->pilot.trip;
    for (uint32_t i = 0; i < trip->leg_count; i++) {
        const cb_trip_leg *leg = &trip->legs[i];
        const cb_vec3 *corners = trip->points + leg->first_point;
        const size_t room = flight->curves.count + CB_SMOOTH_CAPACITY((size_t)leg->point_count) + 1;
        if (!CB_RESERVE(flight->curves, room)) {
            return CB_FAIL_MEMORY(error);
        }
        if (i > 0) {
            add_straight(flight, corners[-1], corners[0]);
        }
        for (uint32_t k = 1; leg->medium == CB_MEDIUM_GROUND && k < leg->point_count; k++) {
            add_straight(flight, corners[k - 1], corners[k]);
        }
        if (leg->medium != CB_MEDIUM_GROUND && leg->point_count > 1) {
            CB_TRY(smooth_leg(flight, leg, error));
        }
    }
    return CB_OK;
}

static cb_status search(cb_flight *flight, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    flight->from = from;
    flight->to = to;
    flight->curves.count = 0;
    flight->smoothed = (cb_air_smooth_result){0};
    cb_flight_why_free(&flight->why);
    flight->answer = cb_pilot_path(&flight->pilot, from, to, error);
    return cb_is_answer(flight->answer) ? CB_OK : flight->answer;
}

static cb_status finish(cb_flight *flight, bool names_fault, cb_error *error)
{
    if (flight->answer == CB_OK && flight->smooths) {
        CB_TRY(smooth(flight, error));
    }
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

static bool keep_search(const cb_air_query *query, cb_air_trace *trace)
{
    const size_t nodes = cb_air_expanded_nodes(query, NULL, 0);
    const size_t points = cb_air_raw_path(query, NULL, 0);
    if (!CB_RESERVE(trace->expanded, nodes) || !CB_RESERVE(trace->raw, points)) {
        return false;
    }
    trace->expanded.count = cb_air_expanded_nodes(query, trace->expanded.items, nodes);
    trace->raw.count = cb_air_raw_path(query, trace->raw.items, points);
    return true;
}

static bool keep_path(const cb_flight *flight, cb_air_trace *trace)
{
    const cb_trip *trip = &flight->pilot.trip;
    bool ok = CB_PUSH(trace->smooth, trip->points[0]);
    for (size_t i = 0; i < flight->curves.count; i++) {
        for (int step = 1; ok && step <= STEPS_PER_CURVE; step++) {
            ok = CB_PUSH(trace->smooth,
                         cb_curve_point(&flight->curves.items[i], (double)step / STEPS_PER_CURVE));
        }
    }
    for (uint32_t i = 0; ok && i < trip->count; i++) {
        ok = CB_PUSH(trace->corners, trip->points[i]);
    }
    for (uint32_t i = 1; ok && i < trip->leg_count; i++) {
        const cb_vec3 *after = trip->points + trip->legs[i].first_point;
        cb_callout callout = {.from = after[-1], .to = after[0]};
        snprintf(callout.text, sizeof callout.text, "%s",
                 cb_transition_name(trip->legs[i - 1].transition));
        ok = CB_PUSH(trace->transitions, callout);
    }
    return ok;
}

cb_status cb_flight_trace(const cb_arguments *arguments, cb_flight *flight, cb_air_trace *trace,
                          cb_error *error)
{
    CB_TRY(search(flight, cb_flag_point(arguments, "from"), cb_flag_point(arguments, "to"), error));
    // Smoothing may load zones, after which the search is forgotten. Of a trip's many searches,
    // the last need not be one that it follows.
    if (flight->answer == CB_OK && !flight->pilot.trips &&
        !keep_search(flight->pilot.query, trace)) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_status status = finish(flight, true, error);
    return status != CB_OK || keep_path(flight, trace) ? status : CB_FAIL_MEMORY(error);
}

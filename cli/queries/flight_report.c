// The part of cli/queries/flight.h that prints.
#include "cli/queries/flight.h"

#include "cli/print.h"

static const char *const fit_names[] = {
    [CB_FIT_WIDE] = "wide", [CB_FIT_TIGHT] = "tight", [CB_FIT_STRAIGHT] = "straight"};

static void emit_legs(cb_emitter *out, const cb_trip *trip)
{
    cb_emit_array(out, "legs");
    for (uint32_t i = 0; i < trip->leg_count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "medium", cb_medium_word(trip->legs[i].medium));
        cb_emit_count(out, "first", trip->legs[i].first_point);
        cb_emit_count(out, "count", trip->legs[i].point_count);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_emit_array(out, "transitions");
    for (uint32_t i = 1; i < trip->leg_count; i++) {
        const uint32_t point = trip->legs[i].first_point - 1;
        cb_emit_object(out, NULL);
        cb_emit_text(out, "kind", cb_transition_name(trip->legs[i - 1].transition));
        cb_emit_count(out, "point", point);
        cb_emit_point(out, "from", trip->points[point]);
        cb_emit_point(out, "to", trip->points[point + 1]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void emit_curves(cb_emitter *out, const cb_flight *flight)
{
    if (flight->answer != CB_OK) {
        cb_emit_text(out, "smooth", NULL);
        return;
    }
    cb_emit_object(out, "smooth");
    cb_emit_metres(out, "length", flight->smoothed.length_m);
    cb_emit_text(out, "start", fit_names[flight->smoothed.start]);
    cb_emit_count(out, "wide_corners", flight->smoothed.wide_corners);
    cb_emit_count(out, "tight_corners", flight->smoothed.tight_corners);
    cb_emit_count(out, "sharp_corners", flight->smoothed.sharp_corners);
    cb_emit_array(out, "curves");
    for (size_t i = 0; i < flight->curves.count; i++) {
        cb_emit_array(out, NULL);
        for (int k = 0; k < 4; k++) {
            cb_emit_point(out, NULL, flight->curves.items[i].points[k]);
        }
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

static cb_nav_path links_of(const cb_trip *trip)
{
    return (cb_nav_path){
        .links = trip->links, .link_count = trip->link_count, .link_capacity = trip->link_capacity};
}

void cb_flight_emit(const cb_flight *flight)
{
    const cb_trip none = {.length_m = NAN, .cost = NAN};
    const cb_trip *trip = flight->answer == CB_OK ? &flight->pilot.trip : &none;
    const cb_nav_path links = links_of(trip);
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", cb_path_status_name(flight->answer));
    cb_emit_metres(&out, "length", trip->length_m);
    cb_emit_metres(&out, "cost", trip->cost);
    cb_emit_array(&out, "points");
    for (uint32_t i = 0; i < trip->count; i++) {
        cb_emit_point(&out, NULL, trip->points[i]);
    }
    cb_emit_end(&out);
    cb_emit_path_links(&out, &links);
    emit_legs(&out, trip);
    if (flight->smooths) {
        emit_curves(&out, flight);
    }
    if (flight->asks_why) {
        cb_flight_why_emit(&out, &flight->why);
    }
    cb_emit_end(&out);
}

static void print_curve(const char *head, const cb_curve *curve)
{
    for (int k = 0; k < 4; k++) {
        printf("%s%s", k ? " " : head, cb_spell_point(curve->points[k]).text);
    }
}

static void print_fault(const cb_flight *flight, const char *joint)
{
    fputs(cb_path_status_name(flight->answer), stdout);
    if (flight->why.fault) {
        cb_flight_why_print(joint, &flight->why);
    } else {
        putchar('\n');
    }
}

void cb_flight_print(const cb_flight *flight)
{
    if (flight->answer != CB_OK) {
        print_fault(flight, ": ");
        return;
    }
    const cb_trip *trip = &flight->pilot.trip;
    const cb_nav_path links = links_of(trip);
    printf("complete: %.2f m, cost %.2f, %u point%s\n", trip->length_m, trip->cost, trip->count,
           trip->count == 1 ? "" : "s");
    for (uint32_t i = 0; i < trip->leg_count; i++) {
        const cb_trip_leg *leg = &trip->legs[i];
        printf("%s%s%s:\n", i ? cb_transition_name(leg[-1].transition) : "", i ? ", then " : "",
               cb_medium_word(leg->medium));
        for (uint32_t k = leg->first_point; k < leg->first_point + leg->point_count; k++) {
            printf("  %s\n", cb_spell_point(trip->points[k]).text);
            cb_print_path_link(&links, k);
        }
    }
    if (flight->smooths) {
        printf("smooth: %.2f m, %zu Bezier curve%s, with a %s start\n", flight->smoothed.length_m,
               flight->curves.count, flight->curves.count == 1 ? "" : "s",
               fit_names[flight->smoothed.start]);
    }
    for (size_t i = 0; i < flight->curves.count; i++) {
        print_curve("  ", &flight->curves.items[i]);
        putchar('\n');
    }
}

// "complete 12.5 0,0,0 take_off 0,2,1 9,5,1", and then "curve" before each four control points.
void cb_flight_print_line(const cb_flight *flight)
{
    if (flight->answer != CB_OK) {
        print_fault(flight, " ");
        return;
    }
    const cb_trip *trip = &flight->pilot.trip;
    printf("complete %s", cb_spell_metres(trip->length_m).text);
    for (uint32_t i = 0; i < trip->leg_count; i++) {
        const cb_trip_leg *leg = &trip->legs[i];
        if (i > 0) {
            printf(" %s", cb_transition_name(leg[-1].transition));
        }
        for (uint32_t k = 0; k < leg->point_count; k++) {
            printf(" %s", cb_spell_point(trip->points[leg->first_point + k]).text);
        }
    }
    for (size_t i = 0; i < flight->curves.count; i++) {
        print_curve(" curve ", &flight->curves.items[i]);
    }
    putchar('\n');
}

void cb_flight_emit_trace(cb_emitter *out, const cb_flight *flight, const cb_air_trace *trace)
{
    const bool complete = flight->answer == CB_OK;
    cb_emit_object(out, "path");
    cb_emit_text(out, "status", cb_path_status_name(flight->answer));
    cb_emit_metres(out, "length", complete ? flight->pilot.trip.length_m : NAN);
    cb_emit_metres(out, "smooth_length", complete ? flight->smoothed.length_m : NAN);
    cb_emit_count(out, "expanded", trace->expanded.count);
    if (flight->asks_why) {
        cb_flight_why_emit(out, &flight->why);
    }
    cb_emit_end(out);
}

void cb_flight_print_trace(const cb_flight *flight, const cb_air_trace *trace)
{
    if (flight->answer != CB_OK) {
        print_fault(flight, ": ");
        return;
    }
    printf("Path: %.1f m, or %.1f m smoothed", flight->pilot.trip.length_m,
           flight->smoothed.length_m);
    if (trace->expanded.count > 0) {
        printf("; nodes expanded: %s", cb_spell_count(trace->expanded.count).text);
    }
    putchar('\n');
}

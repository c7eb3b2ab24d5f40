// The line that a player flies: straight legs between points, seen from above.
#ifndef CB_INSPECT_STREAM_ITINERARY_H
#define CB_INSPECT_STREAM_ITINERARY_H

#include "base/maths.h"
#include "base/memory.h"

typedef CB_ARRAY(cb_vec3) cb_itinerary;

// Appends a tour of a box: two straight runs with right angles between them, a U-turn, and then
// diagonals that rebound from its sides. False if memory ran out.
bool cb_itinerary_tour(cb_box box, cb_itinerary *itinerary);

double cb_itinerary_length_m(const cb_itinerary *itinerary);

// Starts zeroed.
typedef struct cb_itinerary_cursor {
    size_t leg;
    double leg_starts_m;
} cb_itinerary_cursor;

// Where one is after `distance_m`, which never falls from call to call, and one's unit heading.
// False at and beyond the end, where the position is the last point and the heading is zero.
bool cb_itinerary_locate(const cb_itinerary *itinerary, cb_itinerary_cursor *cursor,
                         double distance_m, cb_vec3 *position, cb_vec3 *heading);

#endif

// Planning across media. Columns of voxels are searched for places to cross, and the best few
// between each two spaces are kept. A search over those asks the media for their own paths, but
// only for legs that look as if they could win.
#ifndef CB_RUNTIME_MOTION_TRIP_PLANNER_H
#define CB_RUNTIME_MOTION_TRIP_PLANNER_H

#include "runtime/motion/trip/query.h"

enum {
    CB_MAX_SPACES = 512,
    CB_MAX_CROSSINGS = 1024,
    CB_MAX_TRANSITIONS = 64, // In one trip.
    CB_KNOWN_LEGS = 256,
    CB_LEG_POINTS = 1024,
    CB_NO_SPACE = CB_MAX_SPACES
};

// The first two crossings are the trip's ends. Each leads from its point to the same point.
enum { CB_TRIP_START, CB_TRIP_GOAL, CB_TRIP_ENDS };

// All that can be reached from a point, and back, within one medium.
typedef struct cb_trip_space {
    uint32_t medium;
    cb_vec3 point;
    const cb_polygon *polygon; // On the ground: that of the point.
    const cb_island *name;     // The same for all of a ground that is small and has no links.
} cb_trip_space;

typedef struct cb_trip_crossing {
    cb_transition_kind kind;
    uint32_t source, target; // Spaces.
    uint32_t merits;         // A bit for each reason to keep it. With none, its place is free.
    cb_vec3 from, to, facing;
    double cost;
} cb_trip_crossing;

typedef struct cb_known_leg {
    cb_vec3 from, to;
    double cost; // INFINITY if there is no path.
} cb_known_leg;

// Costs run from the start to the far side of a crossing.
typedef struct cb_arrival {
    double sure, hoped; // The least by a leg that has been searched, and by one that has not.
    uint32_t sure_from, hoped_from;
    uint32_t hops; // The fewest legs from here to the goal.
    bool closed;
    uint64_t tried[CB_MAX_CROSSINGS / 64]; // A bit for each crossing that it was searched from.
} cb_arrival;

typedef struct cb_planner {
    cb_trip_query *query;
    cb_trip_request request;
    uint32_t kinds;    // A bit for each transition that this trip may make.
    double least_cost; // Of a metre.
    uint64_t columns;
    bool met_absent, met_limit; // Reasons not to call a failure CB_UNREACHABLE.

    uint32_t space_count, crossing_count, leg_count;
    bool changed; // The crossings have, since the last search.
    cb_trip_space spaces[CB_MAX_SPACES];
    uint8_t leads[CB_MAX_SPACES][CB_MAX_SPACES]; // Zero if not known, or else one more than a bool.
    cb_trip_crossing crossings[CB_MAX_CROSSINGS];
    cb_arrival arrivals[CB_MAX_CROSSINGS];
    cb_known_leg legs[CB_KNOWN_LEGS];
    cb_vec3 points[CB_LEG_POINTS];

    // The best trip so far, with both its ends.
    double cost;
    uint32_t route_count;
    cb_trip_crossing route[CB_MAX_TRANSITIONS + CB_TRIP_ENDS];
} cb_planner;

static inline cb_status cb_planner_note(cb_planner *planner, cb_status status)
{
    planner->met_absent |= status == CB_NOT_LOADED;
    planner->met_limit |= status == CB_OUT_OF_BUDGET;
    return status;
}

// spaces.c

// The space of a point that is free or on the mesh. CB_NO_SPACE if there are too many.
uint32_t cb_trip_space_at(cb_planner *planner, uint32_t medium, cb_vec3 point);

// Whether a path within one medium leads from one space to the other.
bool cb_trip_space_leads(cb_planner *planner, uint32_t from, uint32_t to);

// Marks the spaces that the crossings lead to from the start, or from which they lead to the goal.
void cb_trip_spaces_spread(cb_planner *planner, int end, bool marks[CB_MAX_SPACES]);

// Whether all ground that is joined to the space is known to lie in the box, seen from above.
bool cb_ground_lies_within(const cb_planner *planner, uint32_t space, cb_box box);

// columns.c

// Keeps the crossings over and under a point that are better than those it has.
void cb_column_search(cb_planner *planner, cb_vec3 at);

// Keeps the crossings of one kind that begin in the point's space, or with CB_TRIP_GOAL that end in
// it, whatever others it has. Returns false if there is none.
bool cb_column_pin(cb_planner *planner, cb_vec3 at, cb_transition_kind kind, int side);

// Whether the column passes through the air or the water of a marked space.
bool cb_column_meets(cb_planner *planner, cb_vec3 at, const bool marks[CB_MAX_SPACES]);

// search.c

// One medium's own path, added to the end of a trip. The counts grow even if it does not fit.
cb_status cb_leg_find(cb_trip_query *query, uint32_t medium, cb_vec3 from, cb_vec3 to,
                      cb_trip *trip);

// What a metre of the medium costs at least.
double cb_medium_rate(const cb_trip_query *query, uint32_t medium);

// Replaces the route, if the crossings now give a cheaper one.
void cb_planner_search(cb_planner *planner);

// survey.c

// Finds the route between two points that are in those media.
cb_status cb_planner_plan(cb_planner *planner, const uint32_t media[CB_TRIP_ENDS],
                          const cb_vec3 ends[CB_TRIP_ENDS]);

#endif

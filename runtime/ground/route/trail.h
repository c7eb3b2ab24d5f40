// A path in the making: corners that exact searches have found, a stretch at a time.
#ifndef CB_RUNTIME_GROUND_ROUTE_TRAIL_H
#define CB_RUNTIME_GROUND_ROUTE_TRAIL_H

#include "runtime/ground/search.h"

typedef struct cb_corner {
    cb_step step; // Its cost is that of the leg onward.
    // Enough to find its polygon again after an update.
    const cb_slot *slot;
    uint32_t patch;
    int turn; // The way it turned when it was found. If that changes, it holds the path no longer.
    bool loose; // It stands in the open, only for a search to start from.
} cb_corner;

typedef struct cb_trail {
    cb_corner *corners;
    uint32_t count, capacity;
    uint32_t unchecked; // The corners before this are known to be taut.
    bool rides;         // It has a corner on a platform.
} cb_trail;

void cb_trail_begin(cb_trail *trail, cb_place start);

// These three return false if there is no room.
bool cb_trail_append(cb_trail *trail, cb_place place);

// Crosses a link from the last corner, which must be at its entrance.
bool cb_trail_hop(cb_trail *trail, const cb_landing *entrance, double cost);

// Puts the way that a search found from corner `from` in place of all up to corner `to`. If `to` is
// the number of corners, the target becomes the last.
bool cb_trail_splice(cb_trail *trail, uint32_t from, uint32_t to, const cb_search_target *target);

// Draws the last corner back along its leg by `length`, in cells, and leaves it loose. False if
// rounding puts that point out of sight, or the leg is not all of one cost.
bool cb_trail_draw_back(cb_trail *trail, cb_nav_query *query, double length);

double cb_trail_cost(const cb_trail *trail, uint32_t from, uint32_t to);

// The next corner that is loose or turns another way by now, or zero. Each is reported once.
uint32_t cb_trail_next_slack(cb_trail *trail);

// Finds the corners' polygons again after an update. False if the trail can no longer be walked.
bool cb_trail_revalidate(cb_trail *trail, cb_nav_query *query);
bool cb_corner_relocate(cb_corner *corner, uint32_t agent);
cb_corner cb_corner_at(cb_place place);

// Links the steps onward, as cb_tighten takes them, and returns the first.
cb_step *cb_trail_chain(cb_trail *trail);

#endif

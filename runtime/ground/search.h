// The cheapest ways from one place to others, at any angle.
#ifndef CB_RUNTIME_GROUND_SEARCH_H
#define CB_RUNTIME_GROUND_SEARCH_H

#include "runtime/ground/query.h"

// A point at which a way may turn. Costs are in cells, times the query's weights.
typedef struct cb_step {
    cb_place place;
    double cost;             // From the start.
    struct cb_step *link;    // The step before, or NULL at the start.
    cb_query_mark *mark;     // The least cost known for the same point.
    const cb_portal *border; // Set if it lies part-way along a portal between two costs.
    const cb_landing *via;   // Set if it is where a link ends: the link's other end.
} cb_step;

// The directions from `right` counter-clockwise to `left`: at most half a turn, or all if zero.
typedef struct cb_cone {
    cb_flat right, left;
} cb_cone;

// What a step sees through a portal, or, without one, around itself.
typedef struct cb_portal_view {
    cb_step *step;
    const cb_portal *portal;
    cb_cone cone;
    // The view is of no use once either end of the portal can be reached for less than its limit.
    const cb_query_mark *ends[2];
    double limits[2];
} cb_portal_view;

typedef struct cb_search_target {
    cb_place place;
    double cost;   // Out: INFINITY if no way leads there.
    cb_step *last; // Out: the last step before it. Lasts until the query's next call.
} cb_search_target;

typedef struct cb_search_task {
    cb_place start;
    cb_search_target *targets;
    uint32_t target_count;
    const cb_ground_tile *within; // If set, no way leaves this tile.
    bool on_foot;                 // No way takes a link, so each is as good in reverse.
    // The share by which it overrates the distance that is left. Above zero, it finishes sooner
    // with a way that is still taut, but may cost that share more than the least.
    double haste;
} cb_search_task;

// CB_OK, whether or not it reached the targets, or CB_OUT_OF_BUDGET.
cb_status cb_search_run(cb_nav_query *query, const cb_search_task *task);

#endif

// Distances from one place to many others on its island, found quickly and not quite exactly. Each
// is the length of a real way, and may exceed the shortest by a few cells.
#ifndef CB_RUNTIME_GROUND_ROUTE_SPREAD_H
#define CB_RUNTIME_GROUND_ROUTE_SPREAD_H

#include "runtime/ground/graph.h"

typedef struct cb_spread_goal {
    cb_place place;   // One without a polygon, or on another island, is never reached.
    float distance;   // Out: in cells, or INFINITY.
    cb_place halfway; // Out: the corner of the way that is nearest its middle. It may have none.
    uint32_t next, last_knot; // For the spread's own use.
} cb_spread_goal;

typedef struct cb_spread_task {
    const cb_graph *graph;
    cb_place from;
    cb_spread_goal *goals;
    uint32_t goal_count;
    void *memory; // Aligned as malloc would. With too little, the farther goals are not reached.
    size_t memory_size;
} cb_spread_task;

// Ample memory for any spread over the graph.
size_t cb_spread_memory_size(const cb_graph *graph);

// Returns how many polygons it crossed.
uint32_t cb_spread(const cb_spread_task *task);

#endif

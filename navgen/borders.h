// Where the route graph crosses the borders between a tile's islands.
#ifndef CB_NAVGEN_BORDERS_H
#define CB_NAVGEN_BORDERS_H

#include "base/memory.h"
#include "runtime/ground/graph.h"

typedef struct cb_ford {
    const cb_polygon *sides[2];
    cb_flat at;
} cb_ford;

typedef CB_ARRAY(cb_ford) cb_fords;

// Appends fords about `spacing` cells apart along every border. False if memory ran out.
bool cb_borders_find_fords(const cb_graph *graph, double spacing, cb_fords *fords);

#endif

// The graph of a tile under the cut-outs that are wanted.
#ifndef CB_RUNTIME_GROUND_CUT_GRAPH_H
#define CB_RUNTIME_GROUND_CUT_GRAPH_H

#include "runtime/ground/grid.h"

typedef struct cb_cut_graph {
    cb_graph graph;
    cb_rim rim;
    cb_cut *cut; // With its pieces numbered, but no baked graph. NULL if nothing cuts the tile.
} cb_cut_graph;

// Changes nothing in the tile. False if memory ran out. Free the result either way.
bool cb_cut_graph_build(const cb_ground *ground, const cb_ground_tile *tile, cb_cut_graph *made);
void cb_cut_graph_free(const cb_allocator *allocator, cb_cut_graph *made);

#endif

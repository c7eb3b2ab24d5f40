// Tiles under cut-outs. Such a tile's graph is made of pieces of its baked polygons, and its baked
// graph is put aside until the last cut-out has gone.
#ifndef CB_RUNTIME_GROUND_CUT_H
#define CB_RUNTIME_GROUND_CUT_H

#include "runtime/ground/seam.h"

struct cb_ground;

typedef struct cb_cut {
    cb_graph baked; // Without seams or landings.
    cb_rim baked_rim;
    uint32_t first_piece[]; // By patch, and one more: its polygons in the tile's graph.
} cb_cut;

// Gives a tile that is not seated the graph that the wanted cut-outs leave it. False, and nothing
// changes, if memory ran out.
bool cb_cuts_apply_to(const struct cb_ground *ground, struct cb_ground_tile *tile);

// The same for every resident tile whose cut-outs have changed: for all of them, or for none.
bool cb_cuts_apply(struct cb_ground *ground);

// Gives a tile that is not seated its baked graph back.
void cb_cuts_undo(const cb_allocator *allocator, struct cb_ground_tile *tile);

// The polygons that are left of a patch, which lie together in the tile's graph.
cb_polygon *cb_tile_pieces(const struct cb_ground_tile *tile, uint32_t patch, uint32_t *count);

#endif

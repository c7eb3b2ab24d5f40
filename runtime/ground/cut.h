// Tiles under cut-outs. Such a tile's graph is made of pieces of its baked polygons, and its baked
// graph is put aside until the last cut-out has gone.
#ifndef CB_RUNTIME_GROUND_CUT_H
#define CB_RUNTIME_GROUND_CUT_H

#include "runtime/ground/seam.h"

struct cb_ground;

typedef struct cb_cut {
    cb_graph baked; // Without seams or landings.
    cb_rim baked_rim;
    uint32_t *first_piece; // By patch, and one more: its polygons in the tile's graph.
} cb_cut;

#endif

// Triangles between points of the lattice. Each change is allowed by an exact test, so whatever is
// asked of them, they cover their outline once and each has some area.
#ifndef CB_RUNTIME_GROUND_TRIANGULATION_H
#define CB_RUNTIME_GROUND_TRIANGULATION_H

#include "runtime/ground/convex.h"

// One side of an edge, with its face to the left. The other side of `e` is `e ^ 1`.
typedef struct cb_half_edge {
    uint32_t from; // A point.
    uint32_t next, previous;
    bool outside; // Its face is all that lies beyond the outline.
} cb_half_edge;

typedef struct cb_triangulation {
    const cb_flat *points;
    cb_half_edge *edges;
    uint32_t edge_count;
    uint32_t *leaving; // By point: one of its edges.
    uint32_t *queue;
} cb_triangulation;

// The points are distinct. `outline` lists those that are corners of their hull, counter-clockwise
// and with no three in line. False if memory ran out.
bool cb_triangulate(cb_arena *arena, const cb_flats *points, const uint32_t *outline,
                    uint32_t outline_count, cb_triangulation *mesh);

// Makes edges run straight from one point to another. Only edges that cross that line change.
void cb_triangulation_force(cb_triangulation *mesh, uint32_t from, uint32_t to);

// Makes one face of the two beside an edge, which keeps its number but belongs to none.
void cb_triangulation_dissolve(cb_triangulation *mesh, uint32_t edge);

static inline cb_flat cb_edge_start(const cb_triangulation *mesh, uint32_t edge)
{
    return mesh->points[mesh->edges[edge].from];
}

#endif

// Joining the graphs of two tiles along the side that they share.
#ifndef CB_RUNTIME_GROUND_SEAM_H
#define CB_RUNTIME_GROUND_SEAM_H

#include "runtime/ground/graph.h"

struct cb_ground;

typedef struct cb_rim_edge {
    cb_polygon *polygon;
    const cb_vertex *low, *high; // Its ends, in order along the side.
    double from, to;             // Where those are along the side.
} cb_rim_edge;

// A tile's seam edges, side by side, and in order along each.
typedef struct cb_rim {
    cb_rim_edge *edges;
    uint32_t first[CB_SIDES + 1];
} cb_rim;

// Where two seam edges overlap. The first of each pair leads east or south, and the second back.
typedef struct cb_crossing {
    cb_portal portals[2];
    cb_bridge bridges[2];
    bool bridged;
} cb_crossing;

typedef struct cb_seam {
    cb_crossing *crossings; // Ends with cb_release.
    size_t count;
} cb_seam;

// False if memory ran out. The edges end with cb_release.
bool cb_rim_build(const cb_allocator *allocator, const cb_graph_source *source,
                  const cb_graph *graph, cb_rim *rim);

// Finds the crossings on one side of `tile`, and changes neither graph. The result is the same
// from either tile. False if memory ran out.
bool cb_seam_find(const struct cb_ground *ground, const struct cb_ground_tile *tile, int side,
                  const struct cb_ground_tile *other, cb_seam *seam);

// Add the seam's portals and bridges to both graphs, and take them out again.
void cb_seam_join(const cb_seam *seam);
void cb_seam_part(const cb_seam *seam);

#endif

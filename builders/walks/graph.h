// Lays corridors between paired hubs, and so makes a tile's network.
#ifndef CB_BUILDERS_WALKS_GRAPH_H
#define CB_BUILDERS_WALKS_GRAPH_H

#include "builders/walks/hubs.h"
#include "runtime/life/walks/format.h"

// The ground that an edge serves.
typedef struct cb_edge_source {
    uint32_t hubs[2];
    double share; // Of what those two give to the way between them.
    cb_vec3 middle;
    cb_paving paving; // At its middle.
} cb_edge_source;

typedef struct cb_walk_graph {
    CB_ARRAY(cb_walk_node) nodes;
    CB_ARRAY(cb_walk_edge) edges;
    CB_ARRAY(cb_edge_source) sources; // By edge.
    uint32_t border_count;
} cb_walk_graph;

// Fills a zeroed graph, which the caller frees even after false, when memory ran out.
bool cb_walk_graph_lay(const cb_field *field, const cb_hubs *hubs, cb_walk_graph *graph);

// Drops crossings that lead nowhere, and then nodes without edges.
void cb_walk_graph_prune(cb_walk_graph *graph);

void cb_walk_graph_free(cb_walk_graph *graph);

static inline cb_vec3 cb_walk_graph_point(const cb_walk_graph *graph, uint32_t node)
{
    const cb_walk_node *at = &graph->nodes.items[node];
    return (cb_vec3){at->x, at->y, at->z};
}

static inline double cb_walk_graph_length(const cb_walk_graph *graph, const cb_walk_edge *edge)
{
    return cb_distance(cb_walk_graph_point(graph, edge->nodes[0]),
                       cb_walk_graph_point(graph, edge->nodes[1]));
}

#endif

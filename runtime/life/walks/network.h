// The baked network of sidewalks and crossings, as pedestrians read it: a graph for each tile, in
// the tile's gameplay zone and in each of its variants. Who belongs on it is worked out from the
// states' values, so the time of day changes no graph.
#ifndef CB_RUNTIME_LIFE_WALKS_NETWORK_H
#define CB_RUNTIME_LIFE_WALKS_NETWORK_H

#include "runtime/zones.h"

#define CB_CHUNK_WALK_TILE CB_CHUNK_TYPE('W', 'A', 'L', 'K')

enum { CB_WALK_MAX_DEGREE = 8 }; // Of one node, in one tile.

// Nodes on the borders of two tiles are one node if they are this near, from above and in height.
#define CB_WALK_JOIN_M 0.02
#define CB_WALK_JOIN_HEIGHT_M 0.5

typedef struct cb_walk_node {
    float x, y, z;              // On the ground, from the tile's origin.
    uint32_t first_end, degree; // Its edges, in the tile's `ends`.
} cb_walk_node;

// A corridor. Seen from above, every point within `half_width_m` of the segment between its nodes,
// round ends included, is on the first walking agent's baked navmesh. The ground there, sampled
// every half metre, is within 0.2 m of the height of the segment's nearest point.
typedef struct cb_walk_edge {
    uint32_t nodes[2];  // At least 0.1 m apart from above.
    float half_width_m; // For a person's centre, so it may be zero.
    bool is_crossing;   // From kerb to kerb may be several in a row, and pass a border.
} cb_walk_edge;

typedef enum cb_walk_kind {
    CB_WALK_PEOPLE,
    CB_WALK_BIRDS,
    CB_WALK_RATS,
    CB_WALK_KINDS
} cb_walk_kind;

// What a range has of one edge. A range is the ground that a spawn volume's shape, tags and
// districts pick out, and volumes that differ only in kind, density or states share one.
typedef struct cb_walk_cover {
    float ground_m2; // Of the ground that the edge serves. Zero on a crossing.
    bool holds_middle;
} cb_walk_cover;

// A spawn volume. It exists while all its tests pass.
typedef struct cb_walk_crowd {
    float density; // For each 100 square metres.
    uint32_t range;
    uint32_t first_test, test_count;
    uint8_t kind;
} cb_walk_crowd;

// The `object` of a part.
typedef struct cb_walk_tile {
    int32_t tile_x, tile_z;
    cb_vec3 origin;
    uint64_t hash; // Of the chunk: tiles that differ in anything differ in this.
    uint32_t node_count, edge_count;
    uint32_t border_count; // The nodes on its border come first.
    const cb_walk_node *nodes;
    const cb_walk_edge *edges;
    const uint32_t *ends;
    uint32_t range_count, crowd_count, test_count;
    const cb_walk_cover *covers; // By range, and then by edge.
    const cb_walk_crowd *crowds;
    const cb_state_test *tests;
} cb_walk_tile;

// In these three, `values` has the index of each state's value, or is NULL for the defaults.

// How many belong on an edge, by the ground that it serves.
double cb_walk_edge_count(const cb_walk_tile *tile, uint32_t edge, cb_walk_kind kind,
                          const uint8_t *values);

// People for each 100 square metres. A crossing has the density of its sidewalks.
double cb_walk_edge_density(const cb_walk_tile *tile, uint32_t edge, const uint8_t *values);

// It differs if the tile does, or the crowds that exist.
uint64_t cb_walk_tile_stamp(const cb_walk_tile *tile, const uint8_t *values);

// NULL unless the tile is resident and has a network in the present state. It lasts until the
// world's next update.
const cb_walk_tile *cb_walk_tile_find(const cb_zones *zones, int32_t tile_x, int32_t tile_z);

// Whether the world has a zone for the tile that is not resident.
bool cb_walk_tile_is_missing(const cb_zones *zones, int32_t tile_x, int32_t tile_z);

#endif

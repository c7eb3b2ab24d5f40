// The baked network of sidewalks and crossings, as pedestrians read it: a graph for each tile, in
// the tile's gameplay zone and in each of its variants.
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
    float density;      // People for each 100 square metres. A crossing has that of its sidewalks.
    float people;       // How many belong on it, by the ground that it serves. Zero on a crossing.
    float birds, rats;  // Likewise.
    bool is_crossing;   // From kerb to kerb may be several in a row, and pass a border.
} cb_walk_edge;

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
} cb_walk_tile;

// NULL unless the tile is resident and has a network in the present state. It lasts until the
// world's next update.
const cb_walk_tile *cb_walk_tile_find(const cb_zones *zones, int32_t tile_x, int32_t tile_z);

// Whether the world has a zone for the tile that is not resident.
bool cb_walk_tile_is_missing(const cb_zones *zones, int32_t tile_x, int32_t tile_z);

#endif

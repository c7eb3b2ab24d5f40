// Which polygons of a navmesh join up with a chosen place. It keeps a few bytes for each polygon,
// and no tile, so it serves cities that are too large to load.
#ifndef CB_INSPECT_SOURCES_NETWORK_H
#define CB_INSPECT_SOURCES_NETWORK_H

#include "inspect/sources/nav_source.h"

typedef struct cb_network_tile {
    int32_t tile_x, tile_z;
    uint32_t first, count; // Of its polygons, in `sets`.
} cb_network_tile;

typedef struct cb_network {
    CB_ARRAY(cb_network_tile) tiles;
    CB_ARRAY(uint32_t) sets; // For each polygon, the connected piece that it is in.
    uint32_t chosen;
} cb_network;

// Chooses the piece that is nearest to `start`, or if that is NULL the largest, with all that links
// lead to from it. Closed regions join nothing. Free the network whatever the result.
cb_status cb_network_find(const cb_nav_source *source, const cb_vec3 *start, cb_network *network,
                          cb_error *error);
void cb_network_free(cb_network *network);

// The piece of each of the tile's polygons, or NULL if it is not a tile that the network saw.
const uint32_t *cb_network_sets(const cb_network *network, const cb_nav_tile_data *tile);

#endif

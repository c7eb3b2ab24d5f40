// How much of each corridor's ground lies in each range of the spawn volumes.
#ifndef CB_BUILDERS_WALKS_COVERS_H
#define CB_BUILDERS_WALKS_COVERS_H

#include "builders/walks/graph.h"

// As in cb_walk_tile. Ranges that hold none of the tile's network are left out, with their crowds.
typedef struct cb_covers {
    uint32_t range_count;
    CB_ARRAY(cb_walk_cover) list;
    CB_ARRAY(cb_walk_crowd) crowds; // Their tests are the zoning's.
} cb_covers;

// Fills zeroed covers, which the caller frees even after false, when memory ran out.
bool cb_covers_measure(const cb_field *field, const cb_hubs *hubs, const cb_zoning *zoning,
                       const cb_walk_graph *graph, cb_covers *covers);
void cb_covers_free(cb_covers *covers);

#endif

// The chunks of the walking network. docs/formats/walks.md gives their bytes.
#ifndef CB_RUNTIME_LIFE_WALKS_FORMAT_H
#define CB_RUNTIME_LIFE_WALKS_FORMAT_H

#include "runtime/life/walks/network.h"
#include "runtime/zone_product.h"

#define CB_WALKS_VERSION 1

// City-wide, and there only if some tile has a network.
#define CB_CHUNK_WALK_TOTALS CB_CHUNK_TYPE('W', 'L', 'K', 'S')

extern const cb_zone_product cb_walk_tile_product;

// It reads neither the hash nor what joins nodes to their edges.
void cb_walk_tile_write(const cb_walk_tile *tile, cb_writer *writer);

// The tile is one allocation.
cb_status cb_walk_tile_read(const cb_chunk *chunk, const cb_allocator *allocator,
                            cb_walk_tile **tile, cb_error *error);

static inline cb_vec3 cb_walk_node_point(const cb_walk_tile *tile, uint32_t node)
{
    const cb_walk_node *at = &tile->nodes[node];
    return cb_add(tile->origin, (cb_vec3){at->x, at->y, at->z});
}

// In the default states.
typedef struct cb_walk_totals {
    uint32_t tile_count;
    double walks_m, crossings_m;
    double people, birds, rats;
} cb_walk_totals;

void cb_walk_totals_write(const cb_walk_totals *totals, cb_writer *writer);
bool cb_walk_totals_read(cb_bytes bytes, cb_walk_totals *totals);

// CB_NOT_FOUND, with advice, if the world has no network.
cb_status cb_walk_totals_find(const cb_store *store, cb_walk_totals *totals, cb_error *error);

// The same, but such a world leaves the totals as they are, and is no failure.
cb_status cb_walk_totals_open(const cb_store *store, cb_walk_totals *totals, cb_error *error);

#endif

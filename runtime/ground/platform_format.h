// The models of platforms, decoded. docs/formats/nav.md gives their bytes.
#ifndef CB_RUNTIME_GROUND_PLATFORM_FORMAT_H
#define CB_RUNTIME_GROUND_PLATFORM_FORMAT_H

#include "base/maths.h"
#include "streaming/chunk.h"

#define CB_CHUNK_NAV_PLATFORMS CB_CHUNK_TYPE('N', 'A', 'V', 'P') // At most one, city-wide.
#define CB_NAV_PLATFORMS_VERSION 1

typedef struct cb_dock_point {
    const char *name;
    cb_vec3 at;     // In the platform's frame.
    double reach_m; // How far from there each end of its link may lie.
} cb_dock_point;

// One variant of one tile, for one agent.
typedef struct cb_platform_tile {
    int32_t tile_x, tile_z;
    uint32_t agent, when;
    cb_bytes content; // As in a CB_CHUNK_NAV_TILE.
} cb_platform_tile;

typedef struct cb_platform_model {
    const char *name;
    cb_box bounds; // Of its ground, in its own frame. All zero if it has none.
    uint32_t dock_count, tile_count;
    cb_dock_point *docks;
    cb_platform_tile *tiles; // By z, then x.
} cb_platform_model;

typedef struct cb_platform_table {
    uint32_t model_count;
    cb_platform_model *models;
} cb_platform_table;

void cb_platform_table_write(const cb_platform_table *table, cb_writer *writer);

// The texts and the tiles' bytes point into the chunk. Free the table even after a failure.
cb_status cb_platform_table_read(const cb_chunk *chunk, uint32_t agent_count, uint32_t when_count,
                                 const cb_allocator *allocator, cb_platform_table *table,
                                 cb_error *error);

// Each array is its own allocation.
void cb_platform_table_free(const cb_allocator *allocator, cb_platform_table *table);

#endif

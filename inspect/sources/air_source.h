// A world's octrees, read from its zones a cell at a time.
#ifndef CB_INSPECT_SOURCES_AIR_SOURCE_H
#define CB_INSPECT_SOURCES_AIR_SOURCE_H

#include "runtime/air/air_format.h"
#include "streaming/store.h"

typedef struct cb_air_source {
    const cb_store *store;
    cb_chunk chunk;
    cb_air_settings settings; // All zero if the world has no octrees.
    double voxel_m;
} cb_air_source;

typedef struct cb_air_source_cell {
    const cb_octree *tree;
    cb_box box;
} cb_air_source_cell;

typedef cb_status cb_air_cell_visitor(void *user, const cb_air_source_cell *cell, cb_error *error);

// A world without octrees opens too, with no cells. Close the source whatever the result.
cb_status cb_air_source_open(const cb_store *store, cb_air_source *source, cb_error *error);
void cb_air_source_close(cb_air_source *source);

// NULL if no agent of that name flies or swims.
const cb_air_agent *cb_air_agent_named(const cb_air_settings *settings, const char *name);

// Visits the baked cells that meet `within`, or all of them if it is NULL. Any other cell is open
// air.
cb_status cb_air_source_visit(const cb_air_source *source, const cb_box *within,
                              cb_air_cell_visitor *visitor, void *user, cb_error *error);

// In the scene's coordinates.
cb_box cb_air_cube_box(const cb_air_source *source, const cb_air_source_cell *cell,
                       cb_octree_cube cube);

typedef struct cb_air_totals {
    uint64_t cells;
    uint64_t leaves; // Cubes and bricks, however many of them share their bits.
    uint64_t bytes;  // Of the trees in memory.
} cb_air_totals;

cb_status cb_air_source_measure(const cb_air_source *source, cb_air_totals *totals,
                                cb_error *error);

#endif

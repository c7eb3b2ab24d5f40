// The cells that queries see. They change only in the world's update.
//
// Points inside runtime/air are often in voxels from the scene's zero: metres over voxel_m.
#ifndef CB_RUNTIME_AIR_AIR_H
#define CB_RUNTIME_AIR_AIR_H

#include "base/hash.h"
#include "runtime/air/air_format.h"
#include "streaming/store.h"

typedef struct cb_air_cell {
    cb_cell_key key;
    cb_octree *tree;
    cb_digest digest;              // Of its chunk. Zero if it was rebuilt at run time.
    uint32_t holders;              // It is destroyed when the last lets go.
    struct cb_air_cell *chain;     // The next in its bucket, while it is shown.
    struct cb_cell_graph **graphs; // One for each of the airways.
    bool changed;                  // It is on the airways' list.
    struct cb_air_cell *next_changed;
} cb_air_cell;

// A tile that has a gameplay zone.
typedef struct cb_air_tile {
    int32_t x, z;
    int32_t low, high; // The zone may hold cells from y = low to y = high.
    uint32_t zone;
    bool resident;
    bool changed; // It is on the airways' list.
    struct cb_air_tile *next_changed;
} cb_air_tile;

// A cell whose rebuild has failed and waits for another update.
typedef struct cb_air_gap {
    cb_cell_key key;
    const struct cb_air_gap *next;
} cb_air_gap;

typedef struct cb_air {
    const cb_allocator *allocator;
    cb_chunk chunk; // Holds the agents' names.
    cb_air_settings settings;
    double voxel_m;
    uint64_t epoch; // Rises whenever a cell comes or goes, or a tile's residency changes.

    cb_air_tile *tiles; // By z, then x.
    uint32_t tile_count;
    uint32_t absent_tile_count;
    cb_cell_key low, high; // No cell outside these is shown or absent.

    cb_air_cell **buckets; // The cells that are shown.
    uint32_t bucket_mask, cell_count;
    const cb_air_gap *gaps;
    struct cb_air_edits *edits; // NULL until the game first rebuilds.
    struct cb_airways *airways;
    struct cb_roster *roster; // The world's, or NULL if it cannot be reloaded.
} cb_air;

// Returns CB_OK and NULL if the world has no octrees. The store must outlive it.
cb_status cb_air_create(const cb_store *store, cb_air **air, cb_error *error);

// No cell may be shown. NULL is ignored.
void cb_air_destroy(cb_air *air);

// NULL where the cell is open air, or absent.
const cb_air_cell *cb_air_cell_at(const cb_air *air, cb_cell_key key);

// Whether what the cell holds is unknown, since its zone is not resident.
bool cb_air_is_absent(const cb_air *air, cb_cell_key key);

// The tile that the cell lies in, or NULL if that has no zone.
const cb_air_tile *cb_air_tile_at(const cb_air *air, cb_cell_key key);

// Goes through the shown cells, from NULL to NULL. The order depends on the order of loading.
const cb_air_cell *cb_air_next_cell(const cb_air *air, const cb_air_cell *cell);

// What the shown cells take.
size_t cb_air_resident_bytes(const cb_air *air);

// Every cell, baked or rebuilt, is prepared here while queries may run. It takes the tree, even if
// it fails, and has one holder.
cb_status cb_air_cell_create(const cb_air *air, cb_cell_key key, cb_octree *tree,
                             cb_air_cell **cell, cb_error *error);

// NULL is ignored.
void cb_air_cell_release(const cb_air *air, cb_air_cell *cell);

// These are the steps of an update, and only the last can fail. A key shows one cell at most.
void cb_air_show(cb_air *air, cb_air_cell *cell);
void cb_air_hide(cb_air *air, cb_air_cell *cell);
void cb_air_set_resident(cb_air *air, cb_air_tile *tile, bool resident);
void cb_air_open_gap(cb_air *air, cb_air_gap *gap);
void cb_air_close_gaps(cb_air *air);

// Ends every update, whether or not anything changed.
cb_status cb_air_join(cb_air *air, cb_error *error);

#endif

// The octree's chunks: one for the city, and one for each cell. docs/formats/svo.md gives the
// bytes.
#ifndef CB_RUNTIME_AIR_AIR_FORMAT_H
#define CB_RUNTIME_AIR_AIR_FORMAT_H

#include "base/maths.h"
#include "streaming/chunk.h"
#include "svo/octree.h"

#define CB_CHUNK_AIR_SETTINGS CB_CHUNK_TYPE('S', 'V', 'O', 'S')
#define CB_AIR_SETTINGS_VERSION 1

#define CB_CHUNK_AIR_CELL CB_CHUNK_TYPE('S', 'V', 'O', 'C')
#define CB_AIR_CELL_VERSION 1

// A cell's coordinates lie strictly within CB_AIR_CELL_LIMIT of zero, so a voxel's fit 32 bits.
enum { CB_AIR_CELL_LIMIT = 1 << 24, CB_AIR_MAX_TILE_CELLS = 1024, CB_AIR_MAX_AGENTS = 64 };

// Cell (0, 0, 0) begins at the scene's zero.
typedef struct cb_cell_key {
    int32_t x, y, z;
} cb_cell_key;

typedef struct cb_air_agent {
    const char *name;
    uint32_t radius;          // Which of radii_m.
    bool walks, flies, swims; // It flies or swims, or both.
    bool is_first;            // Of all the scene's agents, walkers included.
} cb_air_agent;

typedef struct cb_air_settings {
    double tile_size_m;
    uint32_t tile_cells; // Along a side of a tile.
    cb_box bounds;       // Of flight.
    uint32_t radius_count, agent_count;
    double radii_m[CB_AIR_MAX_AGENTS]; // Rising. Radius i has plane CB_OCTREE_BLOCKED + i.
    cb_air_agent agents[CB_AIR_MAX_AGENTS];
} cb_air_settings;

static inline double cb_air_voxel_m(const cb_air_settings *settings)
{
    return settings->tile_size_m / (settings->tile_cells * (double)CB_CELL_VOXELS);
}

static inline bool cb_cell_key_equal(cb_cell_key a, cb_cell_key b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// By x, then z, then y.
int cb_cell_key_compare(cb_cell_key a, cb_cell_key b);

void cb_air_settings_write(const cb_air_settings *settings, cb_writer *writer);

// Checks all that the comments above promise. The names point into the chunk.
cb_status cb_air_settings_read(const cb_chunk *chunk, cb_air_settings *settings, cb_error *error);

// A cell goes in the gameplay zone of its tile, whose bounds must reach into it. An empty one needs
// no chunk.
void cb_air_cell_write(cb_cell_key key, const cb_octree *tree, cb_writer *writer);

// The caller releases the tree.
cb_status cb_air_cell_read(const cb_chunk *chunk, const cb_air_settings *settings,
                           const cb_allocator *allocator, cb_cell_key *key, cb_octree **tree,
                           cb_error *error);

#endif

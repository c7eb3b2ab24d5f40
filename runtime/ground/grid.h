// The ground's insides: a grid of slots, the tiles that stand in them, and the seams between those.
#ifndef CB_RUNTIME_GROUND_GRID_H
#define CB_RUNTIME_GROUND_GRID_H

#include "runtime/ground/atlas/atlas.h"
#include "runtime/ground/cut.h"
#include "runtime/ground/cutout_list.h"
#include "runtime/ground/fleet.h"
#include "runtime/ground/graph.h"
#include "runtime/ground/ground.h"
#include "runtime/ground/links.h"
#include "runtime/ground/regions.h"
#include "runtime/ground/route/network.h"
#include "runtime/ground/seam.h"
#include "runtime/ground/surface.h"

typedef struct cb_slot {
    const cb_frame *frame; // NULL for the city.
    cb_ground_slot place;
    bool resident;
    struct cb_slot *neighbours[CB_SIDES]; // NULL where the world has no tile.
    cb_ground_tile **tiles;               // By agent. NULL where it has no resident ground.
} cb_slot;

struct cb_ground_tile {
    const cb_slot *slot;
    uint32_t agent;
    cb_surface surface;
    cb_graph graph;
    cb_rim rim;
    cb_cut *cut;             // NULL while the graph and the rim are the baked ones.
    uint64_t cut_revision;   // That of the cut-outs when the graph was chosen.
    const cb_rim *next_rim;  // Only during an update that gives it another graph.
    cb_seam seams[CB_SIDES]; // While attached. The tile across each holds the same.
};

struct cb_ground {
    const cb_allocator *allocator;
    cb_nav_settings settings;
    double cell_m;
    cb_box bounds;
    size_t slot_count;
    cb_slot *slots;
    cb_ground_tile **tiles; // The slots' arrays, end to end.
    cb_slot **table;        // The slots, hashed by place.
    size_t table_size;      // A power of two.
    size_t resident_count;  // Of the slots.
    size_t polygon_count;   // In the resident tiles.

    const cb_store *store;       // The world's, or NULL.
    const cb_states *states;     // The world's, or NULL if only CB_ALWAYS is used.
    const uint8_t *state_values; // The world's, as queries see them.
    struct cb_roster *roster;    // The world's, or NULL if it cannot be reloaded.
    cb_region_list regions;
    cb_links links;
    cb_atlas atlas;
    cb_route_graph network;
    cb_cutout_list cutouts;
    cb_fleet fleet;
    bool has_frames; // Some mesh moves.

    uint64_t epoch;      // Rises whenever anything changes that a query could notice.
    uint64_t cost_epoch; // Rises whenever a region does.
};

// NULL if the world has no tile there.
const cb_slot *cb_ground_find_slot(const cb_ground *ground, int64_t tile_x, int64_t tile_z);

// cb_ground_prepare, for a slot that may be a platform's.
cb_status cb_slot_prepare(const cb_ground *ground, const cb_slot *slot, const cb_chunk *chunk,
                          cb_ground_tile **tile, cb_error *error);

// Make and undo a tile's seams with the tiles beside it. Joining is false if memory ran out, and
// the tile must then be parted.
bool cb_tile_join(const cb_ground *ground, cb_ground_tile *tile);
void cb_tile_part(const cb_ground *ground, cb_ground_tile *tile);

// The polygon that holds a point of a baked one, or NULL if that point is cut out.
cb_polygon *cb_tile_find_polygon(const cb_ground_tile *tile, uint32_t patch, cb_flat at);

// NULL if its agent has no resident ground there.
cb_ground_tile *cb_tile_across(const cb_ground_tile *tile, int side);

// The sides beyond which the world has a tile that is not resident, a bit each.
unsigned cb_tile_missing_sides(const cb_ground_tile *tile);

static inline double cb_polygon_height(const cb_polygon *polygon, cb_flat at)
{
    return cb_surface_height(&polygon->island->tile->surface, polygon->patch, at);
}

static inline const cb_frame *cb_polygon_frame(const cb_polygon *polygon)
{
    return polygon->island->tile->slot->frame;
}

static inline const cb_patch *cb_polygon_patch(const cb_polygon *polygon)
{
    return &polygon->island->tile->surface.patches[polygon->patch];
}

#endif

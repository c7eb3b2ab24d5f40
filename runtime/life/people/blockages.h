// Where the navmesh may be less than what was baked: about cut-outs and closed regions. A corridor
// is safe anywhere else, so only there does a step need a query.
#ifndef CB_RUNTIME_LIFE_PEOPLE_BLOCKAGES_H
#define CB_RUNTIME_LIFE_PEOPLE_BLOCKAGES_H

#include "runtime/life/people/streets.h"

// The map wraps round, which can only mark too much.
enum { CB_BLOCKAGE_SIDE = 512, CB_BLOCKAGE_CELL_M = 2, CB_BLOCKAGE_LOOK_M = 2 };

typedef struct cb_blockage_map {
    uint64_t rows[CB_BLOCKAGE_SIDE][CB_BLOCKAGE_SIDE / 64];
    bool is_marked;
} cb_blockage_map;

typedef struct cb_blockages {
    cb_blockage_map all, regions;
    uint64_t regions_key, epoch; // Of what the two were made from.
} cb_blockages;

void cb_blockages_follow(cb_blockages *blockages, const cb_world *world, const cb_streets *streets);

// Counts cells from far to the west or north, so that truncation rounds down.
static inline uint64_t cb_blockage_cell(double at_m)
{
    return (uint64_t)(int64_t)(at_m / CB_BLOCKAGE_CELL_M + 0x1p32);
}

// True at least within CB_BLOCKAGE_LOOK_M of what was taken from the navmesh.
static inline bool cb_blockages_are_near(const cb_blockages *blockages, cb_vec3 at)
{
    const uint64_t x = cb_blockage_cell(at.x) % CB_BLOCKAGE_SIDE;
    const uint64_t z = cb_blockage_cell(at.z) % CB_BLOCKAGE_SIDE;
    return blockages->all.is_marked && (blockages->all.rows[z][x / 64] >> x % 64 & 1);
}

#endif

// The navmesh tiles that one zone holds in memory: for each agent, the one that queries see and the
// one that the next update brings. Mostly they are the same.
#ifndef CB_RUNTIME_ZONE_TILES_H
#define CB_RUNTIME_ZONE_TILES_H

#include "runtime/ground/ground.h"

typedef struct cb_zone_tiles {
    const cb_store *store;
    cb_ground *ground;
    uint32_t zone, slot;
    struct cb_agent_tiles *agents; // NULL while it holds nothing.
} cb_zone_tiles;

// Finds the tiles for these values of the states, and decodes only those that it does not hold.
// Whatever it returns, follow it with cb_zone_tiles_settle.
cb_status cb_zone_tiles_propose(cb_zone_tiles *tiles, const uint8_t *values, cb_error *error);

// Makes the proposed tiles the next ones, or drops them.
void cb_zone_tiles_settle(cb_zone_tiles *tiles, bool accept);

bool cb_zone_tiles_will_swap(const cb_zone_tiles *tiles);

// Attaches the next tiles to the slot, which must be vacant.
cb_status cb_zone_tiles_attach(cb_zone_tiles *tiles, cb_error *error);

// Keeps only the next tiles.
void cb_zone_tiles_detach(cb_zone_tiles *tiles);

// They must not be attached.
void cb_zone_tiles_clear(cb_zone_tiles *tiles);

// Decodes every variant, and keeps nothing.
cb_status cb_zone_tiles_check(const cb_zone_tiles *tiles, cb_error *error);

#endif

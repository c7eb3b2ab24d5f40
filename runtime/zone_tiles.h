// The navmesh tiles that one zone holds in memory: for each agent, the one that queries see and the
// one that the next update brings. Mostly they are the same.
#ifndef CB_RUNTIME_ZONE_TILES_H
#define CB_RUNTIME_ZONE_TILES_H

#include "runtime/ground/ground.h"
#include "runtime/zone_product.h"

typedef struct cb_zone_tiles {
    const cb_store *store;
    cb_ground *ground;
    uint32_t slot;
    bool attached;
    struct cb_agent_tiles *agents; // NULL while it holds nothing.
} cb_zone_tiles;

extern const cb_zone_product cb_zone_tiles_product;

#endif

// Picks the roomiest spots of a field as hubs, gives each the ground that is nearest to it, and
// pairs those whose ground touches. So the hubs are joined as the ground is.
#ifndef CB_BUILDERS_WALKS_HUBS_H
#define CB_BUILDERS_WALKS_HUBS_H

#include "builders/walks/field.h"

typedef struct cb_hub {
    uint32_t spot;
    uint32_t pair_count;
} cb_hub;

// How a spot is reached from its hub.
typedef struct cb_hub_claim {
    uint32_t hub, from; // CB_NO_SPOT if it has none.
    uint32_t cost;
} cb_hub_claim;

typedef struct cb_hub_pair {
    uint32_t hubs[2];
    uint32_t spots[2]; // Where the cheapest way passes from the ground of one to the other's.
    uint32_t cost;
} cb_hub_pair;

typedef struct cb_hubs {
    CB_ARRAY(cb_hub) list;
    uint32_t border_count; // They come first, and the tile beyond picks the same ones.
    cb_hub_claim *claims;  // By spot.
    CB_ARRAY(cb_hub_pair) pairs;
} cb_hubs;

// Fills zeroed hubs, which the caller frees even after false, when memory ran out.
bool cb_hubs_find(const cb_field *field, cb_hubs *hubs);
void cb_hubs_free(cb_hubs *hubs);

#endif

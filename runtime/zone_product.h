// How one kind of baked product lives in a zone. Each function is given the zone's holding of it.
//
// A holding has what queries see, what the next update brings, and for a moment a proposal.
#ifndef CB_RUNTIME_ZONE_PRODUCT_H
#define CB_RUNTIME_ZONE_PRODUCT_H

#include "streaming/store.h"

typedef struct cb_zone_product {
    // Finds the parts for these values of the states, and decodes only those that it does not hold.
    // Whatever it returns, `settle` follows.
    cb_status (*propose)(void *holding, cb_zone_file *file, const uint8_t *values, cb_error *error);

    // Makes the proposed parts the next ones, or drops them.
    void (*settle)(void *holding, bool accept);

    // In an update, before the states change: hides what must not outlast them. Optional.
    void (*withdraw)(void *holding);

    // In an update, after they have: shows the next parts, unless they are shown already.
    cb_status (*attach)(void *holding, cb_error *error);

    // Hides and frees everything.
    void (*clear)(void *holding);

    // Decodes every variant, and keeps nothing.
    cb_status (*check)(const void *holding, cb_zone_file *file, cb_error *error);
} cb_zone_product;

#endif

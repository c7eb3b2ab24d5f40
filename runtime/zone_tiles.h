// The navmesh in a gameplay zone: a tile for each agent that has ground there.
#ifndef CB_RUNTIME_ZONE_TILES_H
#define CB_RUNTIME_ZONE_TILES_H

#include "runtime/zone_product.h"

extern const cb_zone_product cb_zone_tiles_product;

#endif

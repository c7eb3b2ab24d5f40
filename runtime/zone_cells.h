// The octree cells in a gameplay zone. A change of state swaps only those that differ.
#ifndef CB_RUNTIME_ZONE_CELLS_H
#define CB_RUNTIME_ZONE_CELLS_H

#include "runtime/zone_product.h"

extern const cb_zone_product cb_zone_cells_product;

#endif

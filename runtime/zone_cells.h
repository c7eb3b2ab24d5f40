// The octree cells that one zone holds in memory. A change of state swaps only those that differ.
#ifndef CB_RUNTIME_ZONE_CELLS_H
#define CB_RUNTIME_ZONE_CELLS_H

#include "runtime/air/air.h"
#include "runtime/zone_product.h"

typedef struct cb_zone_cells {
    cb_air *air;
    cb_air_tile *tile;
    struct cb_cell_list *present, *next, *proposed; // NULL, or possibly the same list.
} cb_zone_cells;

extern const cb_zone_product cb_zone_cells_product;

#endif

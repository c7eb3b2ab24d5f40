// Light grids as parts of their tiles' art zones.
#ifndef CB_RUNTIME_SCENERY_LIGHT_PRODUCT_H
#define CB_RUNTIME_SCENERY_LIGHT_PRODUCT_H

#include "runtime/scenery/light/grid_format.h"
#include "runtime/zone_product.h"

extern const cb_zone_product cb_light_grid_product;

// The zone that holds a tile's grid if it has one, or the table's zone_count.
uint32_t cb_light_zone_of(const cb_table *table, int32_t tile_x, int32_t tile_z);

// Gives NULL for a tile that has no grid in the present state, or returns CB_NOT_LOADED.
cb_status cb_light_find_grid(const cb_zones *zones, int32_t tile_x, int32_t tile_z,
                             const cb_light_grid **grid);

#endif

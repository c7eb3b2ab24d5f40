// One tile of one layer, in the exhibit's states, as parts. A tile that has nothing gives none.
#ifndef CB_INSPECT_VIEW_TILE_H
#define CB_INSPECT_VIEW_TILE_H

#include "inspect/view/exhibit.h"
#include "inspect/view/parts.h"

typedef struct cb_tile_order {
    cb_exhibit *exhibit;
    int32_t x, z;
    uint32_t agent; // Of the exhibit's. If it has no part in the layer, the first that has.
    cb_vec3 origin; // The tile's corner, at height zero.
} cb_tile_order;

typedef cb_status cb_tile_drawer(const cb_tile_order *order, cb_writer *answer, cb_error *error);

// In tile_gameplay.c.
cb_tile_drawer cb_tile_draw_navmesh, cb_tile_draw_octree, cb_tile_draw_markup;

// In tile_art.c. The untiled art is that of the global zones and the loaded missions and interiors.
cb_tile_drawer cb_tile_draw_art, cb_tile_draw_untiled_art, cb_tile_draw_light;

// In tile_impostors.c. The far ones have only the mips that the background holds.
cb_tile_drawer cb_tile_draw_near_impostors, cb_tile_draw_far_impostors;

// The tile's column, drawn in a little so that it meets no other's.
static inline cb_box cb_tile_order_column(const cb_tile_order *order)
{
    const double size_m = order->exhibit->store->table.source.tile_size_m, in_m = 1e-6 * size_m;
    return (cb_box){{order->origin.x + in_m, -INFINITY, order->origin.z + in_m},
                    {order->origin.x + size_m - in_m, INFINITY, order->origin.z + size_m - in_m}};
}

// `reach` is in tiles.
static inline bool cb_tile_order_is_near(const cb_tile_order *order, const cb_zone_entry *zone,
                                         int reach)
{
    return llabs((long long)zone->tile_x - order->x) <= reach &&
           llabs((long long)zone->tile_z - order->z) <= reach;
}

#endif

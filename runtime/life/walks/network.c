#include "runtime/life/walks/network.h"

#include <stdlib.h>

static int compare_places(const void *wanted, const void *item)
{
    const cb_zone_entry *a = wanted;
    cb_zone_entry b = *(const cb_zone_entry *)item;
    b.name = a->name;
    return cb_zone_entry_compare(a, &b);
}

// The tile's gameplay zone, or NULL if it has none.
static const cb_zone_state *zone_of(const cb_zones *zones, int32_t tile_x, int32_t tile_z)
{
    const cb_table *table = &zones->store->table;
    const cb_zone_entry wanted = {
        .name = "", .kind = CB_ZONE_GAMEPLAY, .tile_x = tile_x, .tile_z = tile_z};
    const cb_zone_entry *found =
        bsearch(&wanted, table->zones, table->zone_count, sizeof wanted, compare_places);
    return found ? &zones->items[found - table->zones] : NULL;
}

const cb_walk_tile *cb_walk_tile_find(const cb_zones *zones, int32_t tile_x, int32_t tile_z)
{
    const cb_zone_state *zone = zone_of(zones, tile_x, tile_z);
    const cb_zone_parts *parts = zone && zone->resident ? zone->present : NULL;
    for (uint32_t i = parts ? parts->asset_count : 0; parts && i < parts->count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_WALK_TILE) {
            return parts->items[i]->object;
        }
    }
    return NULL;
}

bool cb_walk_tile_is_missing(const cb_zones *zones, int32_t tile_x, int32_t tile_z)
{
    const cb_zone_state *zone = zone_of(zones, tile_x, tile_z);
    return zone && !zone->resident;
}

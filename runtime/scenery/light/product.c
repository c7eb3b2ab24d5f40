#include "runtime/scenery/light/product.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/zones.h"

#include <string.h>

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    if (!zones->skies) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has a light grid, and the world no sky");
    }
    cb_light_grid *grid;
    CB_TRY(cb_light_grid_read(&part->chunk, zones->skies->spacing_m, allocator, &grid, error));
    bool belongs =
        !part->is_asset &&
        zone == cb_light_zone_of(&zones->store->table, grid->header.tile_x, grid->header.tile_z);
    for (uint32_t i = 0; i < grid->header.lighting_count; i++) {
        belongs &= grid->lightings[i] < zones->skies->count;
    }
    if (!belongs) {
        cb_release(allocator, grid);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its light grid is for another tile or sky");
    }
    part->object = grid;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_release(&zones->store->allocator, object);
}

const cb_zone_product cb_light_grid_product = {.type = CB_CHUNK_LIGHT_GRID,
                                               .keeps_content = true,
                                               .growth = 1,
                                               .fixed_bytes = 512,
                                               .decode = decode,
                                               .destroy = destroy};

static int compare_places(const void *wanted, const void *item)
{
    const cb_zone_entry *a = wanted, *b = item;
    if (b->role != CB_ZONE_KIND_ART) {
        return strcmp(a->kind, b->kind);
    }
    return a->tile_z != b->tile_z ? CB_COMPARE(a->tile_z, b->tile_z)
                                  : CB_COMPARE(a->tile_x, b->tile_x);
}

uint32_t cb_light_zone_of(const cb_table *table, int32_t tile_x, int32_t tile_z)
{
    const cb_zone_entry wanted = {
        .kind = cb_zone_kind_name(CB_ZONE_KIND_ART), .tile_x = tile_x, .tile_z = tile_z};
    const cb_zone_entry *found =
        bsearch(&wanted, table->zones, table->zone_count, sizeof wanted, compare_places);
    return found ? (uint32_t)(found - table->zones) : table->zone_count;
}

cb_status cb_light_find_grid(const cb_zones *zones, int32_t tile_x, int32_t tile_z,
                             const cb_light_grid **grid)
{
    *grid = NULL;
    const uint32_t zone = cb_light_zone_of(&zones->store->table, tile_x, tile_z);
    if (zone == zones->store->table.zone_count) {
        return CB_OK;
    }
    if (!cb_zones_is_resident(zones, zone)) {
        return CB_NOT_LOADED;
    }
    const cb_zone_parts *parts = zones->items[zone].present;
    for (uint32_t i = parts->asset_count; i < parts->count && !*grid; i++) {
        *grid = parts->items[i]->chunk.type == CB_CHUNK_LIGHT_GRID ? parts->items[i]->object : NULL;
    }
    return CB_OK;
}

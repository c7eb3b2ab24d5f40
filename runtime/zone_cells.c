#include "runtime/zone_cells.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/edits.h"
#include "runtime/zones.h"

// NULL for another product's part, and for one that stands for a held cell.
static cb_air_cell *cell_of(const cb_zone_part *part)
{
    return part->chunk.type == CB_CHUNK_AIR_CELL ? part->object : NULL;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    const cb_air *air = zones->air;
    const cb_air_tile *tile = zones->items[zone].air_tile;
    if (!tile) {
        return CB_OK;
    }
    cb_cell_key key;
    cb_octree *tree;
    CB_TRY(cb_air_cell_read(&part->chunk, &air->settings, allocator, &key, &tree, error));
    if (part->is_asset || cb_air_tile_at(air, key) != tile || key.y < tile->low ||
        key.y > tile->high) {
        cb_release(allocator, tree);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: cell (%d, %d, %d) lies outside the zone",
                       key.x, key.y, key.z);
    }
    // All that decoding may see of the air, which an update can be changing.
    const cb_air fixed = {.allocator = allocator,
                          .settings = air->settings,
                          .voxel_m = air->voxel_m,
                          .airways = air->airways};
    cb_air_cell *cell;
    CB_TRY(cb_air_cell_create(&fixed, key, tree, &cell, error));
    cell->digest = cb_hash128(part->chunk.content.data, part->chunk.content.size);
    part->object = cell;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_air_cell_release(zones->air, object);
}

static cb_status check(const cb_zone_parts *parts, cb_error *error)
{
    for (uint32_t i = 0; i < parts->count; i++) {
        const cb_air_cell *cell = cell_of(parts->items[i]);
        for (uint32_t k = 0; cell && k < i; k++) {
            const cb_air_cell *other = cell_of(parts->items[k]);
            if (other && cb_cell_key_equal(other->key, cell->key)) {
                return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has two octrees for one cell");
            }
        }
    }
    return CB_OK;
}

static void withdraw(cb_zones *zones, const cb_zone_parts *present, const cb_zone_parts *next)
{
    for (uint32_t i = 0; i < present->count; i++) {
        cb_zone_part *part = present->items[i];
        if (cell_of(part) && part->shown && !part->stays) {
            cb_air_retract_baked(zones->air, part->object);
            part->shown = false;
        }
    }
    if (!next && zones->items[present->zone].air_tile) {
        cb_air_set_resident(zones->air, zones->items[present->zone].air_tile, false);
    }
}

static cb_status attach(cb_zones *zones, const cb_zone_parts *parts, cb_error *error)
{
    (void)error;
    for (uint32_t i = 0; i < parts->count; i++) {
        cb_zone_part *part = parts->items[i];
        if (cell_of(part) && !part->shown) {
            cb_air_offer_baked(zones->air, part->object);
            part->shown = true;
        }
    }
    if (zones->items[parts->zone].air_tile) {
        cb_air_set_resident(zones->air, zones->items[parts->zone].air_tile, true);
    }
    return CB_OK;
}

static bool is_shared(const void *object)
{
    return ((const cb_air_cell *)object)->holders > 1;
}

const cb_zone_product cb_zone_cells_product = {
    .type = CB_CHUNK_AIR_CELL,
    .growth = 16,
    .fixed_bytes = 8192,
    .scratch_bytes = 256 << 10,
    .decode = decode,
    .destroy = destroy,
    .check = check,
    .withdraw = withdraw,
    .attach = attach,
    .is_shared = is_shared,
};

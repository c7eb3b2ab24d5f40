#include "runtime/zone_collision.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/zones.h"

cb_collision_slot *cb_zone_collision_slot(const cb_zones *zones, uint32_t zone)
{
    const cb_zone_entry *entry = &zones->store->table.zones[zone];
    return zones->collision && entry->role == CB_ZONE_KIND_GAMEPLAY
               ? cb_collision_find_slot(zones->collision, entry->tile_x, entry->tile_z)
               : NULL;
}

static cb_status decode_tile(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                             cb_zone_part *part, cb_error *error)
{
    cb_collision_tile *tile;
    CB_TRY(cb_collision_tile_read(&part->chunk, allocator, &tile, error));
    const cb_collision_slot *slot = cb_zone_collision_slot(zones, zone);
    if (part->is_asset || !slot || slot->x != tile->x || slot->z != tile->z) {
        cb_release(allocator, tile);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its collision is that of another tile");
    }
    part->object = tile;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_release(&zones->store->allocator, object);
}

static cb_status check(const cb_zone_parts *parts, cb_error *error)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        count += parts->items[i]->chunk.type == CB_CHUNK_COLLISION_TILE;
    }
    return count <= 1 ? CB_OK
                      : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has its collision twice");
}

static void withdraw(cb_zones *zones, const cb_zone_parts *present, const cb_zone_parts *next)
{
    (void)next;
    cb_collision_slot *slot = cb_zone_collision_slot(zones, present->zone);
    if (slot) {
        slot->tile = NULL;
        slot->resident = false;
    }
}

static void mark_meshes(const cb_zone_parts *parts, bool usable)
{
    for (uint32_t i = 0; parts && i < parts->asset_count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_COLLISION_MESH) {
            parts->items[i]->shown = usable;
        }
    }
}

// A tile may point only at meshes that its zone holds or needs, since any other could leave first.
static void mark_usable(const cb_zones *zones, const cb_zone_parts *parts, bool usable)
{
    const cb_zone_entry *entry = &zones->store->table.zones[parts->zone];
    mark_meshes(parts, usable);
    for (uint32_t i = 0; i < entry->need_count; i++) {
        mark_meshes(zones->items[entry->needs[i]].present, usable);
    }
}

static bool find_meshes(const cb_zones *zones, const cb_zone_parts *parts, cb_collision_tile *tile)
{
    mark_usable(zones, parts, true);
    uint32_t found = 0;
    for (; found < tile->asset_count; found++) {
        const cb_zone_part *asset = cb_zones_find_asset(zones, tile->assets[found]);
        if (!asset || asset->chunk.type != CB_CHUNK_COLLISION_MESH || !asset->shown) {
            break;
        }
        tile->meshes[found] = cb_collision_mesh_view(asset->chunk.content);
    }
    mark_usable(zones, parts, false);
    return found == tile->asset_count;
}

static cb_status attach(cb_zones *zones, const cb_zone_parts *parts, cb_error *error)
{
    cb_collision_slot *slot = cb_zone_collision_slot(zones, parts->zone);
    if (!slot || slot->resident) {
        return CB_OK;
    }
    for (uint32_t i = parts->asset_count; i < parts->count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_COLLISION_TILE) {
            if (!find_meshes(zones, parts, parts->items[i]->object)) {
                return CB_FAIL(error, CB_ERR_CORRUPT,
                               "damaged: a mesh of its collision is missing");
            }
            slot->tile = parts->items[i]->object;
        }
    }
    slot->resident = true;
    return CB_OK;
}

const cb_zone_product cb_collision_tile_product = {
    .type = CB_CHUNK_COLLISION_TILE,
    .keeps_content = true,
    .growth = 1, // A mesh's view is smaller than its id and one instance of it.
    .fixed_bytes = 256,
    .decode = decode_tile,
    .destroy = destroy,
    .check = check,
    .withdraw = withdraw,
    .attach = attach,
};

static cb_status decode_mesh(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                             cb_zone_part *part, cb_error *error)
{
    (void)zones, (void)zone, (void)allocator;
    CB_TRY(cb_chunk_check_version(&part->chunk, CB_COLLISION_VERSION, "its collision", error));
    return cb_collision_mesh_check(part->chunk.content, error);
}

const cb_zone_product cb_collision_mesh_product = {
    .type = CB_CHUNK_COLLISION_MESH,
    .keeps_content = true,
    .decode = decode_mesh,
};

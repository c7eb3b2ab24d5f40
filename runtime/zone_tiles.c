#include "runtime/zone_tiles.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "runtime/zones.h"

static bool is_tile(const cb_zone_part *part)
{
    return part->chunk.type == CB_CHUNK_NAV_TILE;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    const uint32_t slot = zones->items[zone].slot;
    if (slot == CB_NO_SLOT) {
        return CB_OK;
    }
    // All that decoding may see of the ground, which an update can be changing.
    const cb_ground fixed = {.allocator = allocator, .settings = zones->ground->settings};
    cb_ground_tile *tile;
    CB_TRY(cb_slot_prepare(&fixed, &zones->ground->slots[slot], &part->chunk, &tile, error));
    part->object = tile;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_ground_discard(zones->ground, object);
}

static cb_status check(const cb_zone_parts *parts, cb_error *error)
{
    for (uint32_t i = 0; i < parts->count; i++) {
        for (uint32_t k = 0; is_tile(parts->items[i]) && k < i; k++) {
            if (is_tile(parts->items[k]) &&
                parts->items[k]->chunk.layer == parts->items[i]->chunk.layer) {
                return CB_FAIL(error, CB_ERR_CORRUPT,
                               "damaged: it has two navmeshes for one agent");
            }
        }
    }
    return CB_OK;
}

// A slot's tiles come and go together.
static void withdraw(cb_zones *zones, const cb_zone_parts *present, const cb_zone_parts *next)
{
    const uint32_t slot = zones->items[present->zone].slot;
    if (slot == CB_NO_SLOT || !zones->ground->slots[slot].resident) {
        return;
    }
    uint32_t staying = 0, leaving = 0, coming = 0;
    for (uint32_t i = 0; i < present->count; i++) {
        staying += is_tile(present->items[i]) && present->items[i]->stays;
        leaving += is_tile(present->items[i]) && !present->items[i]->stays;
    }
    for (uint32_t i = 0; next && i < next->count; i++) {
        coming += is_tile(next->items[i]);
    }
    if (!next || leaving > 0 || coming != staying) {
        cb_ground_detach(zones->ground, slot);
    }
}

static cb_status attach(cb_zones *zones, const cb_zone_parts *parts, cb_error *error)
{
    const uint32_t slot = zones->items[parts->zone].slot;
    if (slot == CB_NO_SLOT || zones->ground->slots[slot].resident) {
        return CB_OK;
    }
    const cb_allocator *allocator = &zones->store->allocator;
    cb_ground_tile **tiles =
        cb_allocate(allocator, zones->ground->settings.agent_count, sizeof(cb_ground_tile *));
    if (!tiles) {
        return CB_FAIL_MEMORY(error);
    }
    size_t count = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        if (is_tile(parts->items[i])) {
            tiles[count++] = parts->items[i]->object;
        }
    }
    const cb_status status = cb_ground_attach(zones->ground, slot, tiles, count, error);
    cb_release(allocator, (void *)tiles);
    return status;
}

const cb_zone_product cb_zone_tiles_product = {
    .type = CB_CHUNK_NAV_TILE,
    .growth = 40,
    .fixed_bytes = 4096,
    .scratch_bytes = 256 << 10,
    .decode = decode,
    .destroy = destroy,
    .check = check,
    .withdraw = withdraw,
    .attach = attach,
};

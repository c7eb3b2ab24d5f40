// Setting up and taking down a world's zones.
#include "base/memory.h"
#include "base/status.h"
#include "runtime/life/markup/index.h"
#include "runtime/zones.h"

cb_status cb_zones_create(cb_store *store, cb_zones *zones, cb_error *error)
{
    const cb_table *table = &store->table;
    const cb_allocator *allocator = &store->allocator;
    zones->store = store;
    zones->items = cb_allocate(allocator, table->zone_count, sizeof *zones->items);
    zones->changes = cb_allocate(allocator, table->zone_count, sizeof *zones->changes);
    zones->zone_news = cb_allocate(allocator, table->zone_count, sizeof *zones->zone_news);
    zones->wanted_values = cb_allocate(allocator, table->states.state_count, 1);
    if (!zones->items || !zones->changes || !zones->zone_news || !zones->wanted_values) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < table->zone_count; i++) {
        zones->items[i].slot = CB_NO_SLOT;
    }
    CB_TRY(cb_markup_index_open(store, &zones->markup, error));
    CB_TRY(cb_skies_open(store, &zones->skies, error));
    return cb_collision_open(store, &zones->collision, error);
}

static bool has_slot(const cb_zone_entry *entry)
{
    return entry->role == CB_ZONE_KIND_GAMEPLAY;
}

cb_status cb_zones_create_ground(cb_zones *zones, const cb_chunk *nav_settings, cb_ground **ground,
                                 cb_error *error)
{
    const cb_table *table = &zones->store->table;
    const cb_allocator *allocator = &zones->store->allocator;
    cb_ground_slot *slots = cb_allocate(allocator, table->zone_count, sizeof *slots);
    if (!slots) {
        return CB_FAIL_MEMORY(error);
    }
    uint32_t slot_count = 0;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *entry = &table->zones[i];
        if (has_slot(entry)) {
            slots[slot_count++] = (cb_ground_slot){entry->tile_x, entry->tile_z, entry->bounds};
        }
    }
    const cb_status status =
        cb_ground_create(allocator, nav_settings, slots, slot_count, ground, error);
    cb_release(allocator, slots);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, zones->store->path);
        return status;
    }
    zones->ground = *ground;
    for (uint32_t i = 0, slot = 0; i < table->zone_count; i++) {
        if (has_slot(&table->zones[i])) {
            zones->items[i].slot = slot++;
        }
    }
    return CB_OK;
}

void cb_zones_add_air(cb_zones *zones, cb_air *air)
{
    zones->air = air;
    for (uint32_t i = 0; i < air->tile_count; i++) {
        zones->items[air->tiles[i].zone].air_tile = &air->tiles[i];
    }
}

void cb_zones_free(cb_zones *zones)
{
    const cb_allocator *allocator = &zones->store->allocator;
    for (uint32_t i = 0; zones->items && i < zones->store->table.zone_count; i++) {
        cb_zones_unload(zones, i);
    }
    zones->states_changed = false;
    cb_zones_apply(zones, NULL);
    cb_zone_garbage_free(zones, zones->garbage);
    cb_collision_destroy(zones->collision);
    cb_release(allocator, zones->skies);
    cb_release(allocator, zones->markup);
    cb_release(allocator, zones->items);
    cb_release(allocator, zones->changes);
    cb_release(allocator, zones->zone_news);
    cb_release(allocator, zones->asset_news);
    cb_release(allocator, zones->wanted_values);
    *zones = (cb_zones){0};
}

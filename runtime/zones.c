#include "runtime/zones.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/zone_cells.h"
#include "runtime/zone_tiles.h"

#include <string.h>

enum { NAVMESH, OCTREE, PRODUCT_COUNT };

static const cb_zone_product *const products[PRODUCT_COUNT] = {
    [NAVMESH] = &cb_zone_tiles_product,
    [OCTREE] = &cb_zone_cells_product,
};

// A zone holds its products while it is wanted or resident. If it is wanted, their next parts are
// those of the wanted states.
struct cb_zone_state {
    bool wanted, resident;
    bool held;                     // It has been read, and has not left since.
    bool queued;                   // It is in the list of changes.
    void *holdings[PRODUCT_COUNT]; // NULL where the world or this kind of zone has none.
    cb_zone_tiles tiles;
    cb_zone_cells cells;
};

cb_status cb_zones_create(cb_store *store, cb_zones *zones, cb_error *error)
{
    const cb_table *table = &store->table;
    zones->store = store;
    zones->items = cb_allocate(&store->allocator, table->zone_count, sizeof *zones->items);
    zones->changes = cb_allocate(&store->allocator, table->zone_count, sizeof *zones->changes);
    zones->wanted_values = cb_allocate(&store->allocator, table->states.state_count, 1);
    return zones->items && zones->changes && zones->wanted_values ? CB_OK : CB_FAIL_MEMORY(error);
}

static bool has_slot(const cb_zone_entry *entry)
{
    return strcmp(entry->kind, CB_ZONE_GAMEPLAY) == 0;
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
            cb_zone_state *zone = &zones->items[i];
            zone->tiles = (cb_zone_tiles){.store = zones->store, .ground = *ground, .slot = slot};
            slot++;
            zone->holdings[NAVMESH] = &zone->tiles;
        }
    }
    return CB_OK;
}

void cb_zones_add_air(cb_zones *zones, cb_air *air)
{
    for (uint32_t i = 0; i < air->tile_count; i++) {
        cb_zone_state *zone = &zones->items[air->tiles[i].zone];
        zone->cells = (cb_zone_cells){.air = air, .tile = &air->tiles[i]};
        zone->holdings[OCTREE] = &zone->cells;
    }
}

static cb_status propose(cb_zones *zones, uint32_t zone, const uint8_t *values, cb_error *error)
{
    cb_zone_file file = {.store = zones->store, .zone = zone};
    cb_status status = CB_OK;
    for (int i = 0; i < PRODUCT_COUNT && status == CB_OK; i++) {
        void *holding = zones->items[zone].holdings[i];
        status = holding ? products[i]->propose(holding, &file, values, error) : CB_OK;
    }
    cb_zone_file_close(&file);
    return status;
}

static void settle(cb_zone_state *zone, bool accept)
{
    for (int i = 0; i < PRODUCT_COUNT; i++) {
        if (zone->holdings[i]) {
            products[i]->settle(zone->holdings[i], accept);
        }
    }
}

static void withdraw(cb_zone_state *zone)
{
    for (int i = 0; i < PRODUCT_COUNT; i++) {
        if (zone->holdings[i] && products[i]->withdraw) {
            products[i]->withdraw(zone->holdings[i]);
        }
    }
}

static void evict(cb_zone_state *zone)
{
    for (int i = 0; i < PRODUCT_COUNT; i++) {
        if (zone->holdings[i]) {
            products[i]->clear(zone->holdings[i]);
        }
    }
    zone->resident = zone->held = false;
}

void cb_zones_free(cb_zones *zones)
{
    for (uint32_t i = 0; zones->items && i < zones->store->table.zone_count; i++) {
        evict(&zones->items[i]);
    }
    cb_release(&zones->store->allocator, zones->items);
    cb_release(&zones->store->allocator, zones->changes);
    cb_release(&zones->store->allocator, zones->wanted_values);
    *zones = (cb_zones){0};
}

bool cb_zones_is_resident(const cb_zones *zones, uint32_t zone)
{
    return zones->items[zone].resident;
}

static void enqueue(cb_zones *zones, uint32_t zone)
{
    if (!zones->items[zone].queued) {
        zones->items[zone].queued = true;
        zones->changes[zones->change_count++] = zone;
    }
}

cb_status cb_zones_load(cb_zones *zones, uint32_t zone, cb_error *error)
{
    cb_zone_state *asked = &zones->items[zone];
    if (asked->wanted) {
        return CB_OK;
    }
    // One that was about to leave still has its parts, and they are right unless they vary.
    if (!asked->held || zones->store->table.zones[zone].variant_count > 0) {
        const cb_status status = propose(zones, zone, zones->wanted_values, error);
        settle(asked, status == CB_OK);
        if (status != CB_OK && !asked->held) {
            evict(asked);
        }
        CB_TRY(status);
    }
    asked->held = true;
    asked->wanted = true;
    enqueue(zones, zone);
    return CB_OK;
}

void cb_zones_unload(cb_zones *zones, uint32_t zone)
{
    if (zones->items[zone].wanted) {
        zones->items[zone].wanted = false;
        enqueue(zones, zone);
    }
}

// Whether the zone is wanted, and has a variant that comes or goes with the new values.
static bool is_touched(const cb_zones *zones, uint32_t zone, const uint8_t *values)
{
    if (!zones->items[zone].wanted) {
        return false;
    }
    const cb_states *states = &zones->store->table.states;
    const cb_zone_entry *entry = &zones->store->table.zones[zone];
    for (uint32_t i = 0; i < entry->variant_count; i++) {
        if (cb_when_holds(states, entry->whens[i], values) !=
            cb_when_holds(states, entry->whens[i], zones->wanted_values)) {
            return true;
        }
    }
    return false;
}

cb_status cb_zones_want_states(cb_zones *zones, const uint8_t *values, cb_error *error)
{
    const cb_table *table = &zones->store->table;
    if (memcmp(values, zones->wanted_values, table->states.state_count) == 0) {
        return CB_OK;
    }
    cb_status status = CB_OK;
    uint32_t end = 0;
    for (; end < table->zone_count && status == CB_OK; end++) {
        if (is_touched(zones, end, values)) {
            status = propose(zones, end, values, error);
        }
    }
    for (uint32_t zone = 0; zone < end; zone++) {
        if (is_touched(zones, zone, values)) {
            settle(&zones->items[zone], status == CB_OK);
            enqueue(zones, zone);
        }
    }
    CB_TRY(status);
    memcpy(zones->wanted_values, values, table->states.state_count);
    zones->states_changed = true;
    return CB_OK;
}

static void follow_states(cb_zones *zones)
{
    const size_t count = zones->store->table.states.state_count;
    if (zones->states_changed &&
        memcmp(zones->store->state_values, zones->wanted_values, count) != 0) {
        memcpy(zones->store->state_values, zones->wanted_values, count);
        if (zones->ground) {
            cb_ground_follow_states(zones->ground);
        }
    }
    zones->states_changed = false;
}

// One product's failure does not keep the others in a state that has passed.
static cb_status admit(cb_zones *zones, uint32_t zone, cb_error *error)
{
    cb_zone_state *arriving = &zones->items[zone];
    cb_status first_failure = CB_OK;
    for (int i = 0; i < PRODUCT_COUNT; i++) {
        void *holding = arriving->holdings[i];
        const cb_status status =
            holding ? products[i]->attach(holding, first_failure == CB_OK ? error : NULL) : CB_OK;
        first_failure = first_failure == CB_OK ? status : first_failure;
    }
    arriving->resident = first_failure == CB_OK;
    if (!arriving->resident) {
        cb_error_prefix(error, "%s, zone %s", zones->store->path,
                        zones->store->table.zones[zone].name);
    }
    return first_failure;
}

cb_status cb_zones_apply(cb_zones *zones, cb_error *error)
{
    // Tiles leave first: that makes room, and none is attached in a state that is not its own.
    for (uint32_t i = 0; i < zones->change_count; i++) {
        cb_zone_state *changing = &zones->items[zones->changes[i]];
        if (!changing->wanted) {
            evict(changing);
        } else {
            withdraw(changing);
        }
    }
    follow_states(zones);
    cb_status first_failure = CB_OK;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < zones->change_count; i++) {
        const uint32_t zone = zones->changes[i];
        cb_zone_state *changing = &zones->items[zone];
        const cb_status status =
            changing->wanted ? admit(zones, zone, waiting == 0 ? error : NULL) : CB_OK;
        changing->queued = status != CB_OK;
        if (changing->queued) {
            first_failure = waiting == 0 ? status : first_failure;
            zones->changes[waiting++] = zone;
        }
    }
    zones->change_count = waiting;
    return first_failure;
}

cb_status cb_zones_check(const cb_zones *zones, uint32_t zone, cb_error *error)
{
    cb_zone_file file = {.store = zones->store, .zone = zone};
    cb_status status = CB_OK;
    for (int i = 0; i < PRODUCT_COUNT && status == CB_OK; i++) {
        const void *holding = zones->items[zone].holdings[i];
        status = holding ? products[i]->check(holding, &file, error) : CB_OK;
    }
    cb_zone_file_close(&file);
    return status;
}

#include "runtime/zones.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/zone_tiles.h"

#include <string.h>

// A zone holds its tiles while it is wanted or resident. If it is wanted, its next tiles are those
// of the wanted states.
struct cb_zone_state {
    bool wanted, resident;
    bool queued;         // It is in the list of changes.
    cb_zone_tiles tiles; // Without a ground if the runtime has no use for what the zone holds.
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
            zones->items[i].tiles = (cb_zone_tiles){zones->store, *ground, i, slot++, NULL};
        }
    }
    return CB_OK;
}

static void vacate(cb_zone_state *zone)
{
    if (zone->resident && zone->tiles.ground) {
        cb_zone_tiles_detach(&zone->tiles);
    }
    zone->resident = false;
}

static void evict(cb_zone_state *zone)
{
    vacate(zone);
    if (zone->tiles.ground) {
        cb_zone_tiles_clear(&zone->tiles);
    }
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
    // One that was about to leave still has its tiles, and they are right unless they vary.
    const bool held = asked->tiles.agents != NULL;
    if (asked->tiles.ground && (!held || zones->store->table.zones[zone].variant_count > 0)) {
        const cb_status status = cb_zone_tiles_propose(&asked->tiles, zones->wanted_values, error);
        cb_zone_tiles_settle(&asked->tiles, status == CB_OK);
        if (status != CB_OK && !held) {
            cb_zone_tiles_clear(&asked->tiles);
        }
        CB_TRY(status);
    }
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
    if (!zones->items[zone].wanted || !zones->items[zone].tiles.ground) {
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
            status = cb_zone_tiles_propose(&zones->items[end].tiles, values, error);
        }
    }
    for (uint32_t zone = 0; zone < end; zone++) {
        if (is_touched(zones, zone, values)) {
            cb_zone_tiles_settle(&zones->items[zone].tiles, status == CB_OK);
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

static cb_status admit(cb_zones *zones, uint32_t zone, cb_error *error)
{
    cb_zone_state *arriving = &zones->items[zone];
    if (!arriving->resident && arriving->tiles.ground) {
        const cb_status status = cb_zone_tiles_attach(&arriving->tiles, error);
        if (status != CB_OK) {
            cb_error_prefix(error, "%s, zone %s", zones->store->path,
                            zones->store->table.zones[zone].name);
            return status;
        }
    }
    arriving->resident = true;
    return CB_OK;
}

cb_status cb_zones_apply(cb_zones *zones, cb_error *error)
{
    // Tiles leave first: that makes room, and none is attached in a state that is not its own.
    for (uint32_t i = 0; i < zones->change_count; i++) {
        cb_zone_state *changing = &zones->items[zones->changes[i]];
        if (!changing->wanted) {
            evict(changing);
        } else if (cb_zone_tiles_will_swap(&changing->tiles)) {
            vacate(changing);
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
    const cb_zone_tiles *tiles = &zones->items[zone].tiles;
    return tiles->ground ? cb_zone_tiles_check(tiles, error) : CB_OK;
}

#include "runtime/zone_loading.h"

#include "base/memory.h"
#include "base/status.h"

#include <string.h>

// Zones that are handed over together or not at all.
typedef struct batch {
    cb_zones *zones;
    const uint8_t *values;
    cb_zone_parts *first, **end;
    size_t asset_count;
} batch;

// The copy that `holder` has of a zone's file, or nothing.
static cb_bytes kept_file(const cb_zones *holder, const cb_zone_entry *entry)
{
    const cb_table *table = &holder->store->table;
    const uint32_t twin = cb_table_find_twin(table, entry);
    const bool same = twin < table->zone_count && holder->items[twin].next &&
                      cb_digest_equal(table->zones[twin].digest, entry->digest);
    return same ? holder->items[twin].next->file : (cb_bytes){0};
}

static cb_status add_zone(batch *self, uint32_t zone, cb_error *error)
{
    cb_zones *zones = self->zones;
    if (zones->items[zone].batched || cb_zones_fit(zones, zone, self->values)) {
        return CB_OK;
    }
    const cb_store *store = zones->store;
    cb_zone_order order = {
        .zone = zone, .values = self->values, .held_values = cb_zones_held_values(zones, zone)};
    const cb_zone_entry *entry = &store->table.zones[zone];
    if (store->reloadable) {
        order.file = kept_file(zones->lender ? zones->lender : zones, entry);
    }
    cb_bytes read = {0};
    if (!order.file.data && cb_when_holds(&store->table.states, entry->when, self->values)) {
        CB_TRY(cb_store_read_zone_bytes(store, zone, &read, error));
        order.file = read;
    }
    cb_zone_parts *parts;
    const cb_status status = cb_zone_prepare(zones, &order, &parts, error);
    cb_release(&store->allocator, (void *)read.data);
    CB_TRY(status);
    zones->items[zone].batched = true;
    self->asset_count += parts->asset_count;
    *self->end = parts;
    self->end = &parts->next;
    return CB_OK;
}

static cb_status add_with_needs(batch *self, uint32_t zone, cb_error *error)
{
    const cb_zone_entry *entry = &self->zones->store->table.zones[zone];
    for (uint32_t i = 0; i < entry->need_count; i++) {
        CB_TRY(add_zone(self, entry->needs[i], error));
    }
    return add_zone(self, zone, error);
}

// Hands the batch over if all went well, and otherwise frees it.
static cb_status finish(batch *self, cb_status status, cb_error *error)
{
    status = status == CB_OK ? cb_zones_reserve(self->zones, self->asset_count, error) : status;
    for (cb_zone_parts *parts = self->first, *next; parts; parts = next) {
        next = parts->next;
        self->zones->items[parts->zone].batched = false;
        status = status == CB_OK ? cb_zones_hold(self->zones, parts, error) : status;
        if (status != CB_OK) {
            cb_zone_parts_free(self->zones, parts);
        }
    }
    return status;
}

// Whether the zone is asked for once the states have these values.
static bool will_be_asked(const cb_zones *zones, uint32_t zone, const uint8_t *values)
{
    const cb_zone_entry *entry = &zones->store->table.zones[zone];
    if (entry->state == CB_NO_STATE || values[entry->state] == zones->wanted_values[entry->state]) {
        return zones->items[zone].asked;
    }
    return values[entry->state] == CB_ZONE_LOADED && cb_store_takes(zones->store, entry->role);
}

cb_status cb_zones_want_states(cb_zones *zones, const uint8_t *values, cb_error *error)
{
    const cb_table *table = &zones->store->table;
    if (memcmp(values, zones->wanted_values, table->states.state_count) == 0) {
        return CB_OK;
    }
    batch all = {.zones = zones, .values = values, .end = &all.first};
    cb_status status = CB_OK;
    for (uint32_t zone = 0; zone < table->zone_count && status == CB_OK; zone++) {
        status = will_be_asked(zones, zone, values) ? add_with_needs(&all, zone, error) : CB_OK;
    }
    CB_TRY(finish(&all, status, error));
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        (will_be_asked(zones, zone, values) ? cb_zones_ask : cb_zones_unload)(zones, zone);
    }
    cb_zones_set_values(zones, values);
    return CB_OK;
}

static cb_status want_state(cb_zones *zones, uint32_t state, uint8_t value, cb_error *error)
{
    const size_t count = zones->store->table.states.state_count;
    uint8_t *values = cb_allocate(&zones->store->allocator, count, 1);
    if (!values) {
        return CB_FAIL_MEMORY(error);
    }
    memcpy(values, zones->wanted_values, count);
    values[state] = value;
    const cb_status status = cb_zones_want_states(zones, values, error);
    cb_release(&zones->store->allocator, values);
    return status;
}

cb_status cb_zones_load(cb_zones *zones, uint32_t zone, cb_error *error)
{
    const uint32_t state = zones->store->table.zones[zone].state;
    if (state != CB_NO_STATE && zones->wanted_values[state] != CB_ZONE_LOADED) {
        return want_state(zones, state, CB_ZONE_LOADED, error);
    }
    batch all = {.zones = zones, .values = zones->wanted_values, .end = &all.first};
    CB_TRY(finish(&all, add_with_needs(&all, zone, error), error));
    cb_zones_ask(zones, zone);
    return CB_OK;
}

cb_status cb_zones_drop(cb_zones *zones, uint32_t zone, cb_error *error)
{
    const uint32_t state = zones->store->table.zones[zone].state;
    if (state != CB_NO_STATE) {
        CB_TRY(want_state(zones, state, CB_ZONE_UNLOADED, error));
    }
    cb_zones_unload(zones, zone);
    return CB_OK;
}

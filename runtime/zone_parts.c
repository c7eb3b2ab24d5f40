#include "runtime/zone_parts.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/meter.h"
#include "runtime/zone_product.h"
#include "runtime/zones.h"
#include "streaming/asset_list.h"

#include <string.h>

typedef struct preparation {
    const cb_zones *zones;
    const cb_zone_order *order; // With no values, every variant is decoded and dropped.
    const cb_zone_entry *entry;
    cb_bundle bundle;
    cb_meter meter;
    cb_zone_parts *parts;
} preparation;

void cb_zone_part_free(const cb_zones *zones, cb_zone_part *part)
{
    if (part->object && part->product->destroy) {
        part->product->destroy(zones, part->object);
    }
    cb_chunk_free(&zones->store->allocator, &part->chunk);
    cb_release(&zones->store->allocator, part);
}

void cb_zone_parts_free(const cb_zones *zones, cb_zone_parts *parts)
{
    for (uint32_t i = 0; parts && i < parts->count; i++) {
        cb_zone_part_free(zones, parts->items[i]);
    }
    cb_release(&zones->store->allocator, parts);
}

bool cb_zone_parts_fit(const cb_table *table, const cb_zone_parts *parts, const uint8_t *values)
{
    const cb_states *states = &table->states;
    const cb_zone_entry *entry = &table->zones[parts->zone];
    for (uint32_t i = 0; i <= entry->variant_count; i++) {
        const uint32_t when = i == 0 ? entry->when : entry->whens[i - 1];
        if (cb_when_holds(states, when, values) != cb_when_holds(states, when, parts->values)) {
            return false;
        }
    }
    return true;
}

static bool exists(const preparation *self, const cb_stored_chunk *stored, const uint8_t *values)
{
    const cb_states *states = &self->zones->store->table.states;
    return cb_when_holds(states, self->entry->when, values) &&
           cb_when_holds(states, cb_zone_when(self->entry, stored), values);
}

// Variants often repeat a chunk, as the cells of an octree that a state leaves alone.
static bool is_held(const preparation *self, const cb_stored_chunk *stored)
{
    const uint8_t *held = self->order->held_values;
    if (!held || exists(self, stored, held)) {
        return held != NULL;
    }
    cb_bundle_cursor cursor = cb_bundle_begin(&self->bundle);
    for (cb_stored_chunk other; stored->variant != 0 && cb_bundle_next(&cursor, &other);) {
        if (other.checksum == stored->checksum && other.type == stored->type &&
            other.layer == stored->layer && exists(self, &other, held)) {
            return true;
        }
    }
    return false;
}

static cb_status decode(preparation *self, const cb_stored_chunk *stored, cb_zone_part *part,
                        cb_error *error)
{
    const cb_allocator *allocator = &self->meter.allocator;
    const cb_zone_product *product = part->product;
    CB_TRY(cb_chunk_unpack(stored, allocator, &part->chunk, error));
    if (product->decode) {
        CB_TRY(product->decode(self->zones, self->order->zone, allocator, part, error));
    }
    if (!product->keeps_content) {
        cb_release(allocator, (void *)part->chunk.content.data);
        part->chunk.content = (cb_bytes){0};
    }
    return CB_OK;
}

static cb_status add_part(preparation *self, const cb_stored_chunk *stored, const cb_digest *id,
                          cb_error *error)
{
    const cb_zone_product *product = cb_zone_product_of(stored->type);
    const uint8_t *values = self->order->values;
    if (!product || (values && !exists(self, stored, values))) {
        return CB_OK;
    }
    const uint64_t before = self->meter.bytes;
    cb_zone_part *part = cb_allocate(&self->meter.allocator, 1, sizeof *part);
    if (!part) {
        return CB_FAIL_MEMORY(error);
    }
    *part = (cb_zone_part){.chunk = {stored->type, stored->version, stored->layer},
                           .id = id ? *id : (cb_digest){0},
                           .is_asset = id != NULL,
                           .product = is_held(self, stored) ? NULL : product,
                           .checksum = stored->checksum,
                           .holders = 1};
    const cb_status status = part->product ? decode(self, stored, part, error) : CB_OK;
    part->bytes = self->meter.bytes - before;
    cb_meter_settle(&self->meter);
    if (status != CB_OK || !values) {
        cb_zone_part_free(self->zones, part);
        return status;
    }
    self->parts->items[self->parts->count++] = part;
    self->parts->asset_count += part->is_asset;
    return CB_OK;
}

static cb_status add_parts(preparation *self, cb_error *error)
{
    cb_asset_cursor assets;
    CB_TRY(cb_asset_list_open(&self->bundle, &assets, error));
    for (cb_listed_asset asset; cb_asset_list_next(&assets, &asset);) {
        if (asset.is_here) {
            CB_TRY(add_part(self, &asset.chunk, &asset.id, error));
        }
    }
    cb_bundle_cursor cursor = cb_bundle_begin(&self->bundle);
    for (cb_stored_chunk stored; cb_bundle_next(&cursor, &stored);) {
        if (stored.layer != CB_ASSET_LAYER) {
            CB_TRY(add_part(self, &stored, NULL, error));
        }
    }
    return CB_OK;
}

static cb_status fill(preparation *self, cb_error *error)
{
    const size_t state_count = self->zones->store->table.states.state_count;
    const size_t list_bytes =
        sizeof *self->parts + (size_t)self->bundle.chunk_count * sizeof(cb_zone_part *);
    const size_t kept = self->zones->store->reloadable ? self->bundle.bytes.size : 0;
    cb_zone_parts *parts = cb_allocate(&self->meter.allocator, 1, list_bytes + state_count + kept);
    if (!parts) {
        return CB_FAIL_MEMORY(error);
    }
    self->parts = parts;
    parts->zone = self->order->zone;
    parts->own_bytes = self->meter.bytes;
    parts->values = memcpy((uint8_t *)parts + list_bytes, self->order->values, state_count);
    if (kept > 0) {
        parts->file =
            (cb_bytes){memcpy(parts->values + state_count, self->bundle.bytes.data, kept), kept};
    }
    if (self->bundle.chunk_count > 0) {
        CB_TRY(add_parts(self, error));
    }
    parts->bytes = self->meter.bytes;
    for (const cb_zone_product *const *row = cb_zone_products; *row; row++) {
        CB_TRY((*row)->check ? (*row)->check(parts, error) : CB_OK);
    }
    return CB_OK;
}

cb_status cb_zone_prepare(const cb_zones *zones, const cb_zone_order *order, cb_zone_parts **parts,
                          cb_error *error)
{
    const cb_store *store = zones->store;
    preparation self = {.zones = zones, .order = order, .entry = &store->table.zones[order->zone]};
    *parts = NULL;
    if (cb_when_holds(&store->table.states, self.entry->when, order->values)) {
        CB_TRY(cb_store_open_zone(store, order->zone, order->file, &self.bundle, error));
    }
    cb_meter_start(&self.meter, &store->allocator, order->limit_bytes);
    cb_status status = fill(&self, error);
    cb_meter_settle(&self.meter);
    if (status == CB_OK) {
        *parts = self.parts;
        return CB_OK;
    }
    cb_zone_parts_free(zones, self.parts);
    if (self.meter.refused) {
        status = CB_FAIL(error, CB_ERR_NO_ROOM, "it takes more than the %llu bytes allowed for it",
                         (unsigned long long)order->limit_bytes);
    }
    return cb_store_blame_zone(store, order->zone, status, error);
}

cb_status cb_zone_check(const cb_zones *zones, uint32_t zone, cb_error *error)
{
    const cb_store *store = zones->store;
    preparation self = {.zones = zones,
                        .order = &(cb_zone_order){.zone = zone},
                        .entry = &store->table.zones[zone]};
    CB_TRY(cb_store_read_zone(store, zone, &self.bundle, error));
    cb_meter_start(&self.meter, &store->allocator, 0);
    const cb_status status = add_parts(&self, error);
    cb_store_free_zone(store, &self.bundle);
    return cb_store_blame_zone(store, zone, status, error);
}

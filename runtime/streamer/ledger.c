#include "runtime/streamer/ledger.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

// The tile's slot, or the empty one where it belongs.
static uint32_t find_slot(const cb_ledger *ledger, int64_t x, int64_t z)
{
    const uint64_t hash = (uint64_t)x * 0x9E3779B97F4A7C15u + (uint64_t)z * 0xC2B2AE3D27D4EB4Fu;
    for (uint32_t slot = (uint32_t)(hash >> 32);; slot++) {
        const cb_tile_record *tile = &ledger->tiles[slot & ledger->tile_mask];
        if (tile->first_zone == CB_STREAM_NONE || (tile->x == x && tile->z == z)) {
            return slot & ledger->tile_mask;
        }
    }
}

int64_t cb_ledger_tile_of(const cb_ledger *ledger, double coordinate_m)
{
    const double beyond_any_tile = 1e12, tile = floor(coordinate_m / ledger->layout.tile_size_m);
    return (int64_t)CB_CLAMP(tile, -beyond_any_tile, beyond_any_tile);
}

uint32_t cb_ledger_first_zone(const cb_ledger *ledger, int64_t x, int64_t z)
{
    return ledger->tiles[find_slot(ledger, x, z)].first_zone;
}

static bool lies_on_tile(const cb_stream_zone *facts)
{
    return facts->role == CB_ROLE_BASE || facts->role == CB_ROLE_DETAIL ||
           facts->role == CB_ROLE_FAR;
}

static bool index_tiles(cb_ledger *ledger, const cb_allocator *allocator)
{
    size_t count = 0, capacity = 1;
    for (uint32_t i = 0; i < ledger->layout.zone_count; i++) {
        count += lies_on_tile(&ledger->zones[i].facts);
    }
    while (capacity <= 2 * count) {
        capacity *= 2;
    }
    ledger->tiles = cb_allocate(allocator, capacity, sizeof *ledger->tiles);
    if (!ledger->tiles) {
        return false;
    }
    ledger->tile_mask = (uint32_t)(capacity - 1);
    for (size_t i = 0; i < capacity; i++) {
        ledger->tiles[i].first_zone = CB_STREAM_NONE;
    }
    for (uint32_t i = 0; i < ledger->layout.zone_count; i++) {
        cb_zone_record *zone = &ledger->zones[i];
        if (lies_on_tile(&zone->facts)) {
            zone->tile = find_slot(ledger, zone->facts.tile_x, zone->facts.tile_z);
            cb_tile_record *tile = &ledger->tiles[zone->tile];
            zone->next_in_tile = tile->first_zone;
            *tile =
                (cb_tile_record){.x = zone->facts.tile_x, .z = zone->facts.tile_z, .first_zone = i};
            ledger->max_radius_m = fmax(ledger->max_radius_m, zone->facts.radius_m);
        }
    }
    return true;
}

static bool allocate(cb_ledger *ledger, const cb_allocator *allocator)
{
    const size_t zones = ledger->layout.zone_count, states = ledger->layout.states->state_count;
    ledger->zones = cb_allocate(allocator, zones, sizeof *ledger->zones);
    ledger->in_play.items = cb_allocate(allocator, 4 * zones, sizeof(uint32_t));
    ledger->present = cb_allocate(allocator, 3 + CB_LANE_COUNT, states + 1);
    if (!ledger->zones || !ledger->in_play.items || !ledger->present) {
        return false;
    }
    ledger->candidates.items = ledger->in_play.items + zones;
    ledger->queue.items = ledger->in_play.items + 2 * zones;
    ledger->cancelled.items = ledger->in_play.items + 3 * zones;
    ledger->target = ledger->present + states;
    ledger->scratch = ledger->present + 2 * states;
    for (size_t i = 0; i < CB_LANE_COUNT; i++) {
        ledger->lane_values[i] = ledger->present + (3 + i) * states;
    }
    return true;
}

cb_status cb_ledger_create(const cb_stream_calls *calls, void *source,
                           const cb_allocator *allocator, cb_ledger *ledger, cb_error *error)
{
    ledger->layout = calls->layout(source);
    ledger->plan = 1;
    if (!allocate(ledger, allocator)) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < ledger->layout.zone_count; i++) {
        ledger->zones[i] = (cb_zone_record){.facts = calls->describe(source, i),
                                            .tile = CB_STREAM_NONE,
                                            .next_in_tile = CB_STREAM_NONE,
                                            .wait_until_s = -INFINITY};
    }
    if (!index_tiles(ledger, allocator)) {
        return CB_FAIL_MEMORY(error);
    }
    memcpy(ledger->present, calls->values(source), ledger->layout.states->state_count);
    memcpy(ledger->target, ledger->present, ledger->layout.states->state_count);
    for (uint32_t i = 0; i < ledger->layout.zone_count; i++) {
        cb_zone_record *zone = &ledger->zones[i];
        const uint64_t bytes = calls->adopt(source, i);
        zone->requested =
            zone->facts.role == CB_ROLE_ALWAYS || (zone->facts.role == CB_ROLE_SCRIPT && bytes > 0);
        cb_ledger_set_resident(ledger, i, bytes);
    }
    return CB_OK;
}

void cb_ledger_free(const cb_allocator *allocator, cb_ledger *ledger)
{
    cb_release(allocator, ledger->zones);
    cb_release(allocator, ledger->tiles);
    cb_release(allocator, ledger->in_play.items);
    cb_release(allocator, ledger->present);
    *ledger = (cb_ledger){0};
}

// Counts one in or out, and returns whether that was the first or the last.
static bool tally(uint32_t *count, bool in)
{
    *count = in ? *count + 1 : *count - 1;
    return *count == (in ? 1 : 0);
}

void cb_ledger_note(cb_ledger *ledger, uint32_t zone)
{
    cb_zone_record *record = &ledger->zones[zone];
    const bool occupying = record->resident || record->phase != CB_LOAD_NONE;
    if (occupying != record->occupying && record->tile != CB_STREAM_NONE &&
        tally(&ledger->tiles[record->tile].occupants, occupying)) {
        tally(&ledger->occupied_tiles, occupying);
    }
    record->occupying = occupying;
    if (!record->listed && (occupying || record->requested)) {
        record->listed = true;
        ledger->in_play.items[ledger->in_play.count++] = zone;
    }
}

void cb_ledger_set_resident(cb_ledger *ledger, uint32_t zone, uint64_t bytes)
{
    cb_zone_record *record = &ledger->zones[zone];
    ledger->zone_bytes = ledger->zone_bytes - record->resident_bytes + bytes;
    record->resident_bytes = bytes;
    const bool resident = bytes > 0;
    if (record->resident != resident) {
        record->resident = resident;
        tally(&ledger->resident_zones, resident);
        if (record->tile != CB_STREAM_NONE &&
            tally(&ledger->tiles[record->tile].residents, resident)) {
            tally(&ledger->resident_tiles, resident);
        }
        for (uint32_t i = 0; i < record->facts.need_count; i++) {
            tally(&ledger->zones[record->facts.needs[i]].users, resident);
        }
    }
    cb_ledger_note(ledger, zone);
}

void cb_ledger_set_load_bytes(cb_ledger *ledger, uint32_t zone, uint64_t bytes)
{
    ledger->zone_bytes = ledger->zone_bytes - ledger->zones[zone].load_bytes + bytes;
    ledger->zones[zone].load_bytes = bytes;
}

bool cb_ledger_holds(const cb_ledger *ledger, uint32_t zone, const uint8_t *values)
{
    return cb_when_holds(ledger->layout.states, ledger->zones[zone].facts.when, values);
}

bool cb_ledger_differs(const cb_ledger *ledger, uint32_t zone, const uint8_t *a, const uint8_t *b)
{
    const cb_stream_zone *facts = &ledger->zones[zone].facts;
    for (uint32_t i = 0; i < facts->variant_count; i++) {
        if (cb_when_holds(ledger->layout.states, facts->whens[i], a) !=
            cb_when_holds(ledger->layout.states, facts->whens[i], b)) {
            return true;
        }
    }
    return false;
}

cb_status cb_ledger_failure(const cb_ledger *ledger, uint32_t zone)
{
    const cb_zone_record *record = &ledger->zones[zone];
    for (uint32_t i = 0; i < record->facts.need_count; i++) {
        CB_TRY(ledger->zones[record->facts.needs[i]].failure);
    }
    return record->failure;
}

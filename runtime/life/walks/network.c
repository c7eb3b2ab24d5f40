#include "runtime/life/walks/network.h"

#include "base/random.h"

#include <stdlib.h>

static int compare_places(const void *wanted, const void *item)
{
    const cb_zone_entry *a = wanted;
    cb_zone_entry b = *(const cb_zone_entry *)item;
    b.name = a->name;
    return cb_zone_entry_compare(a, &b);
}

// The tile's gameplay zone, or NULL if it has none.
static const cb_zone_state *zone_of(const cb_zones *zones, int32_t tile_x, int32_t tile_z)
{
    const cb_table *table = &zones->store->table;
    const cb_zone_entry wanted = {
        .name = "", .kind = CB_ZONE_GAMEPLAY, .tile_x = tile_x, .tile_z = tile_z};
    const cb_zone_entry *found =
        bsearch(&wanted, table->zones, table->zone_count, sizeof wanted, compare_places);
    return found ? &zones->items[found - table->zones] : NULL;
}

const cb_walk_tile *cb_walk_tile_find(const cb_zones *zones, int32_t tile_x, int32_t tile_z)
{
    const cb_zone_state *zone = zone_of(zones, tile_x, tile_z);
    const cb_zone_parts *parts = zone && zone->resident ? zone->present : NULL;
    for (uint32_t i = parts ? parts->asset_count : 0; parts && i < parts->count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_WALK_TILE) {
            return parts->items[i]->object;
        }
    }
    return NULL;
}

bool cb_walk_tile_is_missing(const cb_zones *zones, int32_t tile_x, int32_t tile_z)
{
    const cb_zone_state *zone = zone_of(zones, tile_x, tile_z);
    return zone && !zone->resident;
}

static bool exists(const cb_walk_tile *tile, const cb_walk_crowd *crowd, const uint8_t *values)
{
    bool passes = true;
    for (uint32_t i = 0; passes && i < crowd->test_count; i++) {
        const cb_state_test *test = &tile->tests[crowd->first_test + i];
        passes = test->values >> (values ? values[test->state] : 0) & 1;
    }
    return passes;
}

static cb_walk_cover cover_of(const cb_walk_tile *tile, const cb_walk_crowd *crowd, uint32_t edge)
{
    return tile->covers[(size_t)crowd->range * tile->edge_count + edge];
}

double cb_walk_edge_count(const cb_walk_tile *tile, uint32_t edge, cb_walk_kind kind,
                          const uint8_t *values)
{
    double count = 0;
    for (uint32_t i = 0; i < tile->crowd_count; i++) {
        const cb_walk_crowd *crowd = &tile->crowds[i];
        if (crowd->kind == kind && exists(tile, crowd, values)) {
            count += (double)crowd->density * cover_of(tile, crowd, edge).ground_m2;
        }
    }
    return count / 100;
}

double cb_walk_edge_density(const cb_walk_tile *tile, uint32_t edge, const uint8_t *values)
{
    double density = 0;
    for (uint32_t i = 0; i < tile->crowd_count; i++) {
        const cb_walk_crowd *crowd = &tile->crowds[i];
        if (crowd->kind == CB_WALK_PEOPLE && exists(tile, crowd, values) &&
            cover_of(tile, crowd, edge).holds_middle) {
            density += crowd->density;
        }
    }
    return density;
}

uint64_t cb_walk_tile_stamp(const cb_walk_tile *tile, const uint8_t *values)
{
    uint64_t stamp = tile->hash;
    for (uint32_t i = 0; i < tile->crowd_count; i++) {
        stamp = exists(tile, &tile->crowds[i], values) ? cb_scramble(stamp) + i : stamp;
    }
    return stamp;
}

// Choosing the probes that get a cache's slots.
#include "runtime/scenery/probes/cache.h"

#include "base/hash.h"
#include "runtime/edition.h"
#include "runtime/world.h"

// A probe that holds a slot counts as this much nearer, so a viewer who paces evicts nothing.
#define HOLDER_SHARE 0.8
#define HOLDER_LEAD_M 8.0

static uint64_t id_of(const cb_reflection_probe *probe)
{
    const cb_vec3 points[] = {probe->at, probe->room.min, probe->room.max};
    return cb_hash64(points, sizeof points) << 2 | (uint64_t)probe->indoors << 1 | 1;
}

static uint64_t light_of(const cb_probe_page *page, const uint8_t *values)
{
    uint64_t chain[2] = {0};
    for (uint32_t i = 0; i < page->state_count; i++) {
        chain[1] = values[cb_probe_page_state(page, i)];
        chain[0] = cb_hash64(chain, sizeof chain);
    }
    return chain[0];
}

static uint32_t slot_of(const cb_probe_cache *cache, uint64_t id)
{
    uint32_t slot = 0;
    while (slot < cache->def.slot_count && cache->slots[slot].id != id) {
        slot++;
    }
    return slot;
}

static double rank_to_beat(const cb_probe_cache *cache)
{
    return cache->bid_count == cache->def.slot_count ? cache->bids[cache->bid_count - 1].rank_m
                                                     : cache->def.range_m;
}

static double holder_rank(double far_m)
{
    return far_m * HOLDER_SHARE - HOLDER_LEAD_M;
}

static void bid(cb_probe_cache *cache, cb_reflection_probe probe, uint64_t light)
{
    const double far_m = cb_distance(probe.at, cache->viewer);
    if (holder_rank(far_m) >= rank_to_beat(cache)) {
        return;
    }
    cb_probe_bid made = {.wanted = {.probe = probe, .id = id_of(&probe), .light = light}};
    made.slot = slot_of(cache, made.wanted.id);
    made.rank_m = made.slot < cache->def.slot_count ? holder_rank(far_m) : far_m;
    if (made.rank_m >= rank_to_beat(cache)) {
        return;
    }
    cache->bid_count += cache->bid_count < cache->def.slot_count;
    uint32_t place = cache->bid_count - 1;
    for (; place > 0 && cache->bids[place - 1].rank_m > made.rank_m; place--) {
        cache->bids[place] = cache->bids[place - 1];
    }
    cache->bids[place] = made;
}

static void take_bids(cb_probe_cache *cache, const cb_zone_parts *parts, const uint8_t *values)
{
    for (uint32_t i = parts->asset_count; i < parts->count; i++) {
        const cb_chunk *chunk = &parts->items[i]->chunk;
        cb_probe_page page;
        if (chunk->type == CB_CHUNK_PROBES && cb_probe_page_open(chunk->content, &page)) {
            const uint64_t light = light_of(&page, values);
            for (uint32_t k = 0; k < page.probe_count; k++) {
                bid(cache, cb_probe_page_probe(&page, k), light);
            }
        }
    }
}

static void keep_holders(cb_probe_cache *cache, bool reloaded)
{
    for (uint32_t i = 0; i < cache->bid_count; i++) {
        const cb_probe_bid *winner = &cache->bids[i];
        if (winner->slot < cache->def.slot_count) {
            cb_probe_slot *slot = &cache->slots[winner->slot];
            if (reloaded || slot->light != winner->wanted.light) {
                *slot = winner->wanted;
            }
            slot->kept = true;
        }
    }
    for (uint32_t i = 0; i < cache->def.slot_count; i++) {
        cache->slots[i].id = cache->slots[i].kept ? cache->slots[i].id : 0;
        cache->slots[i].kept = false;
    }
}

static void seat_newcomers(cb_probe_cache *cache)
{
    for (uint32_t i = 0; i < cache->bid_count; i++) {
        if (cache->bids[i].slot == cache->def.slot_count) {
            cache->slots[slot_of(cache, 0)] = cache->bids[i].wanted;
        }
    }
}

cb_status cb_probe_cache_update(cb_probe_cache *cache, cb_vec3 viewer)
{
    if (!cache || !cb_is_finite(viewer)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zones *zones = cb_world_zones(cache->world);
    cache->viewer = viewer;
    cache->bid_count = 0;
    for (uint32_t zone = 0; zone < zones->store->table.zone_count; zone++) {
        const cb_zone_parts *parts = zones->items[zone].present;
        if (parts && cb_zones_is_resident(zones, zone) &&
            holder_rank(cb_box_distance(zones->store->table.zones[zone].bounds, viewer)) <
                rank_to_beat(cache)) {
            take_bids(cache, parts, zones->store->state_values);
        }
    }
    keep_holders(cache, cache->reload_count != cache->world->reload_count);
    cache->reload_count = cache->world->reload_count;
    seat_newcomers(cache);
    return CB_OK;
}

// Making a cache, and handing out its steps and its slots.
#include "runtime/scenery/probes/cache.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/world.h"

enum { DEFAULT_SLOTS = 64, MAX_SLOTS = 1024, DEFAULT_MIPS = 7, MAX_MIPS = 16 };

#define DEFAULT_RANGE_M 256.0F
#define WALL_SLACK_M 0.05 // A point on a room's own wall is in the room.

static cb_status check_def(cb_probe_cache_def *def, cb_error *error)
{
    def->slot_count = def->slot_count ? def->slot_count : DEFAULT_SLOTS;
    def->mip_count = def->mip_count ? def->mip_count : DEFAULT_MIPS;
    def->range_m = def->range_m == 0 ? DEFAULT_RANGE_M : def->range_m;
    if (def->slot_count > MAX_SLOTS || def->mip_count > MAX_MIPS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "slot_count is at most %d, and mip_count %d",
                       MAX_SLOTS, MAX_MIPS);
    }
    return def->range_m > 0 ? CB_OK : CB_FAIL(error, CB_ERR_ARGUMENT, "range_m must be above zero");
}

cb_status cb_probe_cache_create(const cb_world *world, const cb_probe_cache_def *def,
                                cb_probe_cache **cache, cb_error *error)
{
    if (!world || !cache) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a probe cache needs a world, and somewhere to be put");
    }
    *cache = NULL;
    cb_probe_cache_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_probe_cache_def", error));
    CB_TRY(check_def(&ours, error));
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_probe_cache *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->world = world;
    made->def = ours;
    made->slots = cb_allocate(allocator, ours.slot_count, sizeof *made->slots);
    made->bids = cb_allocate(allocator, ours.slot_count, sizeof *made->bids);
    if (!made->slots || !made->bids) {
        cb_probe_cache_destroy(made);
        return CB_FAIL_MEMORY(error);
    }
    *cache = made;
    return CB_OK;
}

void cb_probe_cache_destroy(cb_probe_cache *cache)
{
    if (cache) {
        const cb_allocator *allocator = &cb_world_store(cache->world)->allocator;
        cb_release(allocator, cache->slots);
        cb_release(allocator, cache->bids);
        cb_release(allocator, cache);
    }
}

// One that was begun comes first, or a moving viewer would leave many half done.
static cb_probe_slot *most_urgent(const cb_probe_cache *cache)
{
    cb_probe_slot *best = NULL;
    double best_m = INFINITY;
    for (uint32_t i = 0; i < cache->def.slot_count; i++) {
        cb_probe_slot *slot = &cache->slots[i];
        if (slot->id == 0 || cb_probe_slot_is_ready(cache, slot)) {
            continue;
        }
        const double far_m = slot->steps_done > 0 ? -1 : cb_distance(slot->probe.at, cache->viewer);
        if (far_m < best_m) {
            best = slot;
            best_m = far_m;
        }
    }
    return best;
}

cb_status cb_probe_cache_next_step(cb_probe_cache *cache, cb_probe_step *step)
{
    if (!cache) {
        return CB_ERR_ARGUMENT;
    }
    cb_probe_slot *slot = most_urgent(cache);
    if (!slot) {
        return CB_NOT_FOUND;
    }
    const bool is_face = slot->steps_done < CB_PROBE_FACES;
    const cb_probe_step ours = {.slot = (uint32_t)(slot - cache->slots),
                                .position = slot->probe.at,
                                .mip = is_face ? 0 : slot->steps_done - CB_PROBE_FACES + 1,
                                .face = is_face ? slot->steps_done : 0};
    CB_TRY(cb_def_write(step, &ours, sizeof ours));
    slot->steps_done++;
    return CB_OK;
}

cb_status cb_probe_cache_invalidate(cb_probe_cache *cache, cb_vec3 centre, double radius_m)
{
    if (!cache || !cb_is_finite(centre) || !(radius_m >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    for (uint32_t i = 0; i < cache->def.slot_count; i++) {
        if (cb_distance(cache->slots[i].probe.at, centre) <= radius_m) {
            cache->slots[i].steps_done = 0;
        }
    }
    return CB_OK;
}

typedef struct pull {
    uint32_t slot;
    double strength;
} pull;

// Each weight is the slot's lead over the strongest that is left out, so it falls to nothing just
// as the slot drops from the list, and reflections do not pop.
static void blend_among(const cb_probe_cache *cache, cb_vec3 at, bool indoors,
                        cb_probe_blend *blend)
{
    pull best[CB_PROBE_MAX_BLEND + 1] = {{0}};
    for (uint32_t i = 0; i < cache->def.slot_count; i++) {
        const cb_reflection_probe *probe = &cache->slots[i].probe;
        if (!cb_probe_slot_is_ready(cache, &cache->slots[i]) || probe->indoors != indoors ||
            (indoors && cb_box_distance(probe->room, at) > WALL_SLACK_M)) {
            continue;
        }
        const cb_vec3 away = cb_sub(probe->at, at);
        pull next = {i, 1 / (1 + cb_dot(away, away))};
        for (int k = 0; k <= CB_PROBE_MAX_BLEND; k++) {
            if (next.strength > best[k].strength) {
                const pull weaker = best[k];
                best[k] = next;
                next = weaker;
            }
        }
    }
    const double left_out = best[CB_PROBE_MAX_BLEND].strength;
    const double bar = left_out < best[0].strength ? left_out : 0; // All five may tie.
    double total = 0;
    for (; blend->count < CB_PROBE_MAX_BLEND && best[blend->count].strength > bar; blend->count++) {
        total += best[blend->count].strength - bar;
    }
    for (uint32_t k = 0; k < blend->count; k++) {
        blend->slots[k] = best[k].slot;
        blend->weights[k] = (float)((best[k].strength - bar) / total);
    }
}

cb_status cb_probe_cache_blend(const cb_probe_cache *cache, cb_vec3 at, cb_probe_blend *blend)
{
    if (!cache || !blend || !cb_is_finite(at)) {
        return CB_ERR_ARGUMENT;
    }
    *blend = (cb_probe_blend){0};
    blend_among(cache, at, true, blend);
    if (blend->count == 0) {
        blend_among(cache, at, false, blend);
    }
    return CB_OK;
}

cb_status cb_probe_cache_get_slot(const cb_probe_cache *cache, uint32_t slot, cb_probe_info *info)
{
    if (!cache || slot >= cache->def.slot_count) {
        return CB_ERR_ARGUMENT;
    }
    const cb_probe_slot *held = &cache->slots[slot];
    const cb_probe_info ours = {.ready = cb_probe_slot_is_ready(cache, held),
                                .indoors = held->probe.indoors,
                                .position = held->probe.at,
                                .min = held->probe.room.min,
                                .max = held->probe.room.max};
    return held->id == 0 ? CB_NOT_FOUND : cb_def_write(info, &ours, sizeof ours);
}

// A probe cache's insides. Slots hold copies, so zones may leave and worlds reload between updates.
#ifndef CB_RUNTIME_SCENERY_PROBES_CACHE_H
#define CB_RUNTIME_SCENERY_PROBES_CACHE_H

#include "citybake/probes.h"
#include "runtime/scenery/probes/format.h"

typedef struct cb_probe_slot {
    cb_reflection_probe probe;
    uint64_t id;    // A hash of the probe, or zero if the slot is empty.
    uint64_t light; // A hash of the values of the light's states, as it was begun.
    uint32_t steps_done;
    bool kept; // During an update.
} cb_probe_slot;

// A probe that bids for a slot.
typedef struct cb_probe_bid {
    cb_probe_slot wanted;
    double rank_m; // The least wins.
    uint32_t slot; // That it holds, or the count of slots.
} cb_probe_bid;

struct cb_probe_cache {
    const cb_world *world;
    cb_probe_cache_def def;
    cb_vec3 viewer;
    uint32_t reload_count;
    cb_probe_slot *slots;
    cb_probe_bid *bids; // The best so far, in order. There is room for one for each slot.
    uint32_t bid_count;
};

static inline bool cb_probe_slot_is_ready(const cb_probe_cache *cache, const cb_probe_slot *slot)
{
    return slot->id != 0 && slot->steps_done == CB_PROBE_FACES + cache->def.mip_count - 1;
}

#endif

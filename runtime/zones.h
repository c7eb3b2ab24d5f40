// Which of a world's zones are in memory, and in which variants.
//
// A zone is read by anyone, prepared on any thread (zone_parts.h), handed over on the world's
// thread while queries run, and attached in the update. All the calls here that take non-const
// zones are for the world's thread.
#ifndef CB_RUNTIME_ZONES_H
#define CB_RUNTIME_ZONES_H

#include "runtime/air/air.h"
#include "runtime/collision/collision.h"
#include "runtime/ground/ground.h"
#include "runtime/scenery/light/skies.h"
#include "runtime/zone_parts.h"

#define CB_NO_SLOT UINT32_MAX

typedef struct cb_zone_state {
    uint32_t slot;         // In the ground, or CB_NO_SLOT. Fixed at opening, like the next.
    cb_air_tile *air_tile; // Or NULL.

    cb_zone_parts *present, *next; // What queries see, and what is held. Often the same list.
    uint32_t needed_by;            // Zones that were asked for.
    bool asked;
    bool resident;
    bool queued;  // It is in the list of changes.
    bool batched; // A load in progress has prepared it.
} cb_zone_state;

typedef struct cb_zone_news {
    uint32_t zone;
    bool was_resident;
} cb_zone_news;

typedef struct cb_asset_news {
    cb_digest id;
    cb_chunk_type type;
    bool arrived;
} cb_asset_news;

// Parts that nothing refers to any more.
typedef struct cb_zone_garbage {
    cb_zone_part *first;
    uint64_t bytes;
} cb_zone_garbage;

struct cb_zones {
    cb_store *store;         // Its state_values are those that queries see.
    cb_ground *ground;       // NULL until cb_zones_create_ground.
    cb_air *air;             // NULL until cb_zones_add_air.
    const cb_zones *lender;  // During a reload: the old zones, whose files need not be read again.
    cb_collision *collision; // NULL if the world has none.
    cb_skies *skies;         // NULL if the world has no light.
    struct cb_markup_index *markup; // NULL if the world has none.
    cb_zone_state *items;
    uint32_t *changes; // So that an update's cost does not grow with the world.
    uint32_t change_count;
    uint8_t *wanted_values; // By state: what the next update makes present.
    bool states_changed;    // They may differ from the store's.

    cb_id_table assets;  // The parts that present lists share.
    uint64_t held_bytes; // Of all lists and parts that were handed over, but for the garbage.
    size_t held_assets;  // Copies included.
    bool keeps_garbage;  // Set it to take the garbage, which is otherwise freed on the spot.
    cb_zone_garbage garbage;

    uint64_t revision; // Rises in each update that changes a zone.

    // What the last update did.
    cb_zone_news *zone_news;
    cb_asset_news *asset_news;
    size_t zone_news_count, asset_news_count, asset_news_capacity;
};

// Fills zeroed zones, which the caller frees even after a failure. The store must not move.
cb_status cb_zones_create(cb_store *store, cb_zones *zones, cb_error *error);

// Gives each gameplay zone a slot in a new ground. The caller destroys it, after cb_zones_free.
cb_status cb_zones_create_ground(cb_zones *zones, const cb_chunk *nav_settings, cb_ground **ground,
                                 cb_error *error);

// Gives each of the air's tiles to its zone. The air must outlive the zones.
void cb_zones_add_air(cb_zones *zones, cb_air *air);

void cb_zones_free(cb_zones *zones);

// What queries see. These two change only in an update.

static inline bool cb_zones_is_resident(const cb_zones *zones, uint32_t zone)
{
    return zones->items[zone].resident;
}

// By its id or its alias. NULL unless a resident zone holds it.
static inline const cb_zone_part *cb_zones_find_asset(const cb_zones *zones, cb_digest id)
{
    return cb_id_table_find(&zones->assets, id);
}

// Whether the zone stays or comes in the next update: it was asked for, or one that was needs it.
static inline bool cb_zones_is_wanted(const cb_zones *zones, uint32_t zone)
{
    return zones->items[zone].asked || zones->items[zone].needed_by > 0;
}

// The values that the zone's held parts were prepared for, or NULL if it holds none. They last
// until the next hand-over or update.
static inline const uint8_t *cb_zones_held_values(const cb_zones *zones, uint32_t zone)
{
    return zones->items[zone].next ? zones->items[zone].next->values : NULL;
}

// Whether the zone holds the parts for these values.
bool cb_zones_fit(const cb_zones *zones, uint32_t zone, const uint8_t *values);

// What the zone's held parts take, with the assets that it shares counted in full.
uint64_t cb_zones_bytes_of(const cb_zones *zones, uint32_t zone);

// Makes these the zone's parts from the next update on, and asks for the zone. It takes them only
// if it succeeds.
//   CB_NOT_LOADED    One of the zone's needs is not held.
//   CB_ERR_ARGUMENT  They were prepared against parts that are no longer held.
cb_status cb_zones_hand_over(cb_zones *zones, cb_zone_parts *parts, cb_error *error);

// The two halves of a hand-over, for several that must all succeed. cb_zones_hold cannot fail for
// lack of memory once room is reserved for the lists' assets. cb_zones_ask needs the zone and its
// needs to be held, and so can also take back an unload before the update.
cb_status cb_zones_reserve(cb_zones *zones, size_t asset_count, cb_error *error);
cb_status cb_zones_hold(cb_zones *zones, cb_zone_parts *parts, cb_error *error);
void cb_zones_ask(cb_zones *zones, uint32_t zone);

// The zone leaves in the next update, unless another needs it. Those that only it needs leave too.
void cb_zones_unload(cb_zones *zones, uint32_t zone);

// Sets the states for the next update, and reads nothing. A zone whose parts do not fit them by
// then stays held, but is absent until it is handed some that do.
void cb_zones_set_values(cb_zones *zones, const uint8_t *values);

// The states always change. A zone that cannot be joined to its neighbours is absent until a later
// call succeeds, so no query meets a tile of the wrong state.
cb_status cb_zones_apply(cb_zones *zones, cb_error *error);

// Take it after the world's update, and free it on any thread before the world closes.
cb_zone_garbage cb_zones_take_garbage(cb_zones *zones);
void cb_zone_garbage_free(const cb_zones *zones, cb_zone_garbage garbage);

#endif

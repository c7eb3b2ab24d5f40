// Which of a world's zones are in memory, and in which variants.
#ifndef CB_RUNTIME_ZONES_H
#define CB_RUNTIME_ZONES_H

#include "runtime/air/air.h"
#include "runtime/ground/ground.h"

typedef struct cb_zone_state cb_zone_state;

typedef struct cb_zones {
    cb_store *store;   // Its state_values are those that queries see.
    cb_ground *ground; // NULL until cb_zones_create_ground.
    cb_zone_state *items;
    uint32_t *changes; // So that an update's cost does not grow with the world.
    uint32_t change_count;
    uint8_t *wanted_values; // By state: what the next update makes present.
    bool states_changed;    // They may differ from the store's.
} cb_zones;

// Fills zeroed zones, which the caller frees even after a failure. The store must not move.
cb_status cb_zones_create(cb_store *store, cb_zones *zones, cb_error *error);

// Gives each gameplay zone a slot in a new ground. The caller destroys it, after cb_zones_free.
cb_status cb_zones_create_ground(cb_zones *zones, const cb_chunk *nav_settings, cb_ground **ground,
                                 cb_error *error);

// Gives each of the air's tiles to its zone. The air must outlive the zones.
void cb_zones_add_air(cb_zones *zones, cb_air *air);

void cb_zones_free(cb_zones *zones);

bool cb_zones_is_resident(const cb_zones *zones, uint32_t zone);

// These three only prepare, and a failure changes nothing.
cb_status cb_zones_load(cb_zones *zones, uint32_t zone, cb_error *error);
void cb_zones_unload(cb_zones *zones, uint32_t zone);
cb_status cb_zones_want_states(cb_zones *zones, const uint8_t *values, cb_error *error);

// The states always change. A zone that cannot be joined to its neighbours is absent until a later
// call succeeds, so no query meets a tile of the wrong state.
cb_status cb_zones_apply(cb_zones *zones, cb_error *error);

// Decodes every variant of a zone, and keeps nothing.
cb_status cb_zones_check(const cb_zones *zones, uint32_t zone, cb_error *error);

#endif

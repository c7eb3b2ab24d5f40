// The world that the viewer shows. It holds the zones that one answer needs, and little else.
#ifndef CB_INSPECT_VIEW_EXHIBIT_H
#define CB_INSPECT_VIEW_EXHIBIT_H

#include "base/text.h"
#include "inspect/sources/air_source.h"
#include "inspect/sources/nav_source.h"

typedef struct cb_exhibit {
    cb_world *world;
    const cb_store *store;
    cb_nav_source nav;
    cb_air_source air;
    cb_strings agents; // Those that walk, in the navmesh's order, and then the rest.
    bool *held;        // By zone.
} cb_exhibit;

// After a failure it is zeroed. Closing that does nothing.
cb_status cb_exhibit_open(const char *path, cb_exhibit *exhibit, cb_error *error);
void cb_exhibit_close(cb_exhibit *exhibit);

// Whether another build has been published in its folder.
bool cb_exhibit_is_stale(const cb_exhibit *exhibit);

// The mission or interior that a state stands for, or CB_NO_STATE if it is one of the scene's own.
uint32_t cb_exhibit_zone_of_state(const cb_exhibit *exhibit, uint32_t state);

// Takes the index of a value for every state of the table.
cb_status cb_exhibit_set_states(cb_exhibit *exhibit, const uint8_t *values, cb_error *error);

typedef bool cb_zone_choice(const void *user, const cb_zone_entry *zone);

// Makes the chosen zones resident, and lets the others go. The background stays once it has come,
// and missions and interiors follow the states.
cb_status cb_exhibit_hold(cb_exhibit *exhibit, cb_zone_choice *chosen, const void *user,
                          cb_error *error);

// What the page needs before it asks for tiles, as JSON.
cb_status cb_exhibit_describe(const cb_exhibit *exhibit, bool has_trace, cb_writer *json,
                              cb_error *error);

// Tells this build from any other. It is small enough for a JSON number.
static inline uint64_t cb_exhibit_build(const cb_exhibit *exhibit)
{
    return cb_store_stamp(exhibit->store) >> 20;
}

#endif

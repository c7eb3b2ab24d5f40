// Watches a simulated game from outside. It trusts none of the systems' own reckoning: it has its
// own geometry for views and overlaps, and its own copy of the world, with every zone resident.
#ifndef CB_TESTS_INSPECT_SIMULATE_REFEREE_H
#define CB_TESTS_INSPECT_SIMULATE_REFEREE_H

#include "inspect/simulate/game.h"

typedef enum referee_fault {
    FAULT_OFF_MESH,
    FAULT_IN_SOLID,
    FAULT_CARS_OVERLAP,
    FAULT_APPEARED,
    FAULT_VANISHED,
    FAULT_JUMPED,
    FAULT_COUNT
} referee_fault;

extern const char *const referee_fault_names[FAULT_COUNT];

typedef struct referee_sighting {
    cb_actor actor;
    const cb_actor_kind *kind;
    cb_vec3 checked_at; // Where it was when it was last checked against the world.
} referee_sighting;

typedef CB_ARRAY(referee_sighting) referee_sightings;

typedef struct referee {
    cb_world *world;
    cb_nav_query *query;
    uint32_t stride; // Each actor is checked against the world once in this many ticks.
    referee_sightings before[CB_MAX_SYSTEMS], now; // In the order of their ids.
    uint64_t checks, arrivals, departures;
    uint64_t faults[FAULT_COUNT];
    cb_strings examples; // The first few of each kind of fault.
} referee;

cb_status referee_begin(referee *r, const char *world_folder, uint32_t stride, cb_error *error);
void referee_end(referee *r);

// Judges the game's last step.
cb_status referee_watch(referee *r, const cb_game *game, cb_error *error);

#endif

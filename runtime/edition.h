// One published table, and all that is made from it. A reload gives a world another.
#ifndef CB_RUNTIME_EDITION_H
#define CB_RUNTIME_EDITION_H

#include "runtime/ai/data/format.h"
#include "runtime/reload/roster.h"
#include "runtime/zones.h"

typedef struct cb_edition {
    cb_store store;
    cb_chunk nav_settings;
    cb_ground *ground;
    cb_air *air;
    cb_zones zones;
    struct cb_lanes *lanes;       // Or NULL.
    struct cb_spawn_tree *spawns; // Or NULL. It outlasts a reload, for its names.
    cb_ai_held ai;                // So does this, for the bots that are in the middle of a move.

    cb_chunk texts[3]; // Once it is retired: the ground's and the air's chunks that hold names.
    struct cb_edition *earlier;
} cb_edition;

struct cb_world {
    cb_edition *now;
    cb_roster *roster; // NULL unless it can be reloaded.
    uint32_t reload_count;
};

// Takes the store over, whatever the result. No zone is loaded yet.
cb_status cb_edition_create(cb_store *store, cb_edition **edition, cb_error *error);

// Has its ground and air enrol their queries.
void cb_edition_use_roster(cb_edition *edition, cb_roster *roster);

// Frees all but its table, its allocator and the texts that the game may hold.
void cb_edition_retire(cb_edition *edition);

// With the earlier ones. NULL is ignored.
void cb_edition_destroy(cb_edition *edition);

#endif

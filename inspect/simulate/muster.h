// Where a simulated game's bots come from, and when they go: the script's spawns, the director's
// crimes, and the dead.
#ifndef CB_INSPECT_SIMULATE_MUSTER_H
#define CB_INSPECT_SIMULATE_MUSTER_H

#include "inspect/simulate/game.h"

typedef struct cb_muster_corpse {
    cb_bot_id id;
    double died_s;
} cb_muster_corpse;

// A bot's tag is the incident that it belongs to, or zero.
typedef struct cb_muster {
    cb_bots *bots;
    uint64_t random;
    CB_ARRAY(const cb_cue *)
    spawns; // They wait for the world's update, which may bring their ground.
    CB_ARRAY(cb_muster_corpse) corpses;
} cb_muster;

// Refuses a script that spawns a class that the world lacks, or cannot run.
cb_status cb_muster_check(const cb_game *game, cb_error *error);

// Before the bots' tick, it adds and removes them, and tells the game how each crime stands.
cb_status cb_muster_call(cb_muster *muster, cb_game *game, cb_error *error);

// Takes each of the bots' events.
void cb_muster_hear(cb_muster *muster, cb_game *game, const cb_event *event);

void cb_muster_free(cb_muster *muster);

#endif

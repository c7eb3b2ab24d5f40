// What a run adds up to: counts of its events, and the times of its ticks.
#ifndef CB_INSPECT_SIMULATE_TALLY_H
#define CB_INSPECT_SIMULATE_TALLY_H

#include "inspect/simulate/game.h"
#include "inspect/time_ranks.h"

typedef struct cb_event_count {
    const char *kind;
    uint64_t count;
} cb_event_count;

typedef struct cb_tick_times {
    const char *name;
    size_t most_actors;
    CB_ARRAY(float) ticks_s;
    cb_time_ranks ranks;
} cb_tick_times;

// Starts zeroed.
typedef struct cb_run_tally {
    CB_ARRAY(cb_event_count) events;
    // Each system, then "systems" for their sum, and "streaming" for the world's update.
    cb_tick_times times[CB_MAX_SYSTEMS + 2];
    size_t time_count;
} cb_run_tally;

// Adds the game's last step. False if memory ran out.
bool cb_run_tally_add(cb_run_tally *tally, const cb_game *game);

// Sorts the events by name, and ranks the times.
void cb_run_tally_rank(cb_run_tally *tally);
void cb_run_tally_free(cb_run_tally *tally);

#endif

// A game without graphics, which plays a scenario through the public API one fixed step at a time.
#ifndef CB_INSPECT_SIMULATE_GAME_H
#define CB_INSPECT_SIMULATE_GAME_H

#include "citybake/bots.h"
#include "citybake/streamer.h"
#include "citybake/traffic.h"
#include "inspect/simulate/player.h"
#include "inspect/stream/disk.h"

typedef struct cb_game_event {
    const char *kind;   // Such as "crime_started". It lasts for good.
    const char *source; // A system's name, "streaming" or "script".
    cb_event
        details; // Its kind is zero unless a system gave it. Its name lasts until the next step.
} cb_game_event;

typedef struct cb_game_danger {
    cb_vec3 at;
    double radius_m, until_s;
} cb_game_danger;

// A crime whose slots the bots have filled.
typedef struct cb_game_crime {
    uint64_t incident;
    bool is_fought; // One of its bots has the player as its target.
    bool is_beaten; // It had enemies, and they are all dead.
} cb_game_crime;

typedef struct cb_game_system {
    const cb_system *row;
    void *self;
    cb_actors actors; // After the last step.
    double tick_s;    // The processor time that its last tick took.
} cb_game_system;

struct cb_game {
    const cb_scenario *scenario;
    cb_world *world;
    cb_timed_disk *disk;
    cb_streamer *streamer;
    uint64_t seed;
    cb_game_system systems[CB_MAX_SYSTEMS];
    size_t system_count;

    uint64_t ticks, tick_count; // Those done, and all that the scenario lasts.
    double time_s;              // Of play, which stands still behind a loading screen.
    double loading_s;           // Spent behind those.
    cb_tick tick;
    cb_player player;
    size_t step;       // Of the player's script.
    double *action_s;  // When each action is next due.
    double update_s;   // The processor time that the world's last update took.
    uint64_t hash;     // Of the seed, and of every event and actor of every tick so far.
    bool lacks_memory; // Stays set.
    CB_ARRAY(cb_game_event) events; // Of the last step.
    cb_strings warnings;

    // What the script and the systems leave for each other.
    bool is_cut; // This step follows a loading screen, so the whole picture is new.
    CB_ARRAY(cb_game_danger) dangers;
    CB_ARRAY(cb_traffic_obstacle) in_the_road;
    CB_ARRAY(cb_game_crime) crimes;
    const cb_bots *bots; // Or NULL.
};

// `world` was opened through the disk's files, and set up for the scenario. It shows the loading
// screen. The caller destroys the game even after a failure, and it must not move meanwhile.
cb_status cb_game_create(const cb_scenario *scenario, cb_world *world, cb_timed_disk *disk,
                         uint64_t seed, cb_game *game, cb_error *error);
void cb_game_destroy(cb_game *game);

// Plays one tick. Call it while game->ticks is below game->tick_count.
cb_status cb_game_step(cb_game *game, cb_error *error);

// For the script and the rows. A warning that was given before is dropped.
void cb_game_note(cb_game *game, const char *source, const char *kind, cb_event details);
void cb_game_warn(cb_game *game, const char *format, ...) CB_PRINTF(2, 3);

// It lasts for the rest of this step, and for those that begin within `seconds`.
void cb_game_add_danger(cb_game *game, cb_vec3 at, double radius_m, double seconds);

// NULL unless bots play that incident.
cb_game_crime *cb_game_find_crime(const cb_game *game, uint64_t incident);

// The script's part of a step: the actions that are due, and the player's move.
cb_status cb_script_play(cb_game *game, cb_error *error);

#endif

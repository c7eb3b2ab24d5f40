// The scripted player's way of fighting and sneaking. It knows of the bots only what a game would.
#ifndef CB_INSPECT_SIMULATE_HERO_H
#define CB_INSPECT_SIMULATE_HERO_H

#include "citybake/bot_combat.h"
#include "inspect/simulate/game.h"

typedef enum cb_hero_move {
    CB_HERO_STANDS,
    CB_HERO_CLOSES_IN,
    CB_HERO_RUNS_OFF,
    CB_HERO_ZIPS,
    CB_HERO_ZIP_STRIKES,
    CB_HERO_JUMPS,
    CB_HERO_DODGES,
    CB_HERO_STRIKES,
    CB_HERO_REELS
} cb_hero_move;

typedef struct cb_hero {
    cb_bots *bots;
    uint64_t random;
    double strength; // Multiplies the damage that it does.

    cb_hero_move move;
    double move_s, lasts_s; // How long the move has gone on, and how long it may.
    cb_vec3 way;            // Level, of a run, a zip or a dodge.
    cb_bot_id victim;
    uint32_t blows_left; // Of the string of blows that it is in.
    bool is_aloft;       // That string began with an air launch.

    cb_bot_hit blow; // Its victim is zero unless it is on its way.
    double reach_m;  // Of that blow.

    // Its answer to a warning, at a time of the game. Without a rival, that is a dodge.
    double answer_s;
    cb_bot_id rival;
} cb_hero;

// Each spends a tick, and returns false if there is nothing left to do within `radius_m`.
bool cb_hero_fight(cb_hero *hero, cb_game *game, double radius_m);
bool cb_hero_sneak(cb_hero *hero, cb_game *game, double radius_m);

// Calls off the move and the answer, as a step ends.
void cb_hero_rest(cb_hero *hero);

// Takes each of the bots' events.
void cb_hero_hear(cb_hero *hero, const cb_game *game, const cb_event *event);

// Kills the nearest enemy that is in no fight. False if there is none within `radius_m`.
bool cb_hero_take_down(const cb_hero *hero, const cb_game *game, double radius_m);

// Enemies that live, within `radius_m` of a point.
typedef struct cb_foe_search {
    cb_vec3 around;
    double radius_m;
    bool skips_engaged;
    uint64_t *random; // If not NULL, any of them is picked. Otherwise, the nearest.
} cb_foe_search;

// Returns zero if there is none.
cb_bot_id cb_find_foe(const cb_bots *bots, cb_foe_search search, cb_bot_info *foe);

#endif

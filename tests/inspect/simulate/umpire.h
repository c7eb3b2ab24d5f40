// Watches a fight from outside. It sees only what a game does: each bot's cb_bot_info, and the
// events.
#ifndef CB_TESTS_INSPECT_SIMULATE_UMPIRE_H
#define CB_TESTS_INSPECT_SIMULATE_UMPIRE_H

#include "inspect/simulate/game.h"

typedef enum umpire_foul {
    FOUL_TOO_MANY_JOBS,
    FOUL_LEAKED_JOB,
    FOUL_STARVED,
    FOUL_OFF_MESH,
    FOUL_UNWARNED,
    FOUL_COUNT
} umpire_foul;

extern const char *const umpire_foul_names[FOUL_COUNT];

// What the shipped data allows against one target, at a difficulty.
typedef struct umpire_limits {
    const char *difficulty;
    uint32_t special_jobs, ranged_jobs;
    double patience_s; // The longest that a bot may fight the player without a job.
} umpire_limits;

enum { UMPIRE_DIFFICULTIES = 3 };
extern const umpire_limits umpire_shipped_limits[UMPIRE_DIFFICULTIES];

typedef struct umpire_card {
    cb_bot_id id;
    cb_bot_info info;
    cb_vec3 was_at;
    enum {
        GRANT_NONE,
        GRANT_ORDINARY,
        GRANT_PROXIMITY,
        GRANT_SPECIAL,
        GRANT_RANGED,
        GRANT_COUNT
    } grant; // Of its job.
    double granted_s, waited_s;
    uint32_t idle_ticks;    // For which it has held a job that it cannot use.
    double due_s;           // When its last warning runs out. INFINITY once that is spent.
    bool is_burst;          // That warning serves for several hits.
    double missile_until_s; // What it launched, duly warned of, may land until then.
} umpire_card;

typedef struct umpire {
    umpire_limits limits;
    cb_nav_query *query;
    CB_ARRAY(umpire_card) cards; // Of the bots that there are.
    double settled_s; // Until then, bots whose ground a change of state took may walk back to it.
    uint64_t jobs, hits, places;
    double longest_wait_s;
    uint64_t fouls[FOUL_COUNT];
    cb_strings examples; // The first few of each kind.
} umpire;

cb_status umpire_begin(umpire *u, const cb_game *game, umpire_limits limits, cb_error *error);
void umpire_end(umpire *u);

// After each step: the one fills in the cards, and the other judges them with the game's events.
cb_status umpire_look(umpire *u, const cb_game *game, cb_error *error);
void umpire_judge(umpire *u, const cb_game *game);

// Both, after each step that is left.
cb_status umpire_watch(umpire *u, cb_game *game, cb_error *error);

// A fight with every archetype in a generated city, through two changes of act. The player is weak,
// so that most bots last, and a rival faction joins late. The seed picks the faction and the rate.
// Returns a scenario for match_begin, to free().
char *umpire_scenario(cb_vec3 start, double seconds, const char *difficulty, uint64_t seed);

#endif

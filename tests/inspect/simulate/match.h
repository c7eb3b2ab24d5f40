// Games played in this process, and the two long ones that a test and a benchmark share. Files go
// in the current folder.
#ifndef CB_TESTS_INSPECT_SIMULATE_MATCH_H
#define CB_TESTS_INSPECT_SIMULATE_MATCH_H

#include "inspect/simulate/tally.h"
#include "tests/inspect/simulate/referee.h"

typedef struct match {
    cb_scenario scenario;
    cb_timed_disk disk;
    cb_world *world;
    cb_game game;
    cb_run_tally tally;
} match;

// One takes a scenario's file, and the other its text, in which ' stands for ". The caller ends the
// match even after a failure.
cb_status match_open(match *m, const char *world, const char *path, uint64_t seed, cb_error *error);
cb_status match_begin(match *m, const char *world, const char *scenario, uint64_t seed,
                      cb_error *error);
void match_end(match *m);

cb_status match_step(match *m, cb_error *error);

// Plays what is left. `watcher` may be NULL.
cb_status match_play(match *m, referee *watcher, cb_error *error);

uint64_t match_count(const match *m, const char *event);

// A restless player in a generated city, who runs, flies and teleports while the acts and the times
// of day go by. `start` is on a sidewalk. Returns a scenario to free().
char *soak_scenario(cb_vec3 start, double seconds);

// Where the player of a generated city's `street` begins.
cb_status street_start(const char *path, cb_vec3 *start, cb_error *error);

enum { WEIGHED_SITES = 8 };

// A scene in which site i has the weight i + 1, with ' for ".
extern const char weighed_scene[];

// Lets the director pick in that scene's world as fast as it will, and counts each site's starts.
cb_status count_picks(const char *world, double seconds, uint64_t seed,
                      uint64_t picks[WEIGHED_SITES], cb_error *error);

// Pearson's statistic for those counts. Fair picks exceed CHI_SQUARE_LIMIT once in 1,000 runs.
double picks_chi_square(const uint64_t picks[WEIGHED_SITES]);
#define CHI_SQUARE_LIMIT 24.32

// Writes text in which ' stands for ".
cb_status write_quoted(const char *path, const char *text, cb_error *error);

#endif

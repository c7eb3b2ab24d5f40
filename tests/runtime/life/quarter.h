// Nine blocks between four roads, and a game that checks the pedestrians' promises after each tick
// from the scene's own geometry. The roads lie at 24 m from the origin, each way, and their
// sidewalks from 3.5 to 7.5 m on either side.
#ifndef CB_TESTS_RUNTIME_LIFE_QUARTER_H
#define CB_TESTS_RUNTIME_LIFE_QUARTER_H

#include "tests/support/bake.h"
#include "tests/support/game.h"

enum { QUARTER_PEOPLE = 512, QUARTER_EVENT_KINDS = 64 };

typedef struct quarter {
    game game;
    cb_world *world;
    cb_nav_query *query;
    cb_pedestrians *people;
    cb_pedestrian_arrays all;
    cb_tick tick;
    double time_s;
    uint32_t batch;  // How many are moved at a time, from the last. Zero for whole ticks.
    bool is_cut;     // People may come and go in view in the next tick.
    bool has_kiosk;  // Act 2 puts it on the sidewalk at (0, 18.5).
    bool is_lenient; // Some may be off the mesh.

    cb_pedestrian_id ids[QUARTER_PEOPLE]; // As the last tick left them.
    cb_vec3 places[QUARTER_PEOPLE];
    int arrivals, departures;
    int events[QUARTER_EVENT_KINDS];
    cb_event last[QUARTER_EVENT_KINDS];
} quarter;

// For a group: they bake the folder "world", once. By day the west has three times the density of
// the east, and at night there is nobody. The region "gate" spans the sidewalk at (0, -18.5).
int quarter_setup(void **state);
void quarter_bake(const char *more_objects);

// Every zone is resident, there is no camera, and the player is far above the middle.
quarter *quarter_open(cb_pedestrians_def def);
void quarter_close(quarter *q);

void quarter_run(quarter *q, double seconds);

// Those who are there, within `radius_m` of a point.
int quarter_count(const quarter *q, cb_vec3 centre, double radius_m);

#endif

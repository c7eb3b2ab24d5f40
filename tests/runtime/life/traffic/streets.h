// Traffic on a scene of roads, watched from outside through the public API. Every tick checks that
// no two cars overlap, and that none jumps.
#ifndef CB_TESTS_RUNTIME_LIFE_TRAFFIC_STREETS_H
#define CB_TESTS_RUNTIME_LIFE_TRAFFIC_STREETS_H

#include "tests/support/bake.h"

enum { STREETS_MAX_CARS = 160 };

typedef struct streets {
    cb_world *world;
    cb_traffic *traffic;
    cb_tick tick; // Its camera sees every road, from far above.
    double time_s;
    cb_car cars[STREETS_MAX_CARS], before[STREETS_MAX_CARS];
    uint32_t count, before_count;
    int stops[CB_CAR_AT_END + 1]; // Events, by cause.
    cb_event last_stop;
} streets;

// Bakes objects, in which ' stands for ", with the state `act` of 1 or 2, into "world".
void streets_bake(const char *objects);

// Opens that world, and fills its roads. The player stands high above the origin.
void streets_open(streets *self, double cars_per_km, uint64_t seed);
void streets_close(streets *self);

void streets_tick(streets *self);
void streets_run(streets *self, double seconds);
void streets_set_act(streets *self, const char *act);

// That car as it was a tick ago, or NULL if it is new.
const cb_car *streets_before(const streets *self, uint32_t index);

// Runs, and fails if a car stands for longer than `patience_s` with a road ahead of it.
void streets_expect_progress(streets *self, double seconds, double patience_s);

#endif

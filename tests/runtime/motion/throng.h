// A crowd in a small scene, driven as a game would drive it. Use these inside a scratch_test.
//
// If CB_TEST_TRAILS names a file, each tick appends "index x z radius" to it for every mover.
#ifndef CB_TESTS_RUNTIME_MOTION_THRONG_H
#define CB_TESTS_RUNTIME_MOTION_THRONG_H

#include "citybake/crowd.h"
#include "tests/builders/nav/site.h"

enum { THRONG_MOST = 128, THRONG_BOXES = 32 };

#define THRONG_TICK_S (1.0 / 30)
#define THRONG_OVERLAP_M 0.001

typedef struct throng {
    site site;
    cb_crowd *crowd;
    uint32_t count;
    cb_body bodies[THRONG_MOST];
    double radii_m[THRONG_MOST];
    cb_follower *followers[THRONG_MOST];
    cb_follower_step steps[THRONG_MOST];
    cb_box boxes[THRONG_BOXES]; // That no step may touch.
    uint32_t box_count;
    bool may_overlap;
    FILE *trails;
} throng;

void throng_open(throng *t, site s);

// Level ground of 60 by 60 m in tiles of 16 m, with the boxes on it.
void throng_open_yard(throng *t, const cb_box *boxes, uint32_t count);
void throng_close(throng *t);

// The radius is 0.3 m unless the def gives one.
uint32_t throng_add(throng *t, cb_vec3 at, cb_ground_mover_def def);
void throng_steer(throng *t, uint32_t index, uint32_t kind, cb_vec3 vector);

// Gives the mover a follower.
void throng_send(throng *t, uint32_t index, cb_vec3 goal);
cb_ground_mover_info throng_info(const throng *t, uint32_t index);

// Updates the world and moves everyone. Fails if two overlap, or a step touches one of the boxes.
void throng_tick(throng *t, double dt_s);
void throng_run(throng *t, double seconds);

// Fails unless everyone has arrived within the limit. Returns how long it took.
double throng_arrive(throng *t, double limit_s, double dt_s);

#endif

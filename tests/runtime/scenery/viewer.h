// A game's side of hibernates: it follows the events, and lists all that it would draw.
#ifndef CB_TESTS_RUNTIME_SCENERY_VIEWER_H
#define CB_TESTS_RUNTIME_SCENERY_VIEWER_H

#include "base/memory.h"
#include "tests/support/bake.h"

enum { VIEWER_CAPACITY = 2048 };

typedef struct viewer {
    cb_world *world;
    cb_hibernates *hibernates;
    cb_hibernate_event awake[VIEWER_CAPACITY];
    uint32_t awake_count;
    uint32_t changes[3]; // In the last move, by cb_hibernate_change.
    cb_hibernate_list list;
    cb_hibernate_draw draws[VIEWER_CAPACITY];
    cb_art_instance instances[VIEWER_CAPACITY];
} viewer;

// It takes the world over.
viewer *viewer_create(cb_world *world, cb_hibernates_def def);
void viewer_destroy(viewer *self);

// Fails the test if an event does not follow from those before it.
cb_status viewer_move(viewer *self, cb_vec3 at);

// Culls into self->list, and returns how many are in view.
uint32_t viewer_cull(viewer *self, cb_hibernate_view view);

// How many instances it draws in all: the sleeping, the awake, and the art that has no hibernates.
// Fails the test if the art of one that is awake stands elsewhere.
uint32_t viewer_count_drawn(viewer *self);

cb_transform transform_of_art(const cb_art_instance *instance, cb_vec3 origin);

#endif

// A square with sites around its middle, and a director that is run on it. Use these in a scratch
// folder.
//
// Crimes are 20 m out: mug-n (-Z, behind a wall), mug-s, which gains a tag in act 2, heist-e, and
// scam-w, which is on only in act 1. heist-far is beyond the band. A mugging has a slot, props and
// a cut-out. A heist rests 30 s, and a scam's site 50 s.
//
// Vignettes are on the diagonals: nap-a (+X +Z), nap-b, chat-a and bare weigh 1, 2, 3 and 4. nap-c
// is right beside nap-a, and nap-never weighs nothing.
#ifndef CB_TESTS_RUNTIME_LIFE_PLAZA_H
#define CB_TESTS_RUNTIME_LIFE_PLAZA_H

#include "tests/support/bake.h"
#include "tests/support/game.h"

#define PLAZA_STEP_S 0.5

typedef struct plaza {
    game game;
    cb_world *world;
    cb_streamer *streamer;
    cb_stream_job *job; // The streamer's next, which a step runs.
    void *job_data;
    double clock_s;
    cb_director *director;
    cb_tick tick;
    cb_event events[16]; // Of the last step.
    int event_count;
} plaza;

// Into "world". The patched one has lost mug-s, has moved heist-e, and has a site more.
void plaza_bake(bool is_patched);

// With the ground resident, and no director yet.
void plaza_open(plaza *self, bool streams);

// Zero in a pace means none, where the director would take its default. The band is 10 to 25 m
// unless it is given.
void plaza_direct(plaza *self, uint64_t seed, cb_director_pace crimes, cb_director_pace vignettes);

// Checks that nothing is left.
void plaza_close(plaza *self);

void plaza_update(plaza *self);

// An update, and then a tick.
void plaza_step(plaza *self);

// Steps until there is an event of the kind. Its `who` is zero if none came in the time.
cb_event plaza_await(plaza *self, cb_event_kind kind, double within_s);

// Forces a crime, and returns its id once it has started.
uint64_t plaza_stage(plaza *self, const char *site);

// How many the world holds, and whether the zone of a mugging is resident.
int plaza_cutouts(const plaza *self);
bool plaza_has_props(const plaza *self);

#endif

// A floor for a swarm, and a ledger that audits its tasks in every tick through the public API. Use
// it inside a scratch_test.
//
// The floor is at y = 0, and reaches 30 m from zero each way. Its walls are 4 m high and 0.1 m
// thick. The first stands at x = 12, from z = -6 to 6. At door=shut only, four more close in the
// square that reaches 0.5 m from (0, 0, 20).
#ifndef CB_TESTS_RUNTIME_AI_SWARM_LAIR_H
#define CB_TESTS_RUNTIME_AI_SWARM_LAIR_H

#include "tests/support/bake.h"
#include "tests/support/game.h"

enum { LAIR_EVENTS = 256, LAIR_TASKS = 32 };

typedef struct lair {
    game game;
    cb_world *world;
    cb_swarm *swarm;
    cb_tick tick; // Change it between steps. The player moves by its velocity.
    double time_s;
    cb_event events[LAIR_EVENTS]; // Of the last step.
    uint32_t event_count;
    uint32_t totals[128]; // By kind.
    struct lair_task {
        uint64_t id, target;
        uint32_t arms, landed; // Those that it began with, and those that have struck.
    } tasks[LAIR_TASKS];
    uint32_t task_count;
    uint32_t shape_casts; // For a `cast` to count in.
    uint64_t hash;
} lair;

// Builds the folder "world". `swarms` is what stands under that key, written as for write_scene.
void lair_bake(const char *swarms);

// Opens it, reloadable and all resident, with the player at zero and 60 ticks a second.
void lair_open(lair *l, const char *name, uint64_t seed);
void lair_close(lair *l); // It also checks that all memory has come back.

// One tick. It fails if that allocates, if an arm serves a task that is not running, if a task
// lacks an arm, or if two tasks have one target.
void lair_step(lair *l);
void lair_run(lair *l, double seconds);

// The first of the last step, or NULL.
const cb_event *lair_find(const lair *l, cb_event_kind kind);

// Steps until an event of the kind comes, and fails if none has after `seconds`.
cb_event lair_await(lair *l, cb_event_kind kind, double seconds);

cb_swarm_info lair_info(const lair *l);
cb_swarm_arm_info lair_arm(const lair *l, uint64_t arm);
uint32_t lair_arm_of(const lair *l, uint64_t task); // Its first, or zero.
void lair_offer(lair *l, const char *kind, uint64_t id, cb_vec3 at);
void lair_set_door(lair *l, const char *value);

// Fails if two arms point at the player along the same one of the 64 directions.
void lair_assert_apart(const lair *l);

#endif

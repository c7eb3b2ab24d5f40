// A yard for bots to fight in, and a player whom the test moves. Use it inside a scratch_test.
//
// The floor is at y = 0, and reaches 24 m from zero each way. In it:
//   a wall     4 m high and 1 m thick at x = 12, from z = -6 to 6
//   a terrace  3 m high, from x = -24 to -16 and z = -24 to -16. The link "steps", of the kind
//              "jump", joins (-14, 0, -20) to (-17.5, 3, -20) both ways.
//   an island  of 4 by 4 m about (32, 0, 0), which no way leads to
//   a fence    at gate=shut only: 2 m high at z = 12, from x = -6 to 6
// The platform "truck" is 16 m along x by 6 m about its zero. The agents are "walker" and "flyer".
#ifndef CB_TESTS_RUNTIME_AI_ARENA_H
#define CB_TESTS_RUNTIME_AI_ARENA_H

#include "tests/support/bake.h"
#include "tests/support/game.h"

enum { ARENA_MAX_EVENTS = 4096, ARENA_HZ = 60 };

typedef struct arena_event {
    cb_event event; // Its name is the one below.
    char name[48];
    double time_s;
} arena_event;

typedef struct arena {
    game game; // `calls` counts the runtime's allocations.
    cb_world *world;
    cb_bots *bots;

    // Change any of these between steps. The player moves by its velocity. If it has a camera, that
    // looks the way that it faces, from 4 m behind it and 2 m up.
    cb_tick tick;
    bool has_camera;

    double time_s;
    arena_event
        *events; // The first ARENA_MAX_EVENTS since the start, or since the count was zeroed.
    uint32_t event_count;
    uint64_t hash; // Of every event and body so far.
} arena;

// Builds the folder "world". `bots` is the designers' JSON and `objects` any more of the scene's,
// each followed by a comma; both are written as for write_scene. `more_products` are beside the
// navmesh, the collision and the bots, as in "svo". The last two may be NULL.
void arena_bake(const char *bots, const char *objects, const char *more_products);

// Opens that folder, reloadable and all resident. The player stands at zero and faces +X, with a
// camera. `def` may be NULL.
void arena_open(arena *a, const cb_bots_def *def);
void arena_close(arena *a); // It also checks that all memory has come back.

// `target` is CB_BOT_PLAYER, another bot or zero. The bot faces the player.
cb_bot_id arena_add(arena *a, const char *class_name, cb_vec3 at, cb_bot_id target);

void arena_step(arena *a); // The world's update, and one tick.
void arena_run(arena *a, double seconds);

// The two halves of a step, for a test that runs the tick itself.
void arena_before_tick(arena *a);
void arena_after_tick(arena *a);

// Steps until an event of the kind comes, and returns it, or NULL after `seconds`.
const arena_event *arena_await(arena *a, cb_event_kind kind, double seconds);

// Of those kept. `who` may be zero, for anyone's.
uint32_t arena_count(const arena *a, cb_event_kind kind, cb_bot_id who);

cb_bot_info arena_info(const arena *a, cb_bot_id id);
void arena_hit(arena *a, cb_bot_id victim, const char *kind, double damage); // By the player.
void arena_command(arena *a, cb_bot_id id, cb_bot_command command);

#endif

// A behaviour, as a simulated game drives it. Each is a row of the table in systems.c, and uses
// only the public API.
#ifndef CB_INSPECT_SIMULATE_SYSTEM_H
#define CB_INSPECT_SIMULATE_SYSTEM_H

#include "citybake/tick.h"
#include "inspect/simulate/cue.h"

enum { CB_MAX_SYSTEMS = 16 };

typedef struct cb_game cb_game;

// What a trace says once about all the actors of a kind.
typedef struct cb_actor_kind {
    const char *name;
    // The actors of a chain are its joints, which follow one another and share an id.
    enum { CB_SHAPE_DISC, CB_SHAPE_BOX, CB_SHAPE_RING, CB_SHAPE_CHAIN } shape;
    double size_m; // From side to side. Zero if each actor has a length and width of its own.
    const struct cb_actor_state {
        const char *name;
        uint32_t color; // 0xRRGGBB.
    } * states;         // They end with a NULL name.
} cb_actor_kind;

// It has no padding, so that an array of them can be hashed.
typedef struct cb_actor {
    uint64_t id;          // Unique in its system, and the `who` of its events.
    uint32_t kind, state; // Among its system's kinds, and that kind's states.
    cb_vec3 position;     // Of its feet, or of the middle of its underside.
    float facing_x, facing_z;
    float length_m, width_m;
} cb_actor;

typedef CB_ARRAY(cb_actor) cb_actors;

static inline cb_actor cb_actor_of(uint64_t id, uint32_t kind, uint32_t state, cb_vec3 position,
                                   cb_vec3 facing)
{
    return (cb_actor){id, kind, state, position, (float)facing.x, (float)facing.z, 0, 0};
}

static inline cb_vec3 cb_facing_of_yaw(double degrees)
{
    cb_vec3 facing = {0, 0, 0};
    cb_sin_cos_degrees(degrees, &facing.x, &facing.z);
    return facing;
}

typedef struct cb_system {
    const char *name; // Of its section in a scenario. Without that section it does not run.
    cb_keys keys;     // They fill settings that start zeroed.
    size_t settings_size;
    size_t self_size; // Of the state that the calls below share, which starts zeroed.
    uint32_t cues;    // A bit for each type of cue that means nothing without it.
    const cb_actor_kind *kinds;
    uint32_t kind_count;

    // CB_NOT_FOUND if the world lacks what it runs on. May be NULL.
    cb_status (*create)(void *self, const cb_game *game, const void *settings, uint64_t seed,
                        cb_error *error);
    // Gets each of its cues that takes no time. May be NULL.
    cb_status (*act)(void *self, cb_game *game, const cb_cue *cue, cb_error *error);
    // Moves the player for a tick of a step that is one of its cues. False ends the step early.
    bool (*play)(void *self, cb_game *game, const cb_cue *step);
    // Passes on what the other systems left in the game, ticks, and leaves its own news there.
    cb_status (*tick)(void *self, cb_game *game, cb_error *error);
    bool (*poll)(void *self, cb_event *event); // NULL if the tick notes its events itself.
    // Appends every actor. False if memory ran out.
    bool (*snapshot)(void *self, const cb_game *game, cb_actors *actors);
    // It is called even if create failed.
    void (*destroy)(void *self);
} cb_system;

// In the order that they tick, and then NULL.
extern const cb_system *const cb_systems[CB_MAX_SYSTEMS + 1];

extern const cb_keys cb_pace_keys; // Within the director's section.

#endif

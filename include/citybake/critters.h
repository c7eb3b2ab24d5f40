// Birds and rats. They gather on the walking network near the player, where the scene's spawn
// volumes ask for them, scatter from the player and from dangers, and come back when it is calm.
// None appears or vanishes in view, unless its ground leaves. Nothing allocates after creation.
//
// Events, one for a whole flock or pack: `who` is the group, `at` its home, `value` its size, and
// `name` "birds" or "rats".
//   CB_EVENT_CRITTERS_SCATTERED
//   CB_EVENT_CRITTERS_RETURNED
#ifndef CITYBAKE_CRITTERS_H
#define CITYBAKE_CRITTERS_H

#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_critters cb_critters;

typedef enum cb_critter_kind { CB_CRITTER_BIRD, CB_CRITTER_RAT } cb_critter_kind;

typedef enum cb_critter_action {
    CB_CRITTER_IDLE,
    CB_CRITTER_WALKING,
    CB_CRITTER_FLEEING,
    CB_CRITTER_WAITING, // A bird circles, and a rat lies low.
    CB_CRITTER_RETURNING
} cb_critter_action;

typedef struct cb_critter {
    uint64_t id, group; // Neither is ever reused.
    cb_body body;       // Its position is that of its feet.
    uint8_t kind;       // A cb_critter_kind.
    uint8_t action;     // A cb_critter_action.
    bool is_flying;     // Otherwise it is on the navmesh.
} cb_critter;

typedef struct cb_critters_def {
    uint32_t struct_size;
    uint32_t max_groups; // Each has up to 12 members. Default 64, and at most 4,096.
    uint64_t seed;
    double range_m; // They gather within this of the player. Default 80, and at most 500.
    double shy_m;   // They scatter when the player is this near. Default 4.
    double calm_s;  // They come back after this long without a fright. Default 6.
} cb_critters_def;

// The world must outlive them. `def` may be NULL. CB_NOT_FOUND if it has no walking network.
CB_API cb_status cb_critters_create(const cb_world *world, const cb_critters_def *def,
                                    cb_critters **critters, cb_error *error);
CB_API void cb_critters_destroy(cb_critters *critters);

// Frightens those within the radius, as a shot or a fight does. They act on it in the next tick.
CB_API cb_status cb_critters_startle(cb_critters *critters, cb_vec3 at, double radius_m);

// The first tick fills the whole range, in view or not, as the scene begins.
CB_API cb_status cb_critters_tick(cb_critters *critters, const cb_tick *tick, cb_error *error);
CB_API bool cb_critters_poll(cb_critters *critters, cb_event *event);

// All of them, until the next tick.
CB_API const cb_critter *cb_critters_list(const cb_critters *critters, size_t *count);

#ifdef __cplusplus
}
#endif

#endif

// The people in the streets around the player. They walk the baked sidewalks and crossings, come
// and go only out of view, and keep to the navmesh of the scene's first agent that walks.
//
// Only cb_pedestrians_create allocates. Calls are for one thread at a time, between the world's
// updates, except as cb_pedestrians_move says. In these events, `who` is the person's id:
//   CB_EVENT_PEDESTRIAN_FLED, _CALMED      It began to run from a danger, or stopped.
//   CB_EVENT_PEDESTRIAN_REACTED            To the player. `name` is "wave" or "photo".
//   CB_EVENT_PEDESTRIAN_JOINED, _LEFT      `other` is the slot's tag.
//   CB_EVENT_PEDESTRIAN_PROMOTED           `name` is "greet", "point_out" or "ambush".
//   CB_EVENT_PEDESTRIAN_DEMOTED            The game gave it back.
#ifndef CITYBAKE_PEDESTRIANS_H
#define CITYBAKE_PEDESTRIANS_H

#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_pedestrians cb_pedestrians;

typedef uint64_t cb_pedestrian_id; // Never zero, and never used again.

typedef struct cb_pedestrians_def {
    uint32_t struct_size;
    uint32_t max_people;    // At all levels. Default 2,400, and at most 1,048,576.
    uint32_t max_simulated; // With the animated. Default 400.
    uint32_t max_animated;  // Default 100.
    uint32_t max_promoted;  // Default 8.
    uint32_t look_count;    // How many models the game has. Default 256.
    uint64_t seed;
    double radius_m;      // Resident tiles this near the player have people. Default 200.
    double sight_m;       // Farther from the eye, the game draws nobody. Default: no limit.
    double density_scale; // Multiplies the scene's densities. Default 1.
    double time_s;        // On the signals' clock, before the first tick. Give traffic the same.
} cb_pedestrians_def;

typedef enum cb_pedestrian_level {
    CB_PEDESTRIAN_ABSENT,    // Nobody has this index.
    CB_PEDESTRIAN_PUPPET,    // It walks and flees, but passes through others.
    CB_PEDESTRIAN_SIMULATED, // One of the nearest to the player. It avoids others, and reacts.
    CB_PEDESTRIAN_ANIMATED,  // One of the simulated that are in the picture and nearest the eye.
    CB_PEDESTRIAN_PROMOTED   // The game moves it.
} cb_pedestrian_level;

typedef enum cb_pedestrian_action {
    CB_PEDESTRIAN_WALKS,
    CB_PEDESTRIAN_STANDS,
    CB_PEDESTRIAN_WAITS, // At a kerb.
    CB_PEDESTRIAN_CROSSES,
    CB_PEDESTRIAN_FLEES,
    CB_PEDESTRIAN_WAVES,
    CB_PEDESTRIAN_TAKES_PHOTO,
    CB_PEDESTRIAN_JOINS, // It is on its way to a slot.
    CB_PEDESTRIAN_ATTENDS
} cb_pedestrian_action;

// A person keeps its index for life. The arrays stay where they are until the system is destroyed.
typedef struct cb_pedestrian_arrays {
    uint32_t struct_size;  // Set by the caller; the rest is filled in.
    uint32_t count;        // Nobody has this index or a higher one.
    const uint8_t *levels; // The others mean nothing where this is CB_PEDESTRIAN_ABSENT.
    const uint8_t *actions;
    const cb_pedestrian_id *ids;
    const cb_body *bodies;
    const uint32_t *looks; // Below look_count.
} cb_pedestrian_arrays;

// A place in a vignette that passers-by may take, one after another.
typedef struct cb_pedestrian_slot {
    uint32_t struct_size;
    uint64_t tag; // The game's own, such as the vignette's id. Slots may share one.
    cb_vec3 position;
    cb_vec3 facing; // Default: the way that the person came.
    double stay_s;  // On average. Default 20.
} cb_pedestrian_slot;

typedef enum cb_promotion {
    CB_PROMOTE_TO_GREET,
    CB_PROMOTE_TO_POINT_OUT,
    CB_PROMOTE_TO_AMBUSH
} cb_promotion;

// The world must outlive the system. `def` may be NULL. CB_NOT_FOUND if it has no walking network.
CB_API cb_status cb_pedestrians_create(const cb_world *world, const cb_pedestrians_def *def,
                                       cb_pedestrians **people, cb_error *error);
CB_API void cb_pedestrians_destroy(cb_pedestrians *people);

CB_API cb_status cb_pedestrians_tick(cb_pedestrians *people, const cb_tick *tick, cb_error *error);

// The same tick in parts. `count` receives the number of indices to move. Batches that do not
// overlap may run on any threads, and cb_pedestrians_end moves whoever is left. The result does not
// depend on the batches. Make no other call in between.
CB_API cb_status cb_pedestrians_begin(cb_pedestrians *people, const cb_tick *tick, uint32_t *count,
                                      cb_error *error);
CB_API cb_status cb_pedestrians_move(cb_pedestrians *people, uint32_t first, uint32_t count);
CB_API cb_status cb_pedestrians_end(cb_pedestrians *people);

CB_API bool cb_pedestrians_poll(cb_pedestrians *people, cb_event *event);
CB_API cb_status cb_pedestrians_get_arrays(const cb_pedestrians *people,
                                           cb_pedestrian_arrays *arrays);

// Announces a cut, such as a teleport. As in the first tick, the next one replaces all but the
// promoted and fills the resident streets, in view or not.
CB_API void cb_pedestrians_restart(cb_pedestrians *people);

// Those within `radius_m` flee, and others keep away, for `seconds` or else for one tick. Of more
// than 64 dangers, the one that ends first is forgotten. One at the same place is renewed.
CB_API cb_status cb_pedestrians_add_danger(cb_pedestrians *people, cb_vec3 at, double radius_m,
                                           double seconds);

// A slot is on offer until its tag is withdrawn. CB_ERR_NO_ROOM beyond 256 slots.
CB_API cb_status cb_pedestrians_offer(cb_pedestrians *people, const cb_pedestrian_slot *slot,
                                      cb_error *error);
CB_API void cb_pedestrians_withdraw(cb_pedestrians *people, uint64_t tag);

// Hands the game the simulated person nearest to `at` who is neither fleeing nor in a vignette.
// Its event comes in the next tick. `body` may be NULL.
//   CB_NOT_FOUND    There is none within `within_m`.
//   CB_ERR_NO_ROOM  The game has max_promoted already.
CB_API cb_status cb_pedestrians_promote(cb_pedestrians *people, cb_vec3 at, double within_m,
                                        cb_promotion purpose, cb_pedestrian_id *id, cb_body *body);

// Says where a promoted person is, for others to avoid. These two return CB_NOT_FOUND for an id
// that is not promoted.
CB_API cb_status cb_pedestrians_place(cb_pedestrians *people, cb_pedestrian_id id,
                                      const cb_body *body);

// The person walks back to a sidewalk, or if there is no way, stands until it is out of view. With
// a NULL body it is gone at once, as when the game keeps it for good.
CB_API cb_status cb_pedestrians_demote(cb_pedestrians *people, cb_pedestrian_id id,
                                       const cb_body *body);

#ifdef __cplusplus
}
#endif

#endif

// One path for an agent that walks, flies or swims, in any mixture that its media allow.
//
// A query object belongs to one thread at a time. Any number of them may work on one world
// together, between its updates. After cb_trip_query_create, nothing here allocates.
#ifndef CITYBAKE_TRIPS_H
#define CITYBAKE_TRIPS_H

#include "citybake/air.h"
#include "citybake/nav.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_trip_query cb_trip_query;

typedef enum cb_transition_kind {
    CB_TRANSITION_NONE = 0,
    CB_TRANSITION_TAKE_OFF = 1,
    CB_TRANSITION_LANDING = 2,
    CB_TRANSITION_DIVE = 3,
    CB_TRANSITION_SURFACING = 4,
    CB_TRANSITION_WADE_IN = 5, // Paths wade only if they may not fly.
    CB_TRANSITION_WADE_OUT = 6
} cb_transition_kind;

// Where an animation has put the root: +Z is forward, +Y up and +X left.
typedef struct cb_root_key {
    double time_s;
    cb_vec3 offset;
} cb_root_key;

#define CB_MAX_ROOT_KEYS 64

// An animation's root motion, straight from key to key, and the times of its two events.
typedef struct cb_root_motion {
    uint32_t struct_size;
    uint32_t key_count;      // From 2 to CB_MAX_ROOT_KEYS.
    const cb_root_key *keys; // The first is at time zero, and times rise.
    double release_s;        // The old medium's clamp lets go. Default at once.
    double switch_s;         // The new medium's mover takes over. Default at the end.
} cb_root_motion;

// Returns true to forbid a transition. It must not use the query that calls it.
typedef bool cb_transition_veto(void *user, cb_transition_kind kind, cb_vec3 from, cb_vec3 to);

typedef struct cb_trip_query_def {
    uint32_t struct_size;
    uint32_t max_nodes;   // For each medium's search. Default: that medium's own.
    const char *agent;    // Default: the scene's first that walks, or else that flies or swims.
    double snap_m;        // How far the ends may move. Default: each medium's own.
    uint64_t nav_flags;   // The flags of cb_nav_query_def.
    uint64_t max_columns; // Of voxels, to search for transitions in one call. Default 65,536.
    double max_wade_m;    // The widest shallows that a path wades, up to 500. Default 32.
} cb_trip_query_def;

typedef struct cb_trip_request {
    uint32_t struct_size;
    uint32_t media; // CB_MEDIUM_ bits: those that this trip may use. Default all of the agent's.
    cb_vec3 from, to;
    uint32_t from_media, to_media; // An end goes to the nearest of these. Default `media`.
    cb_transition_veto *veto;      // Default none.
    void *user;
} cb_trip_request;

// A stretch in one medium. Its transition leads from its last point to the next leg's first.
typedef struct cb_trip_leg {
    uint32_t medium;               // One CB_MEDIUM_ bit.
    cb_transition_kind transition; // CB_TRANSITION_NONE for the last leg.
    uint32_t first_point, point_count;
    cb_vec3 facing; // Level: the way that the transition was found to have room.
} cb_trip_leg;

// The buffers are the caller's. Those for legs and links may be NULL if the count is enough.
typedef struct cb_trip {
    uint32_t struct_size;
    uint32_t capacity, leg_capacity, link_capacity; // In.
    cb_vec3 *points;
    cb_trip_leg *legs;
    cb_nav_path_link *links;               // Those that it walks over. `point` is the trip's.
    uint32_t count, leg_count, link_count; // Out.
    uint32_t columns;                      // Out: how many were searched.
    double length_m, cost;                 // Out.
    // As in cb_air_path, if both ends are in the air or both in water. For the ground, see
    // routes.h.
    uint32_t *zones;
    uint32_t zone_capacity, zone_count;
} cb_trip;

// Takes all the memory that the query will need. The world must outlive it. `def` may be NULL.
// The query has those of the agent's media that were baked, and with none it is CB_NOT_FOUND.
CB_API cb_status cb_trip_query_create(const cb_world *world, const cb_trip_query_def *def,
                                      cb_trip_query **query, cb_error *error);
CB_API void cb_trip_query_destroy(cb_trip_query *query);

// The queries that it owns and searches with, or NULL. Use them to set the costs of areas and
// links, and for movers. Finding a trip abandons their sliced searches.
CB_API cb_nav_query *cb_trip_query_ground(cb_trip_query *query);
CB_API cb_air_query *cb_trip_query_air(cb_trip_query *query);

// What a metre costs in each of `media`, on top of the ground's own costs. Positive; at first 1.
CB_API cb_status cb_trip_set_medium_cost(cb_trip_query *query, uint32_t media, double cost);

// What a transition costs beside its length. At first 5, and INFINITY keeps paths from it.
CB_API cb_status cb_trip_set_transition_cost(cb_trip_query *query, cb_transition_kind kind,
                                             double cost);

// Copies the animation that a transition is planned and run with. NULL restores the plain one.
CB_API cb_status cb_trip_set_root_motion(cb_trip_query *query, cb_transition_kind kind,
                                         const cb_root_motion *motion, cb_error *error);

// With one medium, this is that medium's own path. There are no partial paths.
//   CB_UNREACHABLE    No way leads there, by any transition that has room and is not vetoed.
//   CB_OFF_MESH       An end is farther than snap_m from all of its media.
//   CB_NOT_LOADED     No way was found, but one may lead through a zone that is not resident.
//   CB_OUT_OF_BUDGET  No way was found within max_nodes and max_columns, but there may be one.
//   CB_ERR_NO_ROOM    The three counts are the capacities that would be enough.
CB_API cb_status cb_trip_find_path(cb_trip_query *query, const cb_trip_request *request,
                                   cb_trip *trip);

// Stable lower-case words, such as "water" and "take_off".
CB_API const char *cb_medium_name(uint32_t medium);
CB_API const char *cb_transition_name(cb_transition_kind kind);

#ifdef __cplusplus
}
#endif

#endif

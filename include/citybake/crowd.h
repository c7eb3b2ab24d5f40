// Walking: movers that keep to the navmesh and out of each other's way.
//
// A crowd has a mover for any of the bodies in the game's array, under the same index. A tick is
// cb_crowd_begin, after the world's update, and then cb_crowd_move over the whole array in any
// number of batches. Between one begin and the next, calls for different indices may run on
// different threads, and the result does not depend on their order. Only cb_crowd_create allocates.
// A call for an index that has no mover returns CB_NOT_FOUND.
#ifndef CITYBAKE_CROWD_H
#define CITYBAKE_CROWD_H

#include "citybake/body.h"
#include "citybake/follower.h"
#include "citybake/platforms.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_crowd cb_crowd;

typedef struct cb_crowd_def {
    uint32_t struct_size;
    uint32_t max_movers; // Indices are below this. Default 1,024, and at most 1,048,576.
    double horizon_s;    // How long before a collision movers begin to avoid it. Default 1.5.
} cb_crowd_def;

typedef struct cb_ground_mover_def {
    uint32_t struct_size;
    uint32_t priority;        // Up to 255. The lower gives way to the higher.
    const char *agent;        // Whose navmesh it walks. Default: the scene's first that walks.
    double radius_m;          // Against other movers. Default: the agent's.
    double speed_m_s;         // Default 1.4.
    double acceleration_m_s2; // Also for braking and swerving. Default 8.
    double turn_degrees_s;    // Default 540.
} cb_ground_mover_def;

typedef enum cb_ground_intent_kind {
    CB_GROUND_STAND,      // It stops, but steps aside for others.
    CB_GROUND_TARGET,     // `vector` is a point in plain sight, or just round a corner.
    CB_GROUND_VELOCITY,   // `vector` is the velocity that it tries for.
    CB_GROUND_ROOT_MOTION // `vector` is its displacement in the next tick only. Others avoid it.
} cb_ground_intent_kind;

typedef struct cb_ground_intent {
    uint32_t struct_size;
    cb_ground_intent_kind kind; // Default: CB_GROUND_STAND.
    cb_vec3 vector;             // In the world.
    cb_vec3 facing;             // Default: the way it goes. Root motion takes it up at once.
    double remaining_m;         // To where it must stop, if that is beyond the target.
    double speed_m_s;           // Default: that of its def.
} cb_ground_intent;

typedef struct cb_ground_mover_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    //   CB_OK          It is on the mesh, or released.
    //   CB_PENDING     It is being eased on to the mesh, or has yet to be moved.
    //   CB_OFF_MESH    There is no mesh that it could be eased to. It stays where it is.
    //   CB_NOT_LOADED  It stands in, or at the edge of, a zone that is not resident.
    cb_status status;
    cb_platform_id platform; // That it rides, or zero. Its velocity is relative to this.
    bool clamped;
    bool arrived;     // It rests at its target.
    bool crowded_out; // It waits behind others who have taken its target.
    bool giving_way;  // It is making room for another.
} cb_ground_mover_info;

// The world must outlive the crowd. `def` may be NULL.
CB_API cb_status cb_crowd_create(const cb_world *world, const cb_crowd_def *def, cb_crowd **crowd,
                                 cb_error *error);
CB_API void cb_crowd_destroy(cb_crowd *crowd);

// Gives the body at `index` a mover, clamped and standing, in place of any that it had. It moves
// from the next cb_crowd_begin on. `def` may be NULL.
CB_API cb_status cb_crowd_add(cb_crowd *crowd, uint32_t index, const cb_ground_mover_def *def,
                              cb_error *error);
CB_API cb_status cb_crowd_remove(cb_crowd *crowd, uint32_t index);

// The intent holds until the next. A target moves with the platform that the mover rides.
CB_API cb_status cb_crowd_steer(cb_crowd *crowd, uint32_t index, const cb_ground_intent *intent);

// Steers by a follower's step. While the step is on a link the mover is released, for the game to
// carry, and it is clamped again at the first step that is not.
CB_API cb_status cb_crowd_follow(cb_crowd *crowd, uint32_t index, const cb_follower_step *step);

// A released mover is moved only by root motion, in three dimensions, and by the game, and others
// still avoid it. Once clamped again it is eased to the nearest mesh within the query's snap_m.
CB_API cb_status cb_crowd_set_clamped(cb_crowd *crowd, uint32_t index, bool clamped);

// Starts a tick of up to one second: carries riders with their platforms, and notes where everyone
// is. Before it, the game may write any body, to teleport or to push it. The array must stay where
// it is until the tick ends. CB_ERR_ARGUMENT, with nothing changed, if a mover's body is not
// finite.
CB_API cb_status cb_crowd_begin(cb_crowd *crowd, cb_body *bodies, uint32_t count, double dt_s);

// Moves those of `count` bodies from `first` whose agent is the query's, and that have not moved in
// this tick. They keep off the areas that the query does.
CB_API cb_status cb_crowd_move(cb_crowd *crowd, cb_nav_query *query, uint32_t first,
                               uint32_t count);

CB_API cb_status cb_crowd_get_info(const cb_crowd *crowd, uint32_t index,
                                   cb_ground_mover_info *info);

#ifdef __cplusplus
}
#endif

#endif

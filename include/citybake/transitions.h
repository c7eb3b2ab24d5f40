// Carrying a body from one medium to another, by an animation's root motion.
//
// Each call borrows a trip query, always of the same agent and world. Only cb_transition_create
// allocates.
#ifndef CITYBAKE_TRANSITIONS_H
#define CITYBAKE_TRANSITIONS_H

#include "citybake/air_mover.h"
#include "citybake/crowd.h"
#include "citybake/trips.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_transition cb_transition;

typedef enum cb_transition_refusal {
    CB_REFUSAL_NONE = 0,
    CB_REFUSAL_MEDIUM = 1,      // The agent lacks one of the two media.
    CB_REFUSAL_START = 2,       // The body is not in the medium that it would leave.
    CB_REFUSAL_DESTINATION = 3, // There is no free air, free water or navmesh to arrive in.
    CB_REFUSAL_SHALLOW = 4,     // The water there would not cover the agent.
    CB_REFUSAL_TOO_FAR = 5,     // The motion would need more than max_warp_m.
    CB_REFUSAL_EDGE = 6,        // The run-up or the run-out leaves the navmesh.
    CB_REFUSAL_BLOCKED = 7,     // Something is in the way of the agent's sphere.
    CB_REFUSAL_VETO = 8,
    CB_REFUSAL_NOT_LOADED = 9
} cb_transition_refusal;

typedef struct cb_transition_def {
    uint32_t struct_size;
    cb_transition_kind kind;      // Required.
    const cb_vec3 *to;            // Where the motion is warped to end. Default: where it does end.
    cb_vec3 facing;               // The motion's forward, seen from above. Default: the body's.
    const cb_root_motion *motion; // Copied. Default: the query's for this kind.
    double max_warp_m;            // How far that may move the end. Default 16, more for wading.
    cb_transition_veto *veto;     // Asked last, and only about a transition that has room.
    void *user;
    // The movers to release and clamp, if any. They must outlive the transition.
    cb_air_mover *air_mover;
    cb_crowd *crowd;
    uint64_t crowd_index;
} cb_transition_def;

#define CB_STEP_RELEASED 1U
#define CB_STEP_SWITCHED 2U
#define CB_STEP_BLOCKED 4U // The world has changed and closed the way, so the body turns back.
#define CB_STEP_ENDED 8U

typedef struct cb_transition_step {
    uint32_t struct_size;
    uint32_t events; // The CB_STEP_ bits of this call.
    uint32_t medium; // The CB_MEDIUM_ bit of the medium whose mover has the body.
    bool clamped;    // To that medium.
    bool cut_short;  // It has ended before its destination.
    double time_s;   // Within the animation.
} cb_transition_step;

// The world must outlive it. It runs one transition at a time, and can be used again.
CB_API cb_status cb_transition_create(const cb_world *world, cb_transition **transition,
                                      cb_error *error);
CB_API void cb_transition_destroy(cb_transition *transition);

// Validates a transition from where the body is, and starts it. With no `transition` it only
// validates. A refusal changes nothing, and gives CB_UNREACHABLE or CB_NOT_LOADED, with its reason
// in `refusal`, which may be NULL, and in `error`. CB_ERR_ARGUMENT if one is still running.
CB_API cb_status cb_transition_begin(cb_transition *transition, cb_trip_query *query,
                                     const cb_transition_def *def, const cb_body *body,
                                     cb_transition_refusal *refusal, cb_error *error);

// Moves the body, in place of its air mover's update and before cb_crowd_begin. `step` may be NULL.
//   CB_PENDING      There is more to play.
//   CB_OK           It has ended, and the mover of step->medium carries on.
//   CB_UNREACHABLE  It has ended where it was, with the way closed both ahead and behind.
//   CB_NOT_FOUND    None is running.
CB_API cb_status cb_transition_update(cb_transition *transition, cb_trip_query *query,
                                      cb_body *body, double seconds, cb_transition_step *step);

// Makes the transition end as soon as a mover can hold the body: on the navmesh, or in free air or
// water that the agent may be in. If it is there now, the next update ends it without moving it.
CB_API cb_status cb_transition_interrupt(cb_transition *transition);

#ifdef __cplusplus
}
#endif

#endif

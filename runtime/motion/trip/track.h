// A root motion laid into the world, and whether it has room. Paths and running transitions share
// this, so what a path reports can be run.
#ifndef CB_RUNTIME_MOTION_TRIP_TRACK_H
#define CB_RUNTIME_MOTION_TRIP_TRACK_H

#include "citybake/transitions.h"
#include "runtime/motion/trip/query.h"

typedef struct cb_root_track {
    cb_transition_kind kind;
    uint32_t count;
    uint32_t first_aloft, last_aloft;       // Before and after these keys it runs on the navmesh.
    cb_root_key keys[CB_MAX_ROOT_KEYS + 1]; // In the world. One is added for the event between.
} cb_root_track;

// An offset of a clip, as it lies in the world for an agent with that level facing.
cb_vec3 cb_facing_turn(cb_vec3 facing, cb_vec3 offset);

// Checks the two ends, warps the clip to join them, and sweeps it. An end on the ground moves to
// the navmesh.
cb_transition_refusal cb_root_track_lay(cb_trip_query *query, cb_transition_kind kind,
                                        const cb_root_clip *clip, cb_vec3 from, cb_vec3 to,
                                        cb_vec3 facing, cb_root_track *track);

// Whether there is room for the part between two times, which may come in either order.
cb_transition_refusal cb_root_track_sweep(cb_trip_query *query, const cb_root_track *track,
                                          double one_s, double other_s);

bool cb_root_track_is_grounded(const cb_root_track *track, double time_s);
cb_vec3 cb_root_track_point(cb_trip_query *query, const cb_root_track *track, double time_s);

#endif

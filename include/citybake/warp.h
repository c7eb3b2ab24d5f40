// Warping an attack: its root motion is stretched or shortened so that the blow lands on a target.
//
// The caller holds all the state, and nothing here allocates or needs a world.
#ifndef CITYBAKE_WARP_H
#define CITYBAKE_WARP_H

#include "citybake/trips.h"

#ifdef __cplusplus
extern "C" {
#endif

// The update frames and the displacement frames end by the impact, in that order.
typedef struct cb_warp_def {
    uint32_t struct_size;
    const cb_root_motion *motion; // Required. Its two events play no part.
    cb_vec3 start;                // Where the root is as the motion begins.
    cb_vec3 facing;               // The motion's forward, which may pitch. Default +Z.
    double impact_s;              // The target frame. Default: the motion's end.
    double update_end_s;          // The goal is followed until then. Default: it is read once.
    double displace_begin_s;      // The extra distance is covered from this time,
    double displace_end_s;        // until this one. Default: the impact.
    double max_warp_m;            // The most extra distance. Default: no limit.
} cb_warp_def;

// An attack in progress. It begins with its struct_size, and all else zero.
typedef struct cb_warp {
    uint32_t struct_size;
    bool is_impact;  // This step has ended on the target frame.
    bool is_limited; // The goal needs more than max_warp_m, so the attack falls short.
    cb_vec3 offset;  // This step's move, for a mover that keeps the body out of walls.
    double time_s;   // At which to pose the animation.
    double owed_s;   // What was left of the step that met the impact. The next step plays it.
    cb_vec3 extra;   // The distance to add in all,
    cb_vec3 added;   // and what has been so far.
} cb_warp;

// Plays `seconds` more. `goal` is where the root should be at the impact. A step stops at the
// impact, so at any frame rate one frame shows the root there. CB_PENDING until the motion has
// ended, and then CB_OK. After CB_ERR_ARGUMENT nothing has changed.
CB_API cb_status cb_warp_advance(const cb_warp_def *def, cb_warp *warp, cb_vec3 goal,
                                 double seconds, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif

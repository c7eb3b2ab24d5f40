// A checked cb_warp_def, for code that plays it many times or needs the whole of the warped motion.
#ifndef CB_RUNTIME_MOTION_WARP_H
#define CB_RUNTIME_MOTION_WARP_H

#include "citybake/warp.h"
#include "runtime/motion/trip/query.h"

typedef struct cb_warp_plan {
    cb_warp_def def; // With its defaults filled in, and no motion.
    cb_root_clip clip;
    cb_transform frame; // From the clip to the world.
} cb_warp_plan;

// A warped motion has this many more keys than its clip: where the displacement begins and ends,
// and the impact.
enum { CB_WARP_ADDED_KEYS = 3 };

// X is to the left of `facing`, Y above it and Z along it.
cb_transform cb_frame_of_facing(cb_vec3 origin, cb_vec3 facing);

cb_status cb_warp_plan_read(const cb_warp_def *def, cb_warp_plan *plan, cb_error *error);
cb_status cb_warp_plan_advance(const cb_warp_plan *plan, cb_warp *warp, cb_vec3 goal,
                               double seconds);

// What is left to play if the goal stays where it is, in the clip's axes and counted from now.
// Returns the number of keys.
uint32_t cb_warp_plan_foresee(const cb_warp_plan *plan, cb_warp warp, cb_vec3 goal,
                              cb_root_key *keys);

#endif

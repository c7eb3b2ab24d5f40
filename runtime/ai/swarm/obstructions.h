// From which directions an arm's tip cannot reach a target. The answer comes from a grid that was
// made at level load, or from one that was baked, or else from casts on the spot.
#ifndef CB_RUNTIME_AI_SWARM_OBSTRUCTIONS_H
#define CB_RUNTIME_AI_SWARM_OBSTRUCTIONS_H

#include "runtime/ai/swarm/compass.h"
#include "runtime/behaviour/moment.h"

// The part of an arm that must not pass through walls: a level capsule that points at its target.
typedef struct cb_arm_tip {
    double reach_m;  // From the target to the far end.
    double radius_m; // With room for the animation.
    double height_m; // Above the target's feet. More than the radius.
} cb_arm_tip;

typedef struct cb_obstruction_grid cb_obstruction_grid;

// Fills a grid over a box by the moment's casts, which take a while: for level load. Only the
// moment's `world`, `tick.cast` and `tick.user` are read. The grid ends with cb_release.
//   CB_ERR_ARGUMENT  The box is empty or NaN, or has too many cells.
//   CB_NOT_LOADED    A cast met a zone that is not resident. Other failures of a cast pass too.
cb_status cb_obstruction_grid_make(const cb_allocator *allocator, const cb_moment *moment,
                                   cb_box box, double cell_m, const cb_arm_tip *tip,
                                   cb_obstruction_grid **grid, cb_error *error);

// The directions that are blocked around a target's feet. `made` may be NULL. It costs a ray in a
// grid and 128 casts outside one, so ask once for each target, and not for each arm.
uint64_t cb_obstructions_around(const cb_moment *moment, const cb_obstruction_grid *made,
                                const cb_arm_tip *tip, cb_vec3 feet);

// Cells and directions are coarse, so every blow is confirmed against the geometry itself, when it
// starts and when it lands. It is clear if nothing stands between the target and the tip, nor
// along the last third of the arm. What is not known to be clear, as in an absent zone, is not.
struct cb_arm_body;
bool cb_arm_can_strike(const cb_moment *moment, const struct cb_arm_body *body, cb_vec3 target);

#endif

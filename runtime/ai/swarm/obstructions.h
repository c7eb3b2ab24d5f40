// From which directions an arm's tip cannot reach a target. The answer comes from a grid that was
// made at level load, or from one that was baked, or else from casts on the spot.
#ifndef CB_RUNTIME_AI_SWARM_OBSTRUCTIONS_H
#define CB_RUNTIME_AI_SWARM_OBSTRUCTIONS_H

#include "runtime/ai/swarm/arm_body.h"
#include "runtime/ai/swarm/obstruction_grid.h"
#include "runtime/behaviour/moment.h"

// Fills a grid over a box by the moment's casts, which take a while: for level load. Only the
// moment's `world`, `tick.cast` and `tick.user` are read. The grid ends with cb_release. It is
// passed over while the world's states differ from these, and after a reload.
//   CB_ERR_ARGUMENT  The box is empty or NaN, or has too many cells.
//   CB_NOT_LOADED    A cast met a zone that is not resident. Other failures of a cast pass too.
cb_status cb_obstruction_grid_make(const cb_allocator *allocator, const cb_moment *moment,
                                   cb_box box, double cell_m, const cb_arm_tip *tip,
                                   cb_obstruction_grid **grid, cb_error *error);

// Whether a cast's answer stops an arm. An absent zone does, and a world without collision does
// not.
static inline bool cb_obstructions_stop(cb_status status, const cb_collision_hit *hit)
{
    return status == CB_OK ? hit->blocked : status != CB_NOT_FOUND;
}

// What the grids are made of: the tip is cast inwards from each direction, until it holds the
// target. `blocked` is written even if a cast fails.
cb_status cb_obstructions_cast(const cb_moment *moment, const cb_arm_tip *tip, cb_vec3 feet,
                               uint64_t *blocked);

// The baked grid that covers a point for this tip, and its cell there, or NULL.
const cb_obstruction_grid *cb_obstructions_baked_at(const cb_world *world, const cb_arm_tip *tip,
                                                    cb_vec3 feet, cb_obstruction_cell *cell);

// The directions that are blocked around a target's feet. `made` may be NULL. It costs 64 casts
// outside a grid, so ask once for each target, and not for each arm.
uint64_t cb_obstructions_around(const cb_moment *moment, const cb_obstruction_grid *made,
                                const cb_arm_tip *tip, cb_vec3 feet);

// Cells and directions are coarse, so every blow is confirmed against the geometry itself, when it
// starts and when it lands. It is clear if nothing stands between the target and the tip, nor
// along the last third of the arm. What is not known to be clear, as in an absent zone, is not.
bool cb_arm_can_strike(const cb_moment *moment, const cb_arm_body *body, cb_vec3 target);

#endif

// The simulated part of a whip: points that fall, and the constraints that hold them.
#ifndef CB_RUNTIME_MOTION_CHAIN_ROPE_H
#define CB_RUNTIME_MOTION_CHAIN_ROPE_H

#include "citybake/chains.h"

// Every step is this long, so that a rope hangs and swings alike at any frame rate.
#define CB_ROPE_STEP_S (1.0 / 120)

// Point 0 is held by the animation, and the others are free.
typedef struct cb_rope {
    cb_vec3 *points, *velocities;
    const double *lengths_m; // From each point to the next.
    uint32_t count;
    cb_vec3 direction; // In which the animation leaves point 0.
} cb_rope;

// What a rope stays out of, already widened by its own radius.
typedef struct cb_rope_bounds {
    cb_vec3 feet, up;        // The capsule's axis.
    double axis_m, radius_m; // A radius of zero is no capsule.
    cb_vec3 ground, normal;  // A normal of zero is no ground.
} cb_rope_bounds;

void cb_rope_step(const cb_rope *rope, const cb_whip_def *def, const cb_rope_bounds *bounds,
                  uint32_t iterations);

// Makes every length exact, within the bounds. The constraints only come near to that. It is for a
// copy that is shown: fed back, it would throw the tip about.
void cb_rope_tighten(const cb_rope *rope, const cb_rope_bounds *bounds);

#endif

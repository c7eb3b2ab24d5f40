// Rates the steps from one box to its neighbours, a batch at a time so that the work is vectorized.
// The ratings only order the search, so floats will do. Points are in voxels from a nearby origin.
#ifndef CB_RUNTIME_AIR_WAYS_STEPS_H
#define CB_RUNTIME_AIR_WAYS_STEPS_H

#include "runtime/air/ways/ways.h"

enum { CB_STEP_LANES = 4, CB_MAX_STEPS = 32 };

typedef struct cb_steps {
    float min[3], max[3]; // The box that they leave.
    float from[3], goal[3];
    float greed; // What a voxel of the distance left counts for.

    uint32_t count;
    int32_t nodes[CB_MAX_STEPS];
    float mins[3][CB_MAX_STEPS], maxes[3][CB_MAX_STEPS]; // The boxes that they enter.
    float ratings[CB_MAX_STEPS]; // To the shared face, and greedily from there to the goal.
} cb_steps;

void cb_steps_rate(cb_steps *steps);

#endif

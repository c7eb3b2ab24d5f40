// The nearest points of two parts of the mesh.
#ifndef CB_RUNTIME_GROUND_WHY_GAP_H
#define CB_RUNTIME_GROUND_WHY_GAP_H

#include "runtime/ground/why/trial.h"

// `sides` has, by node, a bit for each part, and `slots` says by
// slot where to look, or is NULL for everywhere. It reads the zones that it needs and the world
// lacks. Of equal gaps it takes the one least out of the way. False if a part has no ground.
bool cb_trial_find_gap(const cb_trial *trial, const uint8_t *sides, const bool *slots,
                       cb_vec3 points[2]);

#endif

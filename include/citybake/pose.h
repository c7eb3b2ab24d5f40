// Where a thing is and how it is turned: a platform, a character, or one joint of a skeleton.
#ifndef CITYBAKE_POSE_H
#define CITYBAKE_POSE_H

#include "citybake/core.h"

// The thing is turned about its own zero, and then moved. Unturned, it faces +Z with +Y up.
// The library takes rotations of any length, and gives them of unit length.
typedef struct cb_pose {
    cb_vec3 position;
    double rotation[4]; // A quaternion (x, y, z, w). All zero is no turn.
} cb_pose;

#endif

// How an arm goes from one place to another. An arm that slides sideways looks wrong, so for all
// but short moves it pulls back into the dark, crosses or teleports there, and comes in again.
#ifndef CB_RUNTIME_AI_SWARM_ARM_PATH_H
#define CB_RUNTIME_AI_SWARM_ARM_PATH_H

#include "runtime/ai/swarm/arm_body.h"

typedef enum cb_arm_path_kind {
    CB_ARM_PATH_DIRECT,
    CB_ARM_PATH_OVAL,
    CB_ARM_PATH_TELEPORT
} cb_arm_path_kind;

typedef struct cb_arm_pathing {
    double speed_m_s;  // Above zero.
    double oval_m;     // A move with more than this across the arm's line is an oval.
    double teleport_m; // With more than this it is a teleport.
    double pull_m;     // How far both pull back.
} cb_arm_pathing;

// A zeroed path has ended.
typedef struct cb_arm_path {
    cb_arm_path_kind kind;
    cb_arm_place from;
    double pull_m, turn_degrees;
    double elapsed_s, duration_s; // The duration is fixed when the path is planned.
} cb_arm_path;

cb_arm_path cb_arm_path_plan(const cb_arm_pathing *pathing, const cb_arm_place *from,
                             const cb_arm_place *to);

// Advances, and writes where the arm is. `to` may move meanwhile, and is where a path that has
// ended stays. Returns true in the step that teleports, after which the body needs a reset.
bool cb_arm_path_step(cb_arm_path *path, const cb_arm_place *to, double dt_s, cb_arm_place *place);

static inline bool cb_arm_path_has_ended(const cb_arm_path *path)
{
    return path->elapsed_s >= path->duration_s;
}

#endif

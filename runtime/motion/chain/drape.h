// Where one joint of a blanket sticks.
#ifndef CB_RUNTIME_MOTION_CHAIN_DRAPE_H
#define CB_RUNTIME_MOTION_CHAIN_DRAPE_H

#include "base/rotation.h"
#include "citybake/chains.h"
#include "runtime/behaviour/moment.h"

typedef struct cb_drape {
    cb_pose pose; // On the surface if it is stuck, and otherwise in the flat lattice.
    bool stuck;
    uint64_t thing;
} cb_drape;

// Fails as a cast does, if one of its rays gets no answer.
cb_status cb_drape_joint(const cb_moment *moment, const cb_blanket_def *def, const cb_pose *blanket,
                         uint32_t index, cb_drape *drape);

#endif

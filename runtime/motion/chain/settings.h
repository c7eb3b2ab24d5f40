// Checks of what a game gives a whip or a blanket.
#ifndef CB_RUNTIME_MOTION_CHAIN_SETTINGS_H
#define CB_RUNTIME_MOTION_CHAIN_SETTINGS_H

#include "base/def.h"
#include "base/rotation.h"
#include "base/status.h"

// Refuses a value outside 0 to `most`, and puts `fallback` in the place of zero.
static inline cb_status cb_read_setting(double *value, double fallback, double most,
                                        const char *name, cb_error *error)
{
    if (!(*value >= 0 && *value <= most)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s is %g, not from 0 to %g", name, *value, most);
    }
    *value = *value > 0 ? *value : fallback;
    return CB_OK;
}

#define CB_TRY_SETTING(def, field, fallback, most, error)                                          \
    CB_TRY(cb_read_setting(&(def)->field, (fallback), (most), #field, (error)))

static inline cb_status cb_read_allocator(cb_allocator *ours, const cb_allocator *theirs,
                                          cb_error *error)
{
    CB_TRY(cb_def_read(ours, sizeof *ours, theirs, "cb_allocator", error));
    if (!ours->allocate != !ours->release) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_allocator needs both allocate and release");
    }
    return CB_OK;
}

static inline cb_status cb_check_joints(const cb_pose *joints, uint32_t count, cb_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!cb_pose_is_sane(&joints[i])) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "joint %u is NaN or beyond 1e9", i);
        }
    }
    return CB_OK;
}

#endif

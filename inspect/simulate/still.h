// One moment of a trace, read back for drawing. It needs none of the systems that made the trace.
#ifndef CB_INSPECT_SIMULATE_STILL_H
#define CB_INSPECT_SIMULATE_STILL_H

#include "builders/scene/json.h"
#include "inspect/draw/color.h"
#include "inspect/simulate/system.h"

// The actors of one kind that are in one state.
typedef struct cb_still_group {
    const char *kind, *state;
    cb_color color;
    uint8_t shape;
    size_t count; // A chain counts once, though each of its joints is an actor.
} cb_still_group;

typedef struct cb_still_actor {
    size_t group;
    cb_vec3 position;
    double yaw_degrees, length_m, width_m;
    double id;
} cb_still_actor;

// Its texts lie in the two trees.
typedef struct cb_still {
    cJSON *header, *snapshot;
    const cJSON *states; // An object of texts.
    double time_s, fov_y_degrees, aspect;
    cb_vec3 player, eye, forward;
    CB_ARRAY(cb_still_group) groups;
    CB_ARRAY(cb_still_actor) actors; // Dangers come first, as rings.
} cb_still;

// Reads the snapshot nearest to `time_s`. The caller frees the still even after a failure.
cb_status cb_still_read(const char *path, double time_s, cb_still *still, cb_error *error);
void cb_still_free(cb_still *still);

#endif

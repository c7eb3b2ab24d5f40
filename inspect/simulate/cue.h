// One line of a scenario's script: a step that the player takes, or an action at a set time.
#ifndef CB_INSPECT_SIMULATE_CUE_H
#define CB_INSPECT_SIMULATE_CUE_H

#include "builders/scene/keys.h"
#include "inspect/stream/itinerary.h"

#define CB_MAX_RUN_S 86400

typedef enum cb_cue_type {
    CB_CUE_WALK,
    CB_CUE_FLY,
    CB_CUE_SWIM,
    CB_CUE_ROAM,
    CB_CUE_WAIT,
    CB_CUE_FIGHT,
    CB_CUE_SNEAK,
    CB_CUE_PERCH,
    CB_CUE_HIDE,
    CB_CUE_FEND,
    CB_CUE_TELEPORT, // This and those below take no time, so they can be actions too.
    CB_CUE_LOOK,
    CB_CUE_STATE,
    CB_CUE_REGION,
    CB_CUE_DANGER,
    CB_CUE_CHASE,
    CB_CUE_PROMOTE,
    CB_CUE_FORCE,
    CB_CUE_SPAWN,
    CB_CUE_NOISE,
    CB_CUE_TAKEDOWN,
    CB_CUE_DRIVE,
    CB_CUE_TYPE_COUNT
} cb_cue_type;

// What the file leaves out is NaN, or for a point, has an x of NaN. Texts lie in the file's tree.
typedef struct cb_cue {
    uint8_t type, purpose;
    bool open, is_unaware;
    uint32_t count;
    char *place;
    double time_s, every_s, seconds, speed_m_s, radius_m, yaw_degrees, length_m, width_m;
    cb_vec3 to, at;
    const char *name, *value;
    cb_itinerary points;
} cb_cue;

typedef CB_ARRAY(cb_cue) cb_cues;

extern const char *const cb_cue_type_names[];
extern const cb_keys cb_cue_keys;

cb_key_reader cb_read_steps, cb_read_actions; // cb_cues
cb_key_reader cb_read_borrowed_text;          // const char *
void cb_cues_free(cb_cues *cues);

static inline double cb_number_or(double number, double fallback)
{
    return isnan(number) ? fallback : number;
}

static inline cb_vec3 cb_point_or(cb_vec3 point, cb_vec3 fallback)
{
    return isnan(point.x) ? fallback : point;
}

#endif

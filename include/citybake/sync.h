// Synced animation: bringing a host and its guests together while their animations play. The host
// has a sync joint for each guest, which lies at that guest's own pose when the two are in sync.
// It keeps no state and allocates nothing. See docs/motion.md.
#ifndef CITYBAKE_SYNC_H
#define CITYBAKE_SYNC_H

#include "citybake/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_SYNC_MAX_GUESTS 16

// Where there are several guests, "the guest" is the lead: of those that have begun and are not
// released, the one whose sync point is first. The others come to the host.
typedef enum cb_rotation_anchor {
    CB_ROTATION_CENTRE_LINE = 0, // The host turns about +Y until its joint lies towards the guest.
    CB_ROTATION_HOST = 1,        // Only the guest turns.
    CB_ROTATION_GUEST = 2,       // Only the host turns.
    CB_ROTATION_EXTERNAL = 3     // The host turns to `external`, and the guest to match.
} cb_rotation_anchor;

typedef enum cb_translation_anchor {
    CB_TRANSLATION_GUEST = 0,   // Only the host moves.
    CB_TRANSLATION_HOST = 1,    // Only the guest moves.
    CB_TRANSLATION_EXTERNAL = 2 // The host moves to `external`, and the guest to match.
} cb_translation_anchor;

// The game's character movement. Returns where a member gets to, which is `to` unless it is
// blocked. The host is member 0, and guest i is member i + 1. A step may move each several times.
typedef cb_vec3 cb_move_function(void *user, uint32_t member, cb_vec3 from, cb_vec3 to);

typedef struct cb_sync_step {
    uint32_t struct_size;
    cb_rotation_anchor rotation;
    cb_translation_anchor translation;
    cb_pose external;       // After the first sync point the host's own animation takes over.
    double from_s, to_s;    // The animation's time at the last step, and now.
    cb_move_function *move; // Default: nothing blocks.
    void *user;
} cb_sync_step;

typedef struct cb_sync_guest {
    cb_pose pose;  // In world space, with this frame's root motion. The step changes it.
    cb_pose joint; // Its sync joint as it is animated now, in the host's space.
    double begin_s, sync_s, release_s; // In order: the blend begins, is whole, and lets go.
    bool passive; // It plays no synced reaction, or not yet, and is neither moved nor turned.
    cb_pose joint_in_world; // Filled in. What parts it from `pose` is the error that is left.
} cb_sync_guest;

// Call it every frame, after root motion. What one member cannot move, its partner moves instead.
// On failure nothing has moved.
CB_API cb_status cb_sync_advance(const cb_sync_step *step, cb_pose *host, cb_sync_guest *guests,
                                 size_t count, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif

// What the behaviours share: the inputs that a game gives each of them every tick, and the events
// that they give back. A behaviour ticks after the world's update, and the same ticks and seed give
// the same run.
#ifndef CITYBAKE_TICK_H
#define CITYBAKE_TICK_H

#include "citybake/body.h"
#include "citybake/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

// Moves a sphere, or a ray if `radius_m` is zero, through the game's own physics, and answers as
// cb_collision_cast_sphere does. It is called from every thread that runs a batch.
typedef cb_status cb_cast_function(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                                   cb_collision_hit *hit);

typedef struct cb_tick {
    uint32_t struct_size;
    double dt_s; // Up to 1. Zero pauses.
    cb_body player;
    cb_vec3 eye;            // The camera.
    cb_vec3 forward;        // Of any length. Default: there is no camera, and nothing is in view.
    cb_vec3 up;             // Default +Y, or -Z for a camera that looks straight down or up.
    double fov_y_degrees;   // From the bottom of the picture to its top, below 180. Default 60.
    double aspect;          // Its width over its height. Default 16 / 9.
    cb_cast_function *cast; // Default: the world's baked collision.
    void *user;
} cb_tick;

// Each header says which kinds it gives, and what their fields hold. They are never renumbered.
typedef enum cb_event_kind {
    CB_EVENT_LOST, // `value` events came before this one, and were not polled in time.

    // director.h
    CB_EVENT_CRIME_STARTED,
    CB_EVENT_CRIME_ENDED,
    CB_EVENT_VIGNETTE_STARTED,
    CB_EVENT_VIGNETTE_ENDED,
    CB_EVENT_INCIDENT_DROPPED,
    CB_EVENT_CRITTERS_SCATTERED,
    CB_EVENT_CRITTERS_RETURNED,

    // pedestrians.h
    CB_EVENT_PEDESTRIAN_FLED,
    CB_EVENT_PEDESTRIAN_CALMED,
    CB_EVENT_PEDESTRIAN_REACTED,
    CB_EVENT_PEDESTRIAN_JOINED,
    CB_EVENT_PEDESTRIAN_LEFT,
    CB_EVENT_PEDESTRIAN_PROMOTED,
    CB_EVENT_PEDESTRIAN_DEMOTED,

    // traffic.h
    CB_EVENT_CAR_STOPPED,

    // bots.h
    CB_EVENT_COMMAND_DONE,
    CB_EVENT_COMMAND_FAILED,
    CB_EVENT_BOT_SIGNAL,
    CB_EVENT_BOT_DROPPED,
    CB_EVENT_MELEE_JOB,
    CB_EVENT_RANGED_JOB,
    CB_EVENT_JOB_STOLEN,
    CB_EVENT_JOB_CANCELLED,
    CB_EVENT_SPECIAL_ATTACK,
    CB_EVENT_AIR_AGGRESSION,
    CB_EVENT_BEAT_TO_THE_PUNCH,
    CB_EVENT_ATTACK_WARNING,
    CB_EVENT_ATTACK_HIT,
    CB_EVENT_ATTACK_MISSED,
    CB_EVENT_SHOT_FIRED,
    CB_EVENT_BOT_REACTED,
    CB_EVENT_BOT_RESPONDED,
    CB_EVENT_BOT_DIED,
    CB_EVENT_REPOSITION,
    CB_EVENT_BOT_SUSPICIOUS,
    CB_EVENT_BOT_ALERTED,
    CB_EVENT_BOT_CALMED,
    CB_EVENT_TARGET_CHANGED,
    CB_EVENT_BOT_SEARCHING,
    CB_EVENT_TAKEDOWN,
    CB_EVENT_BODY_FOUND,

    // swarm.h
    CB_EVENT_TASK_STARTED,
    CB_EVENT_TASK_DONE,
    CB_EVENT_TASK_CANCELLED,
    CB_EVENT_TARGET_SEIZED,
    CB_EVENT_ARM_REFUSED,
    CB_EVENT_ARM_TRADED,
    CB_EVENT_ARM_HURT,
    CB_EVENT_ARM_DIED,
    CB_EVENT_FORMATION_CHANGED,
    CB_EVENT_STANCE_CHANGED,

    // The hunter
    CB_EVENT_TAKEOFF,
    CB_EVENT_DIVE,
    CB_EVENT_SURFACE,
    CB_EVENT_LAND,
    CB_EVENT_EVADE
} cb_event_kind;

typedef struct cb_event {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_event_kind kind;
    uint64_t who, other;
    cb_vec3 at;
    double value;
    const char *name; // Or "". It lasts until the next tick, or the world's next update.
} cb_event;

// A stable lower-case word for a kind, such as "crime_started", or NULL if there is no such kind.
CB_API const char *cb_event_name(cb_event_kind kind);

#ifdef __cplusplus
}
#endif

#endif

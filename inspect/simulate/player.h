// The scripted player, and the camera that follows.
#ifndef CB_INSPECT_SIMULATE_PLAYER_H
#define CB_INSPECT_SIMULATE_PLAYER_H

#include "citybake/follower.h"
#include "inspect/simulate/scenario.h"

typedef struct cb_player {
    const cb_world *world;
    cb_nav_query *query; // Both are NULL if the script never walks.
    cb_follower *follower;
    uint64_t random;
    cb_body body;
    cb_vec3 look_at; // With an x of NaN, the camera looks where the player goes.
    cb_vec3 forward; // The camera's.
    double step_s;   // How long the present step has lasted.
    bool has_goal;
} cb_player;

// The caller destroys it even after a failure.
cb_status cb_player_create(const cb_world *world, const cb_player_script *script, uint64_t seed,
                           cb_player *player, cb_error *error);
void cb_player_destroy(cb_player *player);

// Spends a tick on a step that takes time. Returns CB_PENDING while it goes on and CB_OK once it is
// done. Any other status says why the player cannot get there, and ends the step too.
cb_status cb_player_move(cb_player *player, const cb_cue *step, double dt_s);

// Turns the camera, and fills in the tick's player and camera.
void cb_player_film(cb_player *player, const cb_camera_rig *rig, cb_tick *tick);

// Turns it to a point, unless that is straight above or below.
void cb_body_face(cb_body *body, cb_vec3 point);

#endif

// The scripted player, and the camera that follows.
#ifndef CB_INSPECT_SIMULATE_PLAYER_H
#define CB_INSPECT_SIMULATE_PLAYER_H

#include "citybake/air.h"
#include "citybake/follower.h"
#include "citybake/platforms.h"
#include "inspect/simulate/scenario.h"

enum { CB_PLAYER_MAX_STROKES = 64 };

typedef struct cb_player {
    const cb_world *world;
    cb_nav_query *query; // Both are NULL if the script never needs the navmesh.
    cb_follower *follower;
    uint64_t random;
    cb_body body;
    cb_vec3 look_at; // With an x of NaN, the camera looks where the player goes.
    cb_vec3 forward; // The camera's.
    double step_s;   // How long the present step has lasted.
    bool has_goal;
    double height_m;         // Of its feet above its ground, in a leap or on a perch.
    cb_platform_id platform; // That it rides through the world's update, or zero.
    cb_vec3 aboard;          // Its place on that.

    cb_air_query *water; // NULL if the script never swims.
    cb_vec3 strokes[CB_PLAYER_MAX_STROKES];
    uint32_t stroke, stroke_count;
} cb_player;

// The caller destroys it even after a failure.
cb_status cb_player_create(const cb_world *world, const cb_scenario *scenario, uint64_t seed,
                           cb_player *player, cb_error *error);
void cb_player_destroy(cb_player *player);

// Spends a tick on a step that takes time. Returns CB_PENDING while it goes on and CB_OK once it is
// done. Any other status says why the player cannot get there, and ends the step too.
cb_status cb_player_move(cb_player *player, const cb_cue *step, double dt_s);

void cb_player_end_step(cb_player *player);

cb_vec3 cb_player_ground(const cb_player *player); // The point that it is height_m above.

// A tick's move over the ground, whatever its height above that: along a path to a goal that may
// move, or straight until the edge of the mesh.
void cb_player_pursue(cb_player *player, cb_vec3 goal, double speed_m_s, double dt_s);
void cb_player_slide(cb_player *player, cb_vec3 stride, double dt_s);

// A tick's leap or fall towards a height above its ground.
void cb_player_rise_to(cb_player *player, double height_m, double dt_s);

// A tick's flight straight to a perch. It will come down at the height `ground_y`.
void cb_player_zip_to(cb_player *player, cb_vec3 perch, double ground_y, double dt_s);

// Called before and after the world's update, they let a platform carry the player.
void cb_player_board(cb_player *player);
void cb_player_ride(cb_player *player);

// Turns the camera, and fills in the tick's player and camera.
void cb_player_film(cb_player *player, const cb_camera_rig *rig, cb_tick *tick);

// Turns it to a point, unless that is straight above or below.
void cb_body_face(cb_body *body, cb_vec3 point);

#endif

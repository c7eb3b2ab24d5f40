// An air mover's state, shared by its public calls and its steering.
#ifndef CB_RUNTIME_MOTION_AIR_MOVER_H
#define CB_RUNTIME_MOTION_AIR_MOVER_H

#include "citybake/air_mover.h"
#include "runtime/motion/track.h"
#include "runtime/motion/turn.h"

struct cb_air_mover {
    const cb_allocator *allocator;
    cb_air_mover_def def;

    cb_air_mode wanted_mode;
    bool is_released, is_looking;
    cb_vec3 look_at;
    cb_track track;

    cb_air_mover_info state;
    cb_angles facing_rates, course_rates; // How its facing and its velocity turn, in deg/s.

    // It can stop here by braking in a straight line, and from here it sees track.seen_m.
    cb_vec3 refuge;
    bool has_refuge;

    double glide_wait_s;  // Until it may glide again, so that the mode does not flicker.
    double circle_wait_s; // Until it looks for a circle again.
    double stalled_deg;   // How far it has wheeled since it last got farther along the track.
};

// One straight move.
void cb_air_mover_step(cb_air_mover *mover, cb_air_query *query, cb_body *body, double seconds);

// Moves the body as far as is free, and says what stopped it.
cb_status cb_air_move_clamped(cb_space space, cb_body *body, cb_vec3 offset);

#endif

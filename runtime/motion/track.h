// The curves that an air mover follows, measured in metres from their start.
#ifndef CB_RUNTIME_MOTION_TRACK_H
#define CB_RUNTIME_MOTION_TRACK_H

#include "runtime/motion/clearance.h"

typedef struct cb_track_piece {
    cb_curve curve;
    double start_m, length_m;
    double radius_m;       // Of its tightest bend.
    double joint_radius_m; // Of the turn that a mover makes at the corner before it.
} cb_track_piece;

typedef struct cb_track {
    cb_track_piece *pieces;
    size_t count;
    double length_m;
    double lap_m; // If not zero, it ends with two laps of this length, and is flown for ever.

    double done_m; // Where the mover is.
    double seen_m; // The point that it steers for, never behind done_m.

    bool is_checked;
    uint64_t checked_at; // The space's epoch.
    cb_status status;    // Of the rest of the track.
    double free_m;       // Where that is blocked, or its length.
} cb_track;

enum { CB_TRACK_CIRCLE_PIECES = 9 };

void cb_track_set(cb_track *track, const cb_curve *curves, size_t count);

// Replaces the track by a straight lead and a level circle, turning left or right, if one is clear.
bool cb_track_set_circle(cb_track *track, cb_space space, cb_vec3 from, double yaw_deg,
                         double lead_m, double radius_m);

// The rest need a track that has pieces.
cb_vec3 cb_track_point(const cb_track *track, double at_m);

// The first end of a piece that lies beyond `at_m`, or the track's end.
double cb_track_next_joint(const cb_track *track, double at_m);

// Moves done_m forward to the point nearest the position, but not past seen_m.
void cb_track_advance(cb_track *track, cb_vec3 position);

// Finds how far the track is free, unless the space is as it was.
void cb_track_check(cb_track *track, cb_space space);

typedef struct cb_track_limits {
    double speed, sideways, braking, radians_a_second;
} cb_track_limits;

// The greatest speed from which, `step_m` farther on, every bend ahead can be taken.
double cb_track_speed(const cb_track *track, cb_vec3 position, cb_track_limits limits,
                      double step_m);

#endif

// Keeping a point on the navmesh as it moves. Points are in metres, in the frame of their polygon.
#ifndef CB_RUNTIME_MOTION_GROUND_CLAMP_H
#define CB_RUNTIME_MOTION_GROUND_CLAMP_H

#include "runtime/ground/query.h"
#include "runtime/motion/ground/velocity.h"

// Steering keeps this far inside the mesh, so that a corner's two walls are both in view.
#define CB_WALL_SKIN_M 0.004

// Appends a firm limit for each wall near enough to need braking from that speed.
void cb_clamp_brake_for_walls(const cb_nav_query *query, cb_place place, double speed_m_s,
                              double braking_m_s2, double dt_s, cb_limits *limits);

typedef struct cb_slide {
    cb_place place;
    cb_place first_touch; // Where it ended or first met a wall.
    cb_flat velocity;     // Less what the walls took.
    cb_flat owed_m;       // What rounding to the lattice left over.
    bool touched;
} cb_slide;

// Moves by `way_m`, and along any walls that it meets.
cb_slide cb_clamp_slide(cb_nav_query *query, cb_place from, cb_flat way_m, cb_flat velocity);

#endif

// Moving agents through air and water, by bounded acceleration, without leaving free space.
//
// A mover holds an agent's orders, and the game holds its body. Calls that need a query borrow
// one, always of the same agent and world, so one query serves all the movers of a thread.
#ifndef CITYBAKE_AIR_MOVER_H
#define CITYBAKE_AIR_MOVER_H

#include "citybake/air_curve.h"
#include "citybake/body.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_air_mover cb_air_mover;

typedef enum cb_air_mode {
    CB_AIR_HOVER = 0, // Stops, turns on the spot, and may face one way while it moves another.
    CB_AIR_GLIDE = 1  // Faces its motion, keeps its least speed, and banks.
} cb_air_mode;

typedef struct cb_air_mover_def {
    uint32_t struct_size;
    uint32_t max_curves;                 // In one path. Default 64.
    double max_speed_m_s;                // Default 12.
    double least_glide_speed_m_s;        // Default a third of max_speed_m_s.
    double water_speed_scale;            // Multiplies both speeds under water. Default 0.5.
    double acceleration_m_s2;            // In any direction. Default 10.
    double turn_degrees_s;               // Of the facing, in yaw and in pitch. Default 180.
    double turn_acceleration_degrees_s2; // Default 720.
    double max_pitch_degrees;            // The steepest glide, up or down. Default 60.
    double max_bank_degrees;             // Default 45.
    double reach_m; // The agent has arrived when this near the end. Default 0.25.
} cb_air_mover_def;

typedef struct cb_air_mover_info {
    uint32_t struct_size;
    // CB_UNREACHABLE  The path is blocked ahead, or out of sight. The mover stops short, and goes
    //                 on if the way opens.
    // CB_NOT_LOADED   The same, where the path enters a zone that is not resident.
    // CB_OFF_MESH     The body is not in free space, and is held where it is.
    cb_status status;
    cb_air_mode mode; // The one that it is in now.
    bool must_hover;  // It was told to glide, but has no safe glide, or not yet the speed for one.
    bool arrived;     // It has reached the end of its path. Stays set until the next path.
    bool circling;    // It was told to glide and has nowhere to go.
    bool in_water;
    bool stopped_by_clamp; // In the last update it could not brake in time, and was stopped dead.
    double bank_degrees;   // About the facing. Positive lowers the right wing.
    double remaining_m;    // Along the path.
} cb_air_mover_info;

// Takes all the memory that the mover will need. The world must outlive it. `def` may be NULL.
// It starts hovering and clamped, with no path.
CB_API cb_status cb_air_mover_create(const cb_world *world, const cb_air_mover_def *def,
                                     cb_air_mover **mover, cb_error *error);
CB_API void cb_air_mover_destroy(cb_air_mover *mover);

// Copies curves that join end to end. With none, a hovering agent stops and a gliding one circles.
// On failure the mover keeps its path; CB_ERR_NO_ROOM means more than max_curves.
CB_API cb_status cb_air_mover_set_path(cb_air_mover *mover, const cb_curve *curves, size_t count);

CB_API cb_status cb_air_mover_set_mode(cb_air_mover *mover, cb_air_mode mode);

// A point to face while it is told to hover. With NULL it faces the way that it moves.
CB_API cb_status cb_air_mover_look_at(cb_air_mover *mover, const cb_vec3 *target);

// While it is not clamped, the mover takes all space for free.
CB_API cb_status cb_air_mover_set_clamped(cb_air_mover *mover, bool clamped);

// Moves the body by an animation's root motion in place of an update, and leaves its velocity.
// If the mover is clamped, the body goes as far as is free, and the status says what stopped it.
CB_API cb_status cb_air_mover_displace(cb_air_mover *mover, cb_air_query *query, cb_body *body,
                                       cb_vec3 offset);

// Advances bodies[i] by movers[i], for up to 10 seconds. Up to 0.1 s, a body moves in one straight
// line; a longer time is cut into equal steps. Movers share nothing, so threads may each take a
// part of the arrays. If any argument is wrong, nothing moves.
CB_API cb_status cb_air_movers_update(cb_air_query *query, cb_air_mover *const *movers,
                                      cb_body *bodies, size_t count, double seconds);

CB_API cb_status cb_air_mover_get_info(const cb_air_mover *mover, cb_air_mover_info *state);

#ifdef __cplusplus
}
#endif

#endif

// Turning the corners of a path through air or water into curves that an agent can fly.
#ifndef CITYBAKE_AIR_CURVE_H
#define CITYBAKE_AIR_CURVE_H

#include "citybake/air.h"

#ifdef __cplusplus
extern "C" {
#endif

// A cubic Bezier curve from points[0] to points[3]. A straight one has its points evenly spaced.
typedef struct cb_curve {
    cb_vec3 points[4];
} cb_curve;

// `t` runs from 0 to 1.
CB_API cb_vec3 cb_curve_point(const cb_curve *curve, double t);

// What there was room for, at one turn.
typedef enum cb_curve_fit {
    CB_FIT_WIDE = 0,    // The curve that was asked for, or no turn was needed.
    CB_FIT_TIGHT = 1,   // That was blocked, and a tighter one is clear.
    CB_FIT_STRAIGHT = 2 // Every curve was blocked, so the path keeps its corner.
} cb_curve_fit;

typedef struct cb_air_smooth_def {
    uint32_t struct_size;
    bool keep_corners;    // They are waypoints: drop none, even if a straight line could.
    cb_vec3 heading;      // Where the agent is going now, at any length. Default along the path.
    double turn_radius_m; // Of a wide turn, where the legs are long enough. Default 16.
} cb_air_smooth_def;

typedef struct cb_air_smooth_result {
    uint32_t struct_size;
    cb_curve_fit start; // The turn from the heading.
    uint32_t curve_count;
    uint32_t wide_corners, tight_corners, sharp_corners; // The later turns, by their fit.
    double length_m;
} cb_air_smooth_result;

// Room for the curves of a path with this many corners, its two ends included.
#define CB_SMOOTH_CAPACITY(corner_count) (2 * (corner_count) + 6)

// Writes curves that join end to end, from the first corner to the last. Every point of them is
// free for the query's agent, in the medium of the first corner. `def` may be NULL.
//   CB_OFF_MESH     The first corner is not in free space.
//   CB_UNREACHABLE  A straight leg of the path itself is blocked, or leaves the medium.
//   CB_NOT_LOADED   A leg crosses a zone that is not resident.
//   CB_ERR_NO_ROOM  `capacity` is less than CB_SMOOTH_CAPACITY(corner_count).
CB_API cb_status cb_air_smooth_path(cb_air_query *query, const cb_air_smooth_def *def,
                                    const cb_vec3 *corners, size_t corner_count, cb_curve *curves,
                                    size_t capacity, cb_air_smooth_result *result);

#ifdef __cplusplus
}
#endif

#endif

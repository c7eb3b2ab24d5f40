// What a query object holds, and the probes that the other queries are made of.
#ifndef CB_RUNTIME_AIR_QUERY_H
#define CB_RUNTIME_AIR_QUERY_H

#include "citybake/air.h"
#include "runtime/air/air.h"
#include "runtime/points.h"

// A voxel is taken with its faces, edges and corners, and this much more, in voxels. So no rounding
// lets a segment between two that meet.
#define CB_AIR_SKIN 1e-6

// How far, in voxels, a point that was moved to free space lies from the nearest closed voxel.
#define CB_AIR_INSET (1.0 / 256)

struct cb_air_query {
    const cb_air *air;
    const cb_air_agent *agent;
    double radius_m, snap_m;
    uint32_t max_nodes;
    uint32_t media; // CB_AIR_MEDIUM_ bits: those that the agent may use.
    struct cb_air_search *search;
};

// The voxels that are closed to the agent within `media`, which is not zero.
cb_sieve cb_air_sieve_of(const cb_air_query *query, uint32_t media);

// The first closed voxel that a sphere meets, or with a radius of zero a point. It ignores the
// bounds of flight, and takes metres. Returns CB_OK or CB_NOT_LOADED.
cb_status cb_air_sweep(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to, double radius_m,
                       cb_air_hit *hit);

// Whether the segment meets neither a closed voxel nor an absent zone.
bool cb_air_is_clear(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to);

// Roughly what share of the segment is clear, or INFINITY if all of it looks so. It is quicker, and
// may be wrong about a segment that only grazes a voxel.
double cb_air_look_along(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to);

// Whether a point is free: CB_OK, CB_OFF_MESH or CB_NOT_LOADED.
cb_status cb_air_test(const cb_air *air, cb_sieve sieve, cb_vec3 at);

// cb_air_find_nearest for any sieve.
cb_status cb_air_nearest(const cb_air *air, cb_sieve sieve, cb_vec3 at, double within_m,
                         cb_vec3 *point);

#endif

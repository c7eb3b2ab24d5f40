// Questions about the space that agents fly and swim in: free points, rays, spheres and clearance.
//
// A point is free if the agent's sphere fits there, in one of its media, and the point is within
// the bounds of flight. Voxels cover all that they stand for, so answers err towards "blocked".
//
// A query object belongs to one thread at a time. Any number of them may work on one world
// together, between its updates. After cb_air_query_create, nothing here allocates.
#ifndef CITYBAKE_AIR_H
#define CITYBAKE_AIR_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Its calls answer CB_ERR_ARGUMENT to a coordinate that is not finite, or is beyond 1e12 m.
typedef struct cb_air_query cb_air_query;

// Where a call takes `media`, they are CB_MEDIUM_AIR, CB_MEDIUM_WATER or both. Zero means all of
// the agent's, and one that the agent lacks is CB_ERR_ARGUMENT. The voxels that the water's surface
// passes through are in both media at once: they are free only when both are asked for.

typedef struct cb_air_query_def {
    uint32_t struct_size;
    uint32_t max_nodes; // A search's budget, which sets the query's memory. Default 131,072.
    const char *agent;  // Default: the scene's first agent that flies or swims.
    double snap_m;      // How far the ends of a path may move to be free. Default: 2, or 3 voxels.
} cb_air_query_def;

typedef struct cb_air_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t media;       // The agent's.
    double radius_m;      // The agent's.
    double voxel_m;
    cb_vec3 min, max; // The bounds of flight.
} cb_air_info;

typedef struct cb_air_hit {
    uint32_t struct_size;
    bool blocked;
    cb_vec3 point;   // Where the ray, or the sphere's centre, ended.
    cb_vec3 normal;  // If blocked: of unit length, away from the voxel. Zero if blocked at `from`.
    double fraction; // How much of the way it came, from 0 to 1.
} cb_air_hit;

// Takes all the memory that the query will need. The world must outlive it. `def` may be NULL.
// Returns CB_NOT_FOUND if the world has no octrees for that agent.
CB_API cb_status cb_air_query_create(const cb_world *world, const cb_air_query_def *def,
                                     cb_air_query **query, cb_error *error);
CB_API void cb_air_query_destroy(cb_air_query *query);

CB_API cb_status cb_air_query_get_info(const cb_air_query *query, cb_air_info *info);

// Says whether the point is free, with CB_OK, CB_OFF_MESH or CB_NOT_LOADED. Unless it is the last,
// *medium is the medium there, or both bits at the surface. `medium` may be NULL.
CB_API cb_status cb_air_test_point(cb_air_query *query, cb_vec3 at, uint32_t *medium);

// Finds the free point nearest to `at`, which is `at` itself if that is free.
//   CB_OFF_MESH    There is none within `within_m`.
//   CB_NOT_LOADED  A zone that is not resident could hold a nearer one.
CB_API cb_status cb_air_find_nearest(cb_air_query *query, uint32_t media, cb_vec3 at,
                                     double within_m, cb_vec3 *point);

// The three casts return CB_OK whether or not they were blocked, or CB_NOT_LOADED if they come to
// a zone that is not resident first. Touching a voxel's edge or corner counts as a hit.

// Moves the agent in a straight line. It is blocked at the first point that is not free.
CB_API cb_status cb_air_cast_agent(cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to,
                                   cb_air_hit *hit);

// These two meet solid voxels only: the agent, water and the bounds of flight play no part.
CB_API cb_status cb_air_cast_ray(cb_air_query *query, cb_vec3 from, cb_vec3 to, cb_air_hit *hit);
CB_API cb_status cb_air_cast_sphere(cb_air_query *query, cb_vec3 from, cb_vec3 to, double radius_m,
                                    cb_air_hit *hit);

#ifdef __cplusplus
}
#endif

#endif

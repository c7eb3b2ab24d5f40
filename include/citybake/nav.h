// Questions about the ground: nearest point, path, ray cast and random point.
//
// A query object belongs to one thread at a time. Any number of them may work on one world
// together, between its updates. After cb_nav_query_create, nothing here allocates.
#ifndef CITYBAKE_NAV_H
#define CITYBAKE_NAV_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_nav_query cb_nav_query;

// A path's corners are those seen from above, so a segment may cut through a hill. This flag adds a
// point wherever the ground would leave a segment by more than the agent can climb.
#define CB_NAV_FOLLOW_GROUND 1U

typedef struct cb_nav_query_def {
    uint32_t struct_size;
    uint32_t max_nodes; // The search's budget, which sets the query's memory. Default 262,144.
    const char *agent;  // Default: the scene's first agent that walks.
    double snap_m;      // How far the ends of a path or ray may move to meet the mesh. Default 2.
    uint64_t flags;     // Any of CB_NAV_FOLLOW_GROUND.
} cb_nav_query_def;

// A segment of a path that crosses a link. Its texts live as long as the world.
typedef struct cb_nav_path_link {
    const char *kind;
    const char *name; // "" if it has none.
    double cost;      // Its share of the path's.
    uint32_t point;   // It leads from this point of the path to the next.
} cb_nav_path_link;

typedef struct cb_nav_path {
    uint32_t struct_size;
    uint32_t capacity;   // In: how many points fit.
    cb_vec3 *points;     // In: the caller's buffer. Out: the two ends and the corners between them.
    uint32_t count;      // Out.
    uint32_t link_count; // Out.
    double length_m;     // Out: the sum of the segments.
    double cost;         // Out: each stretch's length times the cost of its area or link.
    cb_nav_path_link *links; // In: the caller's buffer, or NULL if the count is enough.
    size_t link_capacity;    // In.
} cb_nav_path;

typedef struct cb_nav_hit {
    uint32_t struct_size;
    bool blocked;    // An edge of the mesh stopped the ray.
    cb_vec3 point;   // Where the ray ended, on the mesh.
    cb_vec3 normal;  // If blocked: level, of unit length, and pointing back into the mesh.
    double fraction; // How much of the way it came, from 0 to 1.
} cb_nav_hit;

// Takes all the memory that the query will need. The world must outlive it. `def` may be NULL.
// Returns CB_NOT_FOUND if the world has no navmesh for that agent.
CB_API cb_status cb_nav_query_create(const cb_world *world, const cb_nav_query_def *def,
                                     cb_nav_query **query, cb_error *error);
CB_API void cb_nav_query_destroy(cb_nav_query *query);

// Sets what a metre of an area costs this query, in place of the scene's figure. An area is a
// material that has a `cost` in the scene, and NULL names all other ground. INFINITY keeps every
// kind of query off it. Returns CB_NOT_FOUND for an unknown area.
CB_API cb_status cb_nav_set_area_cost(cb_nav_query *query, const char *area, double cost);

// Multiplies the cost of every link of a kind for this query, and INFINITY keeps it off them. NULL
// names all kinds. Returns CB_NOT_FOUND for a kind that no link has.
CB_API cb_status cb_nav_set_link_cost(cb_nav_query *query, const char *kind, double factor);

// Finds the usable point nearest to `at` in 3D.
//   CB_OFF_MESH    There is none within `within_m`.
//   CB_NOT_LOADED  A zone that is not resident could hold a nearer one.
CB_API cb_status cb_nav_find_nearest(cb_nav_query *query, cb_vec3 at, double within_m,
                                     cb_vec3 *point);

// Finds a path. There are no partial paths: only CB_OK writes points.
//   CB_UNREACHABLE    No way leads to `to`.
//   CB_OFF_MESH       An end is farther than snap_m from the mesh.
//   CB_NOT_LOADED     No way was found, but one may lead through a zone that is not resident.
//   CB_OUT_OF_BUDGET  The search needs more than max_nodes.
//   CB_ERR_NO_ROOM    path->count and path->link_count are the capacities that would be enough.
CB_API cb_status cb_nav_find_path(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_path *path);

// Walks from `from` straight towards `to`, seen from above, along the mesh. The height of `to` is
// ignored, unless the ray is on a platform that is tilted. Returns CB_OK whether or not the ray was
// blocked, CB_OFF_MESH or CB_NOT_LOADED.
CB_API cb_status cb_nav_cast_ray(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_hit *hit);

// Draws a point, uniformly by area, from the mesh that lies within `radius_m` of `centre` seen from
// above and can be walked to from `centre` without leaving that circle. Advances *seed.
CB_API cb_status cb_nav_find_random_point(cb_nav_query *query, cb_vec3 centre, double radius_m,
                                          uint64_t *seed, cb_vec3 *point);

#ifdef __cplusplus
}
#endif

#endif

// A world opened for questions about the ground. It loads only the zones that an answer depends on,
// and raises the search's budget as needed, so its answers are never "not loaded" or "over budget".
#ifndef CB_INSPECT_NAVIGATOR_H
#define CB_INSPECT_NAVIGATOR_H

#include "citybake/routes.h"
#include "inspect/sources/nav_source.h"

// How far the ends of a path or a ray may move to meet the navmesh.
#define CB_SNAP_M 2.0

typedef struct cb_navigator {
    cb_world *world;
    cb_nav_source source;
    cb_nav_query_def def;
    cb_nav_query *query;
    double *costs; // For each area.
    double least_cost;
    CB_ARRAY(uint32_t) absent; // The zones with ground that are not loaded yet.
    cb_nav_path path;          // The latest that was found.
    cb_nav_route route;
    bool *surrounded; // By zone: it and its neighbours are loaded.
} cb_navigator;

// In the first states, with the scene's costs. Close the navigator whatever the result.
cb_status cb_navigator_open_path(const char *path, const char *agent, cb_navigator *navigator,
                                 cb_error *error);

// The same in two steps, between which the costs, the source and the def may be changed. The
// navigator takes the world over.
cb_status cb_navigator_begin(cb_world *world, const char *agent, cb_navigator *navigator,
                             cb_error *error);
cb_status cb_navigator_ready(cb_navigator *navigator, cb_error *error);

void cb_navigator_close(cb_navigator *navigator);

// Gives another query of the same agent the navigator's costs.
cb_status cb_navigator_set_costs(const cb_navigator *navigator, cb_nav_query *query,
                                 cb_error *error);

// Each gives CB_OK, CB_OFF_MESH, (for a path) CB_UNREACHABLE, or a failure with a message.
cb_status cb_navigator_nearest(cb_navigator *navigator, cb_vec3 at, double within_m, cb_vec3 *point,
                               cb_error *error);
cb_status cb_navigator_path(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_error *error);
cb_status cb_navigator_ray(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_nav_hit *hit,
                           cb_error *error);

// Whether one of those three reached an answer, be it yes or no.
static inline bool cb_is_answer(cb_status status)
{
    return status == CB_OK || status == CB_OFF_MESH || status == CB_UNREACHABLE;
}

// The word for a path's answer: "complete", "unreachable" or "off_mesh".
static inline const char *cb_path_status_name(cb_status status)
{
    return status == CB_OK ? "complete" : cb_status_name(status);
}

#endif

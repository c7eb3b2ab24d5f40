// The inside of a query, and the steps that its calls share.
#ifndef CB_RUNTIME_GROUND_QUERY_H
#define CB_RUNTIME_GROUND_QUERY_H

#include "citybake/nav.h"
#include "runtime/ground/grid.h"
#include "runtime/ground/marks.h"
#include "runtime/points.h"

// The ground's height at some fraction of the way along a straight leg.
typedef struct cb_height_sample {
    double t, y;
} cb_height_sample;

enum { CB_MAX_FAN = 4096, CB_MAX_HEIGHT_SAMPLES = 4096 };

struct cb_nav_query {
    const cb_ground *ground;
    uint32_t agent;
    double snap_m;
    bool follows_ground;

    // INFINITY keeps the query off an area or a link.
    double *costs;        // By plain area, for a metre.
    double *kind_costs;   // By kind of link: what multiplies each link's own cost.
    double any_kind_cost; // For a kind that a reload brings.
    double unit_cost;     // The least that a metre of anything costs.
    double *weights; // By polygon's area: its cost over unit_cost, so distance never overestimates.
    double least_weight; // Above one only if some link is cheaper than any ground.
    bool uniform;        // All those weights are equal.
    uint64_t weighed_at; // The ground's cost_epoch.
    uint64_t weighings;  // How often the weights have been worked out.

    cb_marks marks;
    struct cb_step *steps; // As many as there may be marks.
    struct cb_portal_view *views;
    struct cb_open_entry *open;
    uint32_t open_capacity; // Of both.
    const cb_polygon **fan;
    cb_height_sample *samples;
    struct cb_journey *journey;
    uint64_t work; // Of all its searches so far, in looks across a polygon.
};

// A `name` of NULL is the first agent that walks.
cb_status cb_nav_find_agent(const cb_nav_settings *settings, const char *name, uint32_t *agent,
                            cb_error *error);

// Works out the weights from the costs and the regions.
void cb_query_weigh(cb_nav_query *query);

static inline void cb_query_refresh(cb_nav_query *query)
{
    if (query->weighed_at != query->ground->cost_epoch) {
        cb_query_weigh(query);
    }
}

// Of crossing a link whose ends both exist, in the search's units: cells, times a weight.
double cb_query_link_cost(const cb_nav_query *query, const cb_landing *entrance);

static inline bool cb_query_allows_link(const cb_nav_query *query, const cb_link_entry *link)
{
    return query->kind_costs[link->kind] < INFINITY;
}

static inline double cb_query_weight(const cb_nav_query *query, const cb_polygon *polygon)
{
    return query->weights[polygon->area];
}

static inline bool cb_query_allows(const cb_nav_query *query, uint32_t area)
{
    return query->weights[area] < INFINITY;
}

static inline cb_flat cb_query_flatten(const cb_nav_query *query, cb_vec3 point)
{
    return (cb_flat){point.x / query->ground->cell_m, point.z / query->ground->cell_m};
}

// A point of the world, in the coordinates that the polygon was baked in.
static inline cb_flat cb_query_flatten_for(const cb_nav_query *query, const cb_polygon *polygon,
                                           cb_vec3 point)
{
    return cb_query_flatten(query, cb_frame_to_local(cb_polygon_frame(polygon), point));
}

// The point of the polygon that stands over `at`, in the coordinates that it was baked in.
static inline cb_vec3 cb_query_lift_local(const cb_nav_query *query, const cb_polygon *polygon,
                                          cb_flat at)
{
    const double cell_m = query->ground->cell_m;
    return (cb_vec3){at.x * cell_m, cb_polygon_height(polygon, at), at.z * cell_m};
}

// The same point, in the world.
static inline cb_vec3 cb_query_lift(const cb_nav_query *query, const cb_polygon *polygon,
                                    cb_flat at)
{
    return cb_frame_to_world(cb_polygon_frame(polygon), cb_query_lift_local(query, polygon, at));
}

// Moves a point to the mesh, as cb_nav_find_nearest does within snap_m. Refreshes the query.
cb_status cb_query_snap(cb_nav_query *query, cb_vec3 at, cb_vec3 *point, cb_place *place);

// Whether resident ground leads from one polygon to the other, found without a search of the mesh:
// CB_OK, CB_UNREACHABLE, CB_NOT_LOADED if every way needs an absent zone, or CB_OUT_OF_BUDGET. Uses
// the marks.
cb_status cb_query_reach(cb_nav_query *query, const cb_polygon *from, const cb_polygon *to);

#endif

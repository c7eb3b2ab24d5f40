// The inside of a query, and the steps that its calls share.
#ifndef CB_RUNTIME_GROUND_QUERY_H
#define CB_RUNTIME_GROUND_QUERY_H

#include "citybake/nav.h"
#include "runtime/ground/grid.h"
#include "runtime/ground/marks.h"

// A point that lies in its polygon exactly, on the lattice that plane.h describes.
typedef struct cb_place {
    const cb_polygon *polygon;
    cb_flat at;
} cb_place;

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

    double *costs;    // By area, for a metre. INFINITY keeps the query off it.
    double *weights;  // The costs over the least of them, so that distance never overestimates.
    double unit_cost; // That least cost.
    bool uniform;     // Every area costs the same.

    cb_marks marks;
    struct cb_step *steps; // As many as there may be marks.
    struct cb_view *views;
    struct cb_open_entry *open;
    uint32_t open_capacity; // Of both.
    const cb_polygon **fan;
    cb_height_sample *samples;
};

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

// The point of the polygon that stands over `at`.
static inline cb_vec3 cb_query_lift(const cb_nav_query *query, const cb_polygon *polygon,
                                    cb_flat at)
{
    const double cell_m = query->ground->cell_m;
    return (cb_vec3){at.x * cell_m, cb_polygon_height(polygon, at), at.z * cell_m};
}

// Finite, and near enough to zero for a double to tell its millimetres apart. False for NaN.
static inline bool cb_point_is_sane(cb_vec3 point)
{
    const double limit_m = 1e12;
    return fabs(point.x) <= limit_m && fabs(point.y) <= limit_m && fabs(point.z) <= limit_m;
}

// Moves a point to the mesh, as cb_nav_find_nearest does within snap_m.
cb_status cb_query_snap(const cb_nav_query *query, cb_vec3 at, cb_vec3 *point, cb_place *place);

// Whether a way leads from one polygon to the other, found from their islands alone: CB_OK,
// CB_UNREACHABLE, CB_NOT_LOADED or CB_OUT_OF_BUDGET. Uses the marks.
cb_status cb_query_reach(cb_nav_query *query, const cb_polygon *from, const cb_polygon *to);

#endif

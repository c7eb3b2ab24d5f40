// Moving over the graph without a search: around a point, and along a straight line.
#ifndef CB_RUNTIME_GROUND_WALK_H
#define CB_RUNTIME_GROUND_WALK_H

#include "runtime/ground/query.h"

// The polygons that meet at a point, whatever they cost. It lasts until the query gathers another.
typedef struct cb_fan {
    const cb_polygon **polygons;
    uint32_t count;
    bool closed; // They go all the way round.
} cb_fan;

cb_fan cb_fan_gather(cb_nav_query *query, cb_place place);
bool cb_fan_holds(const cb_fan *fan, const cb_polygon *polygon);

// A straight walk, a polygon at a time. It may run along a wall, but never through one.
typedef struct cb_walk {
    const cb_polygon *polygon;
    double enter, leave; // The fractions of the way between which it is in that polygon.
    uint32_t edge;       // By which it leaves, unless it has arrived.
    bool arrived;

    cb_flat from, way;
    const cb_polygon *next;
    double passed; // The dot product with `way` of the last vertex that it went through.
    size_t steps_left;
} cb_walk;

cb_walk cb_walk_start(const cb_nav_query *query, cb_place from, cb_flat to);

// False once it has arrived or been stopped, and then the walk still describes its last polygon.
bool cb_walk_next(cb_nav_query *query, cb_walk *walk);

// The walk as it stands once it has arrived or been stopped.
cb_walk cb_walk_to_end(cb_nav_query *query, cb_place from, cb_flat to);

// The polygon in which a straight walk arrives at `to`, which need have none. NULL if it is
// stopped, or meets ground of another weight. It adds to the query's work.
const cb_polygon *cb_walk_quickly(cb_nav_query *query, cb_place from, cb_place to, double weight);

// Whether a straight line joins two places over ground of weight one, so that no way costs less.
bool cb_is_in_plain_sight(cb_nav_query *query, cb_place from, cb_place to);

// In cells, to the nearest of the polygon's seams with a tile that is not resident, or INFINITY.
double cb_distance_to_missing(const cb_polygon *polygon, cb_flat point);

#endif

// The edges of one agent's ground in one setting, each with the connected piece that it bounds.
// Every region counts as open, since a game may open it.
#ifndef CB_INSPECT_CHECK_SHORES_H
#define CB_INSPECT_CHECK_SHORES_H

#include "base/boxes.h"
#include "inspect/sources/network.h"

// An edge where the ground ends. Edges that follow each other within a tile make a chain.
typedef struct cb_shore {
    cb_vec3 from, to;
    uint32_t piece, chain;
    float along_m; // From the chain's start to `from`.
    float loop_m;  // The chain's length if it is closed, or else INFINITY.
} cb_shore;

// Edges that follow each other in the list, and so lie together.
typedef struct cb_shore_run {
    cb_box bounds;
    size_t first, end;
} cb_shore_run;

typedef struct cb_shore_tile {
    int32_t x, z;
    cb_box reached; // The bounds of its ground that is reached.
    size_t first, end, first_run, end_run;
} cb_shore_tile;

// Starts zeroed.
typedef struct cb_shores {
    CB_ARRAY(cb_shore) edges;
    CB_ARRAY(cb_shore_run) runs;
    CB_ARRAY(cb_shore_tile) tiles; // By z, then x.
    double *areas_m2;              // By piece.
    size_t piece_count;
    double tile_size_m;
    uint32_t reached; // The largest piece, with all that links lead to from it.
} cb_shores;

typedef CB_ARRAY(const cb_shore *) cb_shore_list;

// For the store's state. It leaves out the loops that are too short to hold `least_area_m2`, such
// as those round lamp posts. Free the shores whatever the result.
cb_status cb_shores_find(const cb_nav_source *source, double least_area_m2, cb_shores *shores,
                         cb_error *error);
void cb_shores_free(cb_shores *shores);

// Replaces the list with the edges whose bounds meet the box. False if memory ran out.
bool cb_shores_near(const cb_shores *shores, cb_box box, cb_shore_list *list);

static inline cb_box cb_shore_bounds(const cb_shore *shore)
{
    return cb_box_include((cb_box){shore->from, shore->from}, shore->to);
}

// Seen from above.
static inline double cb_shore_length(const cb_shore *shore)
{
    return hypot(shore->to.x - shore->from.x, shore->to.z - shore->from.z);
}

// Seen from above.
static inline cb_vec3 cb_shore_nearest(const cb_shore *shore, cb_vec3 at)
{
    const cb_vec3 way = {shore->to.x - shore->from.x, 0, shore->to.z - shore->from.z};
    const double share = cb_dot(cb_sub(at, shore->from), way) / cb_dot(way, way);
    return cb_lerp(shore->from, shore->to, CB_CLAMP(share, 0, 1));
}

// Level, of unit length, and pointing away from the ground.
static inline cb_vec3 cb_shore_outward(const cb_shore *shore)
{
    return cb_scale((cb_vec3){shore->from.z - shore->to.z, 0, shore->to.x - shore->from.x},
                    1 / cb_shore_length(shore));
}

// Grows a box by one margin sideways, and by another up and down.
static inline cb_box cb_box_around(cb_box box, double sideways_m, double upright_m)
{
    const cb_vec3 more = {sideways_m, upright_m, sideways_m};
    return (cb_box){cb_sub(box.min, more), cb_add(box.max, more)};
}

#endif

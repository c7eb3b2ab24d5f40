// The tiles that have people, and the ways that lead through them.
#ifndef CB_RUNTIME_LIFE_PEOPLE_STREETS_H
#define CB_RUNTIME_LIFE_PEOPLE_STREETS_H

#include "runtime/ground/plane.h"
#include "runtime/life/walks/network.h"

enum { CB_NO_STREET = UINT16_MAX, CB_MAX_WAYS_ON = 4 * CB_WALK_MAX_DEGREE };

#define CB_STREET_OVERHANG_M 8 // How far a corridor is taken to reach beyond its tile.

// A tile keeps its place in the list for as long as it is in range or anyone is on it.
typedef struct cb_street {
    const cb_walk_tile *tile; // NULL while it is not resident.
    int32_t tile_x, tile_z;
    uint64_t stamp; // Of the last network that it had, or zero if that is gone.
    bool is_used, is_in_range;
    bool has_changed;       // In this tick, so that its edges may be others.
    double people, most;    // The sum over its edges, and the greatest.
    uint32_t count, target; // How many are on it, and how many should be.
    uint64_t dangers;       // A bit for each that is near it.
} cb_street;

typedef struct cb_streets {
    cb_street *items;
    uint32_t capacity;
    uint16_t *table;             // Four places for each item, hashed by tile.
    const uint8_t *state_values; // The store's.
    double radius_m, tile_m;
    uint64_t revision; // Rises when a tile comes, goes or changes.
} cb_streets;

// An edge, taken in one direction.
typedef struct cb_footway {
    uint32_t edge;
    uint16_t street;
    bool is_reversed;
} cb_footway;

// A way's shape, in metres. It is a copy, so that it outlasts its tile.
typedef struct cb_corridor {
    cb_flat start, along;
    float length_m, half_width_m, start_y, end_y;
} cb_corridor;

// Free the streets whether or not this succeeds.
cb_status cb_streets_init(cb_streets *streets, const cb_zones *zones, double radius_m,
                          cb_error *error);
void cb_streets_free(cb_streets *streets, const cb_allocator *allocator);

// Brings the list up to date with the world and the player.
void cb_streets_follow(cb_streets *streets, const cb_zones *zones, cb_vec3 player);

// From above, to the nearest point of the street's tile.
double cb_street_distance(const cb_streets *streets, const cb_street *street, cb_vec3 at);

// The next five need the way's street to be resident.

static inline const cb_walk_edge *cb_footway_edge(const cb_streets *streets, cb_footway way)
{
    return &streets->items[way.street].tile->edges[way.edge];
}

static inline double cb_footway_density(const cb_streets *streets, cb_footway way)
{
    return cb_walk_edge_density(streets->items[way.street].tile, way.edge, streets->state_values);
}

// How many people belong on it.
static inline double cb_footway_people(const cb_streets *streets, cb_footway way)
{
    return cb_walk_edge_count(streets->items[way.street].tile, way.edge, CB_WALK_PEOPLE,
                              streets->state_values);
}

cb_corridor cb_footway_corridor(const cb_streets *streets, cb_footway way);

// The other ways that leave from its end, in its own tile and across the border.
uint32_t cb_footways_on(const cb_streets *streets, cb_footway way, cb_footway ways[CB_MAX_WAYS_ON]);

// The way whose corridor is nearest, and within `within_m`. False if there is none. Unless it
// `takes_any`, it passes over crossings and ways where nobody belongs.
bool cb_footway_find(const cb_streets *streets, cb_vec3 at, double within_m, bool takes_any,
                     cb_footway *way);

static inline cb_flat cb_flat_of(cb_vec3 point)
{
    return (cb_flat){point.x, point.z};
}

static inline cb_flat cb_flat_right(cb_flat along)
{
    return (cb_flat){-along.z, along.x};
}

// How far along the corridor a point is. It may be before the start, or beyond the end.
static inline double cb_corridor_progress(const cb_corridor *corridor, cb_flat at)
{
    return cb_flat_dot(cb_flat_sub(at, corridor->start), corridor->along);
}

static inline cb_flat cb_corridor_point(const cb_corridor *corridor, double along_m, double right_m)
{
    return cb_flat_along(cb_flat_along(corridor->start, corridor->along, along_m),
                         cb_flat_right(corridor->along), right_m);
}

// The corridor's nearest point, on the ground.
static inline cb_vec3 cb_corridor_clamp(const cb_corridor *corridor, cb_flat at)
{
    const double progress_m = cb_corridor_progress(corridor, at);
    const double along_m = CB_CLAMP(progress_m, 0, corridor->length_m);
    const cb_flat middle = cb_flat_along(corridor->start, corridor->along, along_m);
    const cb_flat offset = cb_flat_sub(at, middle);
    const double half_m = corridor->half_width_m, squared = cb_flat_dot(offset, offset);
    if (squared > half_m * half_m) {
        at = cb_flat_along(middle, offset, half_m / sqrt(squared));
    }
    const double rise_m = corridor->end_y - corridor->start_y;
    return (cb_vec3){at.x, corridor->start_y + rise_m * along_m / corridor->length_m, at.z};
}

// Zero for a point that stands in the corridor.
static inline double cb_corridor_distance(const cb_corridor *corridor, cb_vec3 at)
{
    const cb_vec3 nearest = cb_corridor_clamp(corridor, cb_flat_of(at));
    const double above_m = fabs(nearest.y - at.y) - CB_WALK_JOIN_HEIGHT_M;
    return cb_flat_distance(cb_flat_of(nearest), cb_flat_of(at)) + CB_MAX(above_m, 0);
}

#endif

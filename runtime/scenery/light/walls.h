// The flat pieces that keep a probe's light from points that it cannot see.
#ifndef CB_RUNTIME_SCENERY_LIGHT_WALLS_H
#define CB_RUNTIME_SCENERY_LIGHT_WALLS_H

#include "base/bytes.h"
#include "runtime/scenery/light/nodes.h"

#define CB_WALL_STEPS_PER_M 400
#define CB_MAX_SET_WALLS 32768
#define CB_MAX_GLIMPSES (8 * CB_MAX_NODE_PROBES)

// These three structs are the format. Walls come in sets, each small enough for 16 bits.
typedef struct cb_wall_set_header {
    int32_t origin_m[3]; // From the tile's corner.
    uint32_t wall_count, point_count;
} cb_wall_set_header;

// Flat, convex, and counter-clockwise from the front. A triangle repeats its last corner.
typedef struct cb_wall {
    uint16_t corners[4];
} cb_wall;

typedef struct cb_wall_point {
    uint16_t steps[3]; // From its set's origin.
} cb_wall_point;

// A tile's sets, with a tree over each. The trees follow the walls' order, so none is stored: it is
// quick if each aligned run of a power of two of walls lies together.
typedef struct cb_walls cb_walls;

// A probe, as one point sees it.
typedef struct cb_glimpse {
    cb_vec3 at;   // In metres from the tile's corner.
    double share; // From 0, hidden, to 1.
} cb_glimpse;

// Checks the sets that come next, and returns how many bytes cb_walls_open needs for them.
size_t cb_walls_check(cb_reader *reader);

// For a reader that stands where a check began that did not fail. Its bytes must be aligned to 4,
// and outlast the walls, which are made at the start of `memory`.
cb_walls *cb_walls_open(cb_reader reader, double spacing_m, void *memory);

size_t cb_walls_count(const cb_walls *walls);

// Lowers each share to zero if a wall is in the way, and gradually as one comes near to being so.
void cb_walls_hide(const cb_walls *walls, cb_vec3 from, cb_glimpse *glimpses, size_t count);

#endif

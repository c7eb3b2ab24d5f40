// The navmesh around a unit's tile, as it is in the present case. A tile is decoded when it is
// first asked about, and only the tiles that are asked about make cases.
#ifndef CB_BUILDERS_SPAWNS_FOOTING_H
#define CB_BUILDERS_SPAWNS_FOOTING_H

#include "builders/pipeline/builder.h"
#include "builders/spawns/cases.h"
#include "navgen/tile.h"

typedef struct cb_footing {
    const cb_unit *unit;
    cb_cases *cases;
    cb_nav_grid grid;
    double cell_m, radius_m, height_m;
    double step_m;   // Heights that differ by no more are one floor.
    double wobble_m; // How far two variants may disagree about one edge, which each simplifies.
    struct cb_footing_tile *tiles; // As unit->baked.
    cb_status status;              // The first failure, after which there may seem to be no ground.
    cb_error error;
} cb_footing;

// The unit's settings begin with the navmesh's. The caller frees it even after false, which means
// that memory ran out.
bool cb_footing_open(cb_footing *footing, const cb_unit *unit, cb_cases *cases);
void cb_footing_free(cb_footing *footing);

// Moves a point straight up or down to the nearest floor within those limits. False if there is
// none.
bool cb_footing_settle(cb_footing *footing, cb_vec3 *point, double down_m, double up_m);

// The same for the lowest floor above the point, however far.
bool cb_footing_rise(cb_footing *footing, cb_vec3 *point);

typedef struct cb_nearest_rim {
    double distance_m; // From above. INFINITY if there is none.
    cb_vec3 along;
} cb_nearest_rim;

// The nearest edge of the floor that a point is on, among those within `within_m`.
cb_nearest_rim cb_footing_rim(cb_footing *footing, cb_vec3 point, double within_m);

typedef struct cb_footing_edge {
    cb_vec3 from, to;
} cb_footing_edge;

// Ground of one tile that is joined within it.
typedef struct cb_tile_island {
    cb_box bounds;
    CB_ARRAY(cb_footing_edge) seams; // Where it goes on. They lie just inside the tiles beyond.
} cb_tile_island;

// That of the floor within a step of a point, or NULL. It lasts as long as the footing.
const cb_tile_island *cb_footing_island(cb_footing *footing, cb_vec3 point);

#endif

// The faces over and under a point, for what the navmesh does not keep: the ground's material and
// exact height, and the solids that only collision sees.
#ifndef CB_BUILDERS_SPAWNS_STRATA_H
#define CB_BUILDERS_SPAWNS_STRATA_H

#include "builders/pipeline/builder.h"
#include "builders/spawns/buckets.h"
#include "builders/spawns/cases.h"

typedef struct cb_stratum {
    cb_vec3 corners[3];
    uint64_t material; // The hash of its name.
    uint32_t condition;
    int facing; // 1 for up, and -1 for down.
} cb_stratum;

typedef struct cb_stratum_hit {
    const cb_stratum *face;
    double y;
    uint64_t order; // Of its condition, which is the same however the scene is arranged.
} cb_stratum_hit;

// Starts zeroed, but for the first three. It is filled when it is first asked.
typedef struct cb_strata {
    const cb_unit *unit;
    cb_cases *cases;
    bool is_of_floors; // Otherwise it is of those solids.
    bool is_filled, is_out_of_memory;
    CB_ARRAY(cb_stratum) faces;
    CB_ARRAY(cb_stratum_hit) hits;
    cb_buckets near;
} cb_strata;

// The highest floor within `within_m` of a point in the unit's tile. Its `face` is NULL if there is
// none.
cb_stratum_hit cb_strata_floor(cb_strata *floors, cb_vec3 point, double within_m);

bool cb_strata_enclose(cb_strata *solids, cb_vec3 point);
void cb_strata_free(cb_strata *strata);

#endif

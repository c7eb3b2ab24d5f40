// Whether an asset fits at one place, in the present case.
#ifndef CB_BUILDERS_SPAWNS_STAND_H
#define CB_BUILDERS_SPAWNS_STAND_H

#include "builders/spawns/fault_format.h"
#include "builders/spawns/footing.h"
#include "builders/spawns/orders.h"
#include "builders/spawns/strata.h"

// All that a unit's checks work with. It must not move.
typedef struct cb_surveyor {
    const cb_unit *unit;
    cb_orders orders;
    cb_cases cases;
    cb_footing footing;
    cb_strata floors, solids;
    bool is_out_of_memory;
} cb_surveyor;

typedef struct cb_site_pose {
    cb_vec3 at;
    double yaw_degrees;
    const cb_layout_order *layout;
} cb_site_pose;

typedef struct cb_site_stand {
    cb_site_cause cause;
    uint8_t slot;                // That the cause is about.
    cb_vec3 slots[CB_MAX_SLOTS]; // On the navmesh, if there is no cause.
} cb_site_stand;

// Its slots stand on one piece of the navmesh, outside solids and its own props and cut-outs.
void cb_stand_slots(cb_surveyor *surveyor, const cb_site_pose *pose, cb_site_stand *stand);

// Its props and cut-outs that rest on the ground have ground under them, but for `slack_m`
// along their sides.
bool cb_stand_props(cb_surveyor *surveyor, const cb_site_pose *pose, double slack_m);

// Whether so many people fit around a point of the navmesh, each with a straight walk from it.
bool cb_stand_has_room(cb_surveyor *surveyor, cb_vec3 at, uint32_t people);

#endif

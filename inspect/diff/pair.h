// Two open worlds, and the steps that compare them. Each step adds to the diff. Those that plan run
// first, and add the settings that their part needs.
#ifndef CB_INSPECT_DIFF_PAIR_H
#define CB_INSPECT_DIFF_PAIR_H

#include "inspect/diff/cases.h"
#include "inspect/sources/nav_source.h"
#include "inspect/sources/origins.h"

// The objects behind them are named for this many places, and this many zones.
enum { CB_DIFF_MOST_BLAMED = 1000 };

typedef struct cb_agent_layers {
    uint32_t layers[CB_BOTH];
} cb_agent_layers;

typedef struct cb_pair {
    cb_store stores[CB_BOTH];
    cb_nav_source navs[CB_BOTH];
    cb_origins origins[CB_BOTH];
    cb_joint_states joint;
    CB_ARRAY(cb_agent_layers) agents; // As the diff has them.
    cb_diff *diff;
} cb_pair;

// Whether the other world has the zone too, with the same bytes in the same states.
bool cb_pair_shares_zone(cb_pair *pair, int side, uint32_t zone);

static inline bool cb_pair_has_origins(const cb_pair *pair)
{
    return pair->origins[CB_OLD].is_present && pair->origins[CB_NEW].is_present;
}

// Gives both stores the values of a setting.
void cb_pair_enter(cb_pair *pair, size_t setting);

cb_status cb_diff_notes(cb_pair *pair, cb_error *error);
cb_status cb_diff_zones(cb_pair *pair, cb_error *error);

cb_status cb_diff_plan_ground(cb_pair *pair, cb_error *error);
cb_status cb_diff_ground(cb_pair *pair, cb_error *error);

// Each names the objects that meet a box and are not the same in both worlds: those that the
// navmesh sees in the stores' present setting, or those that a zone of that kind can hold.
cb_status cb_diff_ground_objects(const cb_pair *pair, cb_box within, cb_strings *objects,
                                 cb_error *error);
cb_status cb_diff_zone_objects(const cb_pair *pair, cb_box within, cb_zone_kind role,
                               cb_strings *objects, cb_error *error);

cb_status cb_diff_plan_routes(cb_pair *pair, cb_error *error);
cb_status cb_diff_routes(cb_pair *pair, cb_error *error);

cb_status cb_diff_plan_sites(cb_pair *pair, cb_error *error);
cb_status cb_diff_sites(cb_pair *pair, cb_error *error);

#endif

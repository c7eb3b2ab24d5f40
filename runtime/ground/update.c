// The parts of the ground that outlive its tiles, and the order in which they hear of a change.
#include "base/status.h"
#include "runtime/ground/grid.h"

typedef cb_status chunk_taker(cb_ground *ground, cb_chunk chunk, cb_error *error);

static cb_status load_if_present(cb_ground *ground, const cb_store *store, cb_chunk_type type,
                                 chunk_taker *take, cb_error *error)
{
    cb_chunk chunk;
    const cb_status status = cb_store_unpack(store, type, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    const cb_status taken = take(ground, chunk, error);
    if (taken != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return taken;
}

cb_status cb_ground_load_city(cb_ground *ground, const cb_store *store, const cb_states *states,
                              const uint8_t *state_values, cb_error *error)
{
    ground->store = store;
    ground->states = states;
    ground->state_values = state_values;
    CB_TRY(load_if_present(ground, store, CB_CHUNK_NAV_LINKS, cb_links_load, error));
    CB_TRY(load_if_present(ground, store, CB_CHUNK_NAV_ATLAS, cb_atlas_load, error));
    CB_TRY(cb_route_graph_load(ground, store, error));
    return load_if_present(ground, store, CB_CHUNK_NAV_PLATFORMS, cb_fleet_load, error);
}

void cb_ground_follow_states(cb_ground *ground)
{
    cb_links_follow_states(ground);
    cb_atlas_follow_states(ground);
    cb_route_graph_follow_states(ground);
    ground->epoch++;
}

cb_status cb_ground_update(cb_ground *ground, cb_error *error)
{
    if (cb_region_list_apply(&ground->settings, &ground->regions)) {
        ground->cost_epoch++;
        ground->epoch++;
    }
    const cb_status cut = cb_cuts_apply(ground) ? CB_OK : CB_FAIL_MEMORY(error);
    const cb_status charted = cb_atlas_update(ground, cut == CB_OK ? error : NULL);
    const cb_status so_far = cut == CB_OK ? charted : cut;
    const cb_status docked = cb_fleet_update(ground, so_far == CB_OK ? error : NULL);
    return so_far == CB_OK ? docked : so_far;
}

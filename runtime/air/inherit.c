#include "runtime/air/inherit.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/edits.h"
#include "runtime/air/path.h"
#include "runtime/air/query.h"

#include <string.h>

static bool have_same_radii(const cb_air_settings *a, const cb_air_settings *b)
{
    bool same = a->radius_count == b->radius_count;
    for (uint32_t i = 0; same && i < a->radius_count; i++) {
        same = a->radii_m[i] == b->radii_m[i];
    }
    return same;
}

cb_status cb_air_inherit(cb_air *air, const cb_air *old, cb_error *error)
{
    if (!air) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the octrees are gone; keep an agent that flies or swims, and build with "
                       "`svo` among --only");
    }
    if (air->voxel_m != old->voxel_m) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the voxel size has changed from %g to %g m; open the world again",
                       old->voxel_m, air->voxel_m);
    }
    // A rebuild is kept as voxels, grown by each radius.
    if (cb_air_has_edits(old) && !have_same_radii(&air->settings, &old->settings)) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the radii of the agents that fly or swim have changed; undo the game's "
                       "rebuilds first");
    }
    air->epoch += old->epoch + 1; // Movers look again when it changes.
    return CB_OK;
}

const cb_air_agent *cb_air_find_heir(const cb_air *air, const char *name)
{
    for (uint32_t i = 0; air && i < air->settings.agent_count; i++) {
        if (strcmp(name, air->settings.agents[i].name) == 0) {
            return &air->settings.agents[i];
        }
    }
    return NULL;
}

static cb_status prepare_query(const void *tenant, cb_new_home home, void **spare, cb_error *error)
{
    const cb_air_query *old = tenant;
    const cb_air_agent *agent = cb_air_find_heir(home.air, old->agent->name);
    if (!agent || agent->flies != old->agent->flies || agent->swims != old->agent->swims) {
        return cb_refuse_agent(old->agent->name, "no longer flies or swims as it did", error);
    }
    cb_air_query *query = cb_allocate(home.air->allocator, 1, sizeof *query);
    if (!query) {
        return CB_FAIL_MEMORY(error);
    }
    *spare = query;
    *query = *old;
    query->air = home.air;
    query->agent = agent;
    query->radius_m = home.air->settings.radii_m[agent->radius];
    query->search = cb_air_search_create(home.air, old->max_nodes);
    if (!query->search) {
        return CB_FAIL_MEMORY(error);
    }
    cb_air_search_inherit(query->search, old->search);
    return CB_OK;
}

static void move_query(void *tenant, cb_new_home home, void *spare)
{
    (void)home;
    cb_air_query *query = tenant, *fresh = spare;
    const cb_air_query old = *query;
    *query = *fresh;
    *fresh = old;
}

static void discard_query(void *spare)
{
    cb_air_query_destroy(spare);
}

const cb_tenant_kind cb_air_query_tenant = {prepare_query, move_query, discard_query};

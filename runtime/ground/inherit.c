#include "runtime/ground/inherit.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/route/journey.h"

#include <string.h>

// What the game has left as it was baked follows the new scene.
static void inherit_regions(cb_ground *ground, const cb_ground *old)
{
    for (uint32_t i = 0; i < old->settings.region_count; i++) {
        const cb_nav_region *baked = &old->settings.regions[i], *wanted = &old->regions.wanted[i];
        const uint32_t index = cb_region_list_find(&ground->settings, baked->name);
        if (index < ground->settings.region_count) {
            cb_nav_region *heir = &ground->regions.wanted[index];
            heir->open = wanted->open == baked->open ? heir->open : wanted->open;
            heir->cost = wanted->cost == baked->cost ? heir->cost : wanted->cost;
            ground->regions.changed = true;
        }
    }
}

static cb_status inherit_cutouts(cb_ground *ground, const cb_cutout_list *old, cb_error *error)
{
    cb_cutout *cutouts = cb_allocate(ground->allocator, old->capacity, sizeof *cutouts);
    if (!cutouts) {
        return CB_FAIL_MEMORY(error);
    }
    size_t count = 0;
    for (uint32_t i = 0; i < old->capacity; i++) {
        if (old->items[i].id) {
            cutouts[count++] = old->items[i];
        }
    }
    const cb_status status = count ? cb_cutouts_restore(ground, cutouts, count, error) : CB_OK;
    ground->cutouts.serial = old->serial;
    cb_release(ground->allocator, cutouts);
    return status;
}

cb_status cb_ground_inherit(cb_ground *ground, const cb_ground *old, cb_error *error)
{
    if (!ground) {
        return CB_FAIL(error, CB_ERR_INPUT, "the navmesh is gone; build with `nav` among --only");
    }
    ground->epoch += old->epoch + 1; // Followers and movers look again when it changes.
    inherit_regions(ground, old);
    CB_TRY(inherit_cutouts(ground, &old->cutouts, error));
    return cb_fleet_inherit(ground, &old->fleet, error);
}

cb_status cb_ground_find_heir(const cb_ground *ground, const char *name, uint32_t *agent,
                              cb_error *error)
{
    return ground && cb_nav_find_agent(&ground->settings, name, agent, NULL) == CB_OK
               ? CB_OK
               : cb_refuse_agent(name, "has no navmesh any more", error);
}

static void inherit_costs(cb_nav_query *query, const cb_nav_query *old)
{
    const cb_nav_settings *settings = &old->ground->settings;
    for (uint32_t i = 0; i < settings->area_count; i++) {
        if (old->costs[i] != cb_nav_bound_cost(settings->areas[i].cost)) {
            (void)cb_nav_set_area_cost(query, settings->areas[i].name, old->costs[i]);
        }
    }
    (void)cb_nav_set_link_cost(query, NULL, old->any_kind_cost);
    const cb_link_table *links = &old->ground->links.table;
    for (uint32_t i = 0; i < links->kind_count; i++) {
        (void)cb_nav_set_link_cost(query, links->kinds[i], old->kind_costs[i]);
    }
}

// A search that is spread over frames starts again.
static void inherit_journey(cb_journey *journey, const cb_journey *old)
{
    if (old->phase != CB_PHASE_IDLE) {
        cb_journey_begin(journey, old->kind, old->asked[0], old->asked[1]);
        memcpy(journey->riders, old->riders, sizeof journey->riders);
    }
}

static cb_status prepare_query(const void *tenant, cb_new_home home, void **spare, cb_error *error)
{
    const cb_nav_query *old = tenant;
    const cb_nav_query_def def = {.struct_size = sizeof def,
                                  .max_nodes = old->marks.capacity,
                                  .agent = old->ground->settings.agents[old->agent].name,
                                  .snap_m = old->snap_m,
                                  .flags = old->follows_ground ? CB_NAV_FOLLOW_GROUND : 0};
    uint32_t agent;
    CB_TRY(cb_ground_find_heir(home.ground, def.agent, &agent, error));
    cb_nav_query *query;
    CB_TRY(cb_ground_query_create(home.ground, &def, &query, error));
    inherit_costs(query, old);
    inherit_journey(query->journey, old->journey);
    query->work = old->work;
    *spare = query;
    return CB_OK;
}

static void move_query(void *tenant, cb_new_home home, void *spare)
{
    (void)home;
    cb_nav_query *query = tenant, *fresh = spare;
    const cb_nav_query old = *query;
    *query = *fresh;
    *fresh = old;
    query->journey->query = query->journey->plan.query = query;
}

static void discard_query(void *spare)
{
    cb_nav_query_destroy(spare);
}

const cb_tenant_kind cb_nav_query_tenant = {prepare_query, move_query, discard_query};

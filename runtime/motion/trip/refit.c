// The trip query of an agent with several media, in a reloaded world. Its two inner queries move by
// themselves.
#include "base/status.h"
#include "runtime/air/inherit.h"
#include "runtime/ground/inherit.h"
#include "runtime/motion/trip/query.h"

// Its transitions are fitted to the agent's size.
static cb_status prepare(const void *tenant, cb_new_home home, void **spare, cb_error *error)
{
    (void)spare;
    const cb_trip_query *query = tenant;
    const char *name = query->air->agent->name;
    const cb_air_agent *flyer = cb_air_find_heir(home.air, name);
    bool same = !flyer || home.air->settings.radii_m[flyer->radius] == query->radius_m;
    if (query->ground) {
        uint32_t agent;
        const char *own = query->ground->ground->settings.agents[query->ground->agent].name;
        CB_TRY(cb_ground_find_heir(home.ground, own, &agent, error));
        const cb_nav_agent *walker = &home.ground->settings.agents[agent];
        same = same && walker->height_m == query->height_m && walker->climb_m == query->climb_m;
    }
    return same ? CB_OK : cb_refuse_agent(name, "has several media and another size", error);
}

const cb_tenant_kind cb_trip_query_tenant = {.prepare = prepare};

// A crowd's move to a reloaded world. Each mover finds its footing again, since the epoch changes.
#include "base/status.h"
#include "runtime/ground/inherit.h"
#include "runtime/motion/ground/mover.h"

static cb_status prepare(const void *tenant, cb_new_home home, void **spare, cb_error *error)
{
    (void)spare;
    const cb_crowd *crowd = tenant;
    for (uint32_t i = 0; i < crowd->def.max_movers; i++) {
        uint32_t agent;
        if (crowd->movers[i].present) {
            CB_TRY(cb_ground_find_heir(home.ground, crowd->movers[i].def.agent, &agent, error));
        }
    }
    return CB_OK;
}

static void move(void *tenant, cb_new_home home, void *spare)
{
    (void)spare;
    cb_crowd *crowd = tenant;
    const cb_nav_settings *settings = &home.ground->settings;
    crowd->ground = home.ground;
    for (uint32_t i = 0; i < crowd->def.max_movers; i++) {
        cb_ground_mover *mover = &crowd->movers[i];
        if (mover->present) {
            (void)cb_nav_find_agent(settings, mover->def.agent, &mover->agent, NULL);
            mover->height_m = settings->agents[mover->agent].height_m;
            mover->has_corner = false;
        }
    }
}

const cb_tenant_kind cb_crowd_tenant = {.prepare = prepare, .move = move};

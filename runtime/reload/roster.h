// The game's objects that point into a world's ground, air or lanes, and must move when those are
// replaced.
#ifndef CB_RUNTIME_RELOAD_ROSTER_H
#define CB_RUNTIME_RELOAD_ROSTER_H

#include "citybake/core.h"

typedef struct cb_roster cb_roster;

// Each is NULL if the new world lacks it.
typedef struct cb_new_home {
    const struct cb_ground *ground;
    const struct cb_air *air;
    const struct cb_lanes *lanes;
} cb_new_home;

typedef struct cb_tenant_kind {
    // Refuses the move, or takes the memory that it needs as *spare. The tenant stays as it is.
    cb_status (*prepare)(const void *tenant, cb_new_home home, void **spare, cb_error *error);

    // Leaves the tenant's old memory in the spare. Optional.
    void (*move)(void *tenant, cb_new_home home, void *spare);

    // Needed only if there are spares.
    void (*discard)(void *spare);
} cb_tenant_kind;

// The allocator must outlive it. NULL if memory ran out.
cb_roster *cb_roster_create(const cb_allocator *allocator);
void cb_roster_destroy(cb_roster *roster);

// Any thread may call these two. They do nothing if the roster is NULL, as it is in a world that
// cannot be reloaded. Adding is false if memory ran out.
bool cb_roster_add(cb_roster *roster, const cb_tenant_kind *kind, void *tenant);
void cb_roster_remove(cb_roster *roster, const void *tenant);

// Moves every tenant, or none. No other thread may use the roster or its tenants meanwhile.
cb_status cb_roster_move(cb_roster *roster, cb_new_home home, cb_error *error);

// For a tenant's refusal.
cb_status cb_refuse_agent(const char *agent, const char *change, cb_error *error);

#endif

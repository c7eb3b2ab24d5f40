// What a reloaded world's ground takes over from the one that it replaces.
#ifndef CB_RUNTIME_GROUND_INHERIT_H
#define CB_RUNTIME_GROUND_INHERIT_H

#include "runtime/ground/ground.h"
#include "runtime/reload/roster.h"

// Copies the regions, cut-outs and platforms that the game wants to a ground that has no tiles yet,
// or is NULL. The old one is not changed.
cb_status cb_ground_inherit(cb_ground *ground, const cb_ground *old, cb_error *error);

// Finds an agent that is in use in the new ground, which may be NULL, or refuses.
cb_status cb_ground_find_heir(const cb_ground *ground, const char *name, uint32_t *agent,
                              cb_error *error);

extern const cb_tenant_kind cb_nav_query_tenant;

#endif

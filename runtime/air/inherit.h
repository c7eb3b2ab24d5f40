// What a reloaded world's air takes over from the one that it replaces.
#ifndef CB_RUNTIME_AIR_INHERIT_H
#define CB_RUNTIME_AIR_INHERIT_H

#include "runtime/air/air.h"
#include "runtime/reload/roster.h"

// Refuses a new air, which may be NULL, that cannot take the old one's place. The rebuilds follow
// later, by cb_air_edits_hand_over.
cb_status cb_air_inherit(cb_air *air, const cb_air *old, cb_error *error);

// The agent of that name in the new air, or NULL.
const cb_air_agent *cb_air_find_heir(const cb_air *air, const char *name);

extern const cb_tenant_kind cb_air_query_tenant;

#endif

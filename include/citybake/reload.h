// Picking up a world that has been built again, while the game runs. It is meant for development:
// open the world with CB_WORLD_RELOADABLE. docs/streaming.md lists what carries over.
#ifndef CITYBAKE_RELOAD_H
#define CITYBAKE_RELOAD_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// cb_world_update, on the world that is in the folder now. If that is a new one, the zones that
// were loaded are loaded again by name, and only those that changed are read. New zones are loaded
// only if the old world was loaded whole.
//
// Meanwhile no query may run, and none may be created or destroyed. A streamer makes this call
// itself. After a refusal, the old world has had its update and goes on.
//   CB_ERR_INPUT    The change cannot be taken live. The message says why.
//   CB_ERR_CORRUPT  The new table, or a zone that had to be read, is damaged.
CB_API cb_status cb_world_reload(cb_world *world, cb_error *error);

// How many new worlds it has picked up. When this changes, so do the numbers of zones, states and
// regions, and all art and other contents that the old zones held are gone.
CB_API uint32_t cb_world_reload_count(const cb_world *world);

#ifdef __cplusplus
}
#endif

#endif

// A reload builds a second edition beside the one that is running, so a failure changes nothing.
#ifndef CB_RUNTIME_RELOAD_RELOAD_H
#define CB_RUNTIME_RELOAD_RELOAD_H

#include "citybake/reload.h"

// Replaces the world's edition by the one in its folder, and leaves the update to the caller. With
// `may_grow`, a world that was loaded whole loads its new zones too.
cb_status cb_world_replace(cb_world *world, bool may_grow, cb_error *error);

#endif

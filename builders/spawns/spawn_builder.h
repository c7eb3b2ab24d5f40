// Places the sites of crimes and vignettes, and checks them in every state. See docs/sites.md.
#ifndef CB_BUILDERS_SPAWNS_SPAWN_BUILDER_H
#define CB_BUILDERS_SPAWNS_SPAWN_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_spawn_builder;

#endif

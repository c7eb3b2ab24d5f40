// The walking network: sidewalks, crossings and open ground, with how many belong on each part.
#ifndef CB_BUILDERS_WALKS_WALK_BUILDER_H
#define CB_BUILDERS_WALKS_WALK_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_walk_builder;

#endif

// The obstruction grids of the scene's swarm areas, from the collision that the same build bakes.
#ifndef CB_BUILDERS_OBSTRUCTIONS_OBSTRUCTION_BUILDER_H
#define CB_BUILDERS_OBSTRUCTIONS_OBSTRUCTION_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_obstruction_builder;

#endif

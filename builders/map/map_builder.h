// The map's row in the table of builders.
#ifndef CB_BUILDERS_MAP_MAP_BUILDER_H
#define CB_BUILDERS_MAP_MAP_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_map_builder;

#endif

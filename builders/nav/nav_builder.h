// The navmesh's row in the table of builders.
#ifndef CB_BUILDERS_NAV_NAV_BUILDER_H
#define CB_BUILDERS_NAV_NAV_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_nav_builder;

#endif

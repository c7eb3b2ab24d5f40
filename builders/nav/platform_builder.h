// The navmeshes of platforms. A layer is one platform for one agent that walks.
#ifndef CB_BUILDERS_NAV_PLATFORM_BUILDER_H
#define CB_BUILDERS_NAV_PLATFORM_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_platform_builder;

#endif

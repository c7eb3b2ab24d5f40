// The `light` product: a grid of ambient light for each tile, and the skies.
#ifndef CB_BUILDERS_LIGHT_LIGHT_BUILDER_H
#define CB_BUILDERS_LIGHT_LIGHT_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_light_builder;

#endif

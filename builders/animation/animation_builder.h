// Bakes the scene's vertex animations. Each is an asset that no zone needs.
#ifndef CB_BUILDERS_ANIMATION_ANIMATION_BUILDER_H
#define CB_BUILDERS_ANIMATION_ANIMATION_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_animation_builder;

#endif

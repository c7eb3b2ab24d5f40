// The octree that flying and swimming agents move through.
#ifndef CB_BUILDERS_SVO_SVO_BUILDER_H
#define CB_BUILDERS_SVO_SVO_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_svo_builder;

#endif

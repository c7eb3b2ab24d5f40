// The lane graph. It reads only the scene's roads and checkpoints, so it has a link step and no
// units.
#ifndef CB_BUILDERS_LANES_LANE_BUILDER_H
#define CB_BUILDERS_LANES_LANE_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_lane_builder;

#endif

// The lane graph: lanes, turns, lights and checkpoints.
#ifndef CB_INSPECT_LAYERS_LANES_H
#define CB_INSPECT_LAYERS_LANES_H

#include "inspect/layers/layer.h"

extern const cb_layer cb_lanes_layer;

#endif

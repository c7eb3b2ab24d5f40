// The baked obstruction grids, as a layer of `render`.
#ifndef CB_INSPECT_LAYERS_OBSTRUCTIONS_H
#define CB_INSPECT_LAYERS_OBSTRUCTIONS_H

#include "inspect/layers/layer.h"

extern const cb_layer cb_obstructions_layer;

#endif

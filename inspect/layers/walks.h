// The corridors of the walking network, at their widths.
#ifndef CB_INSPECT_LAYERS_WALKS_H
#define CB_INSPECT_LAYERS_WALKS_H

#include "inspect/layers/layer.h"

extern const cb_layer cb_walks_layer;

#endif

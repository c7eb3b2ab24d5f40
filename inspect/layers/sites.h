// The sites of crimes and vignettes with their slots, and those that failed their checks.
#ifndef CB_INSPECT_LAYERS_SITES_H
#define CB_INSPECT_LAYERS_SITES_H

#include "inspect/layers/layer.h"

extern const cb_layer cb_sites_layer;

#endif

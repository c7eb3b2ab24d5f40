// Ledges, perches, swing points and wall-run faces.
#ifndef CB_INSPECT_LAYERS_MARKUP_H
#define CB_INSPECT_LAYERS_MARKUP_H

#include "citybake/markup.h"
#include "inspect/layers/layer.h"

extern const cb_layer cb_markup_layer;

cb_color cb_mark_color(cb_mark_kind kind);

#endif

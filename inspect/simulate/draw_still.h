// A moment of a trace, drawn over a view from above.
#ifndef CB_INSPECT_SIMULATE_DRAW_STILL_H
#define CB_INSPECT_SIMULATE_DRAW_STILL_H

#include "inspect/draw/annotate.h"
#include "inspect/simulate/still.h"

#define CB_COLOR_PLAYER ((cb_color){255, 0, 200})

// Dims the map but for the camera's field, and draws the actors that are within the def's heights.
void cb_draw_still(const cb_picture *map, const cb_render_def *def, const cb_view *view);

#endif

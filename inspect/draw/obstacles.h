// Cut-out boxes on a picture of the world.
#ifndef CB_INSPECT_DRAW_OBSTACLES_H
#define CB_INSPECT_DRAW_OBSTACLES_H

#include "inspect/draw/picture.h"
#include "inspect/draw/render.h"

#define CB_COLOR_OBSTACLE ((cb_color){112, 48, 160})

// Draws those within the slice of heights, each in a fainter band as wide as the agent's radius.
void cb_draw_obstacles(const cb_picture *map, const cb_render_def *def, const cb_view *view,
                       double radius_m);

#endif

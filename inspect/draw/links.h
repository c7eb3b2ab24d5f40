// A navmesh's links, as arrows over a painted view.
#ifndef CB_INSPECT_DRAW_LINKS_H
#define CB_INSPECT_DRAW_LINKS_H

#include "inspect/draw/picture.h"
#include "inspect/draw/render.h"

// Returns a bit for each of the first 64 kinds that shows. `unit` is the pen's size, in pixels.
uint64_t cb_draw_links(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                       int unit, const cb_picture *map);

#endif

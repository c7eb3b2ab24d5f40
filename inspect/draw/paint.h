// Turns samples of a world into colours, and lights them.
#ifndef CB_INSPECT_DRAW_PAINT_H
#define CB_INSPECT_DRAW_PAINT_H

#include "inspect/draw/picture.h"
#include "inspect/draw/render.h"
#include "inspect/sources/network.h"

#define CB_COLOR_NOTHING ((cb_color){30, 34, 42})
#define CB_COLOR_CUT_OFF ((cb_color){244, 178, 84})
#define CB_COLOR_OPEN_REGION ((cb_color){255, 255, 255})
#define CB_COLOR_CLOSED_REGION ((cb_color){150, 16, 40})
#define CB_COLOR_OVERHEAD ((cb_color){66, 72, 86})

// What the view turned out to hold, for its legend.
typedef struct cb_painted {
    bool areas[UINT8_MAX + 1]; // Connected navmesh of each area.
    bool cut_off, overhead, open_region, closed_region;
    bool anything;
} cb_painted;

// Fills the view's part of the picture. Navmesh that joins `start`, or if that is NULL the largest
// piece of it, takes its area's colour, and the rest is drawn as cut off.
cb_status cb_paint(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                   const cb_vec3 *start, const cb_picture *picture, cb_painted *painted,
                   cb_error *error);

// The same for one of many pictures that are to lie side by side. They share a network, and tones
// that span the whole world's heights. Threads may paint at once.
cb_status cb_paint_piece(const cb_nav_source *source, const cb_network *network,
                         const cb_view *view, double below_m, const cb_picture *picture,
                         cb_error *error);

#endif

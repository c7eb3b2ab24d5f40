// Baked data that `render --layer` draws over the map. A layer is a row of table.c.
#ifndef CB_INSPECT_LAYERS_LAYER_H
#define CB_INSPECT_LAYERS_LAYER_H

#include "inspect/draw/annotate.h"

enum { CB_MAX_LAYER_KEYS = 5 };

typedef struct cb_canvas {
    cb_world *world; // In the picture's states. A layer loads the zones that it needs.
    const cb_render_def *def;
    const cb_view *view;
    const cb_picture *map;
    int unit; // The pen's size in pixels.
} cb_canvas;

typedef struct cb_layer {
    const char *name;
    cb_status (*draw)(const cb_canvas *canvas, cb_error *error);
    cb_legend_key keys[CB_MAX_LAYER_KEYS];
} cb_layer;

// Ends with NULL. Later ones are drawn over earlier ones.
extern const cb_layer *const cb_layer_table[];

// Whether a point is within the heights to show.
static inline bool cb_canvas_shows(const cb_canvas *canvas, cb_vec3 point)
{
    return point.y >= canvas->def->above_m && point.y <= canvas->def->below_m;
}

#endif

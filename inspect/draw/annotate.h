// What is drawn over and under a painted view: the route, coordinates, a scale bar and a legend.
#ifndef CB_INSPECT_DRAW_ANNOTATE_H
#define CB_INSPECT_DRAW_ANNOTATE_H

#include "inspect/draw/paint.h"

// The pen's size in pixels, which grows with the picture.
int cb_pen_unit(const cb_render_def *def);

cb_spot cb_view_spot(const cb_view *view, cb_vec3 point);

// The rows that the legend needs below the view.
int cb_annotation_height(const cb_render_def *def);

// `picture` holds the view and then those rows.
void cb_annotate(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                 const cb_painted *painted, const cb_picture *picture);

typedef struct cb_legend_key {
    const cb_color *swatch; // May be NULL.
    const char *text;       // NULL leaves the key out.
} cb_legend_key;

// The same for a view that is not of a navmesh.
void cb_annotate_with_keys(const cb_store *store, const cb_render_def *def, const cb_view *view,
                           const cb_legend_key *keys, size_t count, const cb_picture *picture);

#endif

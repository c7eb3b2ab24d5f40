// What is drawn over and under a painted view: the route, coordinates, a scale bar and a legend.
#ifndef CB_INSPECT_ANNOTATE_H
#define CB_INSPECT_ANNOTATE_H

#include "inspect/paint.h"

// The rows that the legend needs below the view.
int cb_annotation_height(const cb_render_def *def);

// `picture` holds the view and then those rows.
void cb_annotate(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                 const cb_painted *painted, const cb_picture *picture);

#endif

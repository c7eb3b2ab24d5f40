// A picture of a diff from above: the new world in grey, and its changes in colour.
#ifndef CB_INSPECT_DIFF_DRAW_H
#define CB_INSPECT_DIFF_DRAW_H

#include "inspect/diff/diff.h"

// Writes a PNG with `size` pixels along the view's longer side. The view holds all the changes of
// ground, routes and sites, or if there are none, the whole world.
cb_status cb_diff_draw(const cb_diff *diff, const char *new_path, const cb_diff_options *options,
                       int size, const char *path, cb_error *error);

#endif

// How like its source a simplified building looks. The simplifier's own error is a mean over
// planes, which overlooks a piece that vanishes.
#ifndef CB_BUILDERS_IMPOSTORS_LIKENESS_H
#define CB_BUILDERS_IMPOSTORS_LIKENESS_H

#include "builders/impostors/voxels.h"

enum { CB_LIKENESS_VIEWS = 7, CB_LIKENESS_PIXELS = 48 };

typedef struct cb_depth_view {
    cb_transform lens; // To a pixel's column and row, and a depth in metres.
    float depths[CB_LIKENESS_PIXELS * CB_LIKENESS_PIXELS];
} cb_depth_view;

typedef struct cb_likeness {
    cb_depth_view views[CB_LIKENESS_VIEWS];
    float tolerance_m;
} cb_likeness;

// The source's back faces count, unless it has open sides that something else will hide.
void cb_likeness_begin(cb_likeness *likeness, const cb_loose_triangles *source, bool is_open);

// From 0 to 1. Only front faces count, as in a game. A pixel that only one of the two covers is a
// whole error, and one where their depths differ is part of one, because the paint will slide
// there.
double cb_likeness_of(const cb_likeness *likeness, const cb_vec3 *vertices, const uint32_t *indices,
                      size_t index_count);

#endif

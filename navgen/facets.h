// A Delaunay triangulation of a convex polygon, seen from above, that takes in points one by one.
#ifndef CB_NAVGEN_FACETS_H
#define CB_NAVGEN_FACETS_H

#include "base/maths.h"

enum { CB_MOST_FACETS = UINT8_MAX }; // And as many points.

typedef struct cb_detail_facet {
    uint8_t corners[3]; // Counter-clockwise.
    bool is_new;        // Set whenever the corners change, for the caller to clear.
} cb_detail_facet;

typedef struct cb_facets {
    uint32_t count, point_count, rim_count;
    cb_vec3 points[CB_MOST_FACETS]; // In cells. The rim's come first.
    cb_detail_facet items[CB_MOST_FACETS];
    uint8_t owners[CB_MOST_FACETS][CB_MOST_FACETS]; // The last facet with an edge from and to.
} cb_facets;

// Set the points and their count first. They run counter-clockwise round the rim, and may be in
// line.
void cb_facets_begin(cb_facets *facets);

// The point lies in that facet or on its edge, and not on the rim. It makes two facets more.
void cb_facets_insert(cb_facets *facets, uint32_t facet, cb_vec3 point);

static inline bool cb_facets_is_rim(const cb_facets *facets, uint32_t from, uint32_t to)
{
    return from < facets->rim_count && to == (from + 1 < facets->rim_count ? from + 1 : 0);
}

#endif

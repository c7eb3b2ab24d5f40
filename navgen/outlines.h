// Each region's outline: traced along the cells' edges, then simplified.
//
// A simplified outline never crosses or touches itself, and two regions agree on every corner of
// the border between them, so cutting them into polygons loses no ground and no connection.
#ifndef CB_NAVGEN_OUTLINES_H
#define CB_NAVGEN_OUTLINES_H

#include "navgen/regions.h"
#include "runtime/ground/nav_format.h"

// What lies across an edge, if not a region. Each side of the tile is CB_ACROSS_SEAM + direction.
#define CB_ACROSS_WALL UINT32_MAX
#define CB_ACROSS_SEAM (UINT32_MAX - 4)

typedef struct cb_outline_corner {
    cb_nav_vertex at;
    uint32_t across; // The edge from here to the next corner.
} cb_outline_corner;

typedef CB_ARRAY(cb_outline_corner) cb_corners;

// Counter-clockwise from above.
typedef struct cb_outline {
    size_t first_traced, first_simple;
    uint32_t traced_count; // Zero if no region has this number.
    uint32_t simple_count;
    uint8_t care; // How many times it has had to be simplified again, more closely.
    bool is_stale;
} cb_outline;

typedef struct cb_outlines {
    size_t count;
    cb_outline *of_region;
    cb_corners traced, simple;
} cb_outlines;

// Both return false if memory ran out. The caller frees the outlines either way.
// Tracing dissolves any region that touches or passes over itself.
bool cb_outlines_trace(cb_regions *regions, cb_outlines *outlines);
bool cb_outlines_simplify(cb_outlines *outlines);
void cb_outlines_free(cb_outlines *outlines);

#endif

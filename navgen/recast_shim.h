// Recast, for C. It is given one region at a time, without heights, which keeps it far inside its
// limits.
#ifndef CB_NAVGEN_RECAST_SHIM_H
#define CB_NAVGEN_RECAST_SHIM_H

#include "citybake/core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { CB_RECAST_CORNERS = 6, CB_RECAST_UNUSED = 0xFFFF };

// Indices of an outline's corners, then CB_RECAST_UNUSED.
typedef struct cb_recast_polygon {
    uint16_t corners[CB_RECAST_CORNERS];
} cb_recast_polygon;

typedef struct cb_recast_point {
    uint16_t x, y, z;
} cb_recast_point;

// Cuts a simple outline into convex polygons of up to `most_corners`, which is 3 to
// CB_RECAST_CORNERS. There are at most count - 2. Returns CB_ERR_MEMORY, or CB_ERR_INPUT if Recast
// could not cover the outline.
cb_status cb_recast_polygons(const cb_recast_point *outline, uint32_t count, int most_corners,
                             cb_recast_polygon *polygons, uint32_t *polygon_count);

#ifdef __cplusplus
}
#endif

#endif

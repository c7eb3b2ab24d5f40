// The room that a tile has for probes: narrow columns of what is solid or near a surface. The
// navmesh's voxelizer makes them, so the two products agree about what is inside.
#ifndef CB_BUILDERS_LIGHT_TRACE_SPACE_H
#define CB_BUILDERS_LIGHT_TRACE_SPACE_H

#include "builders/light/input.h"
#include "builders/rays/rays.h"
#include "runtime/scenery/light/nodes.h"
#include "svo/voxelize.h"

// Spans are measured in this fraction of the spacing.
enum { CB_SPACE_LEVELS = 32 };

typedef struct cb_light_space {
    double spacing_m;
    cb_light_node first, end; // The tile's nodes. Y is not used.
    int32_t split;            // Columns to a spacing. Each node is in the middle of one.
    cb_vec3 corner;           // Of the columns, in the input's coordinates.
    cb_columns columns;       // Solids, and all that a surface passes through.
    cb_columns insides;       // Solids alone, at the columns' middles.
    bool is_floored;          // Every column of the tile has something in it.
} cb_light_space;

typedef struct cb_span_run {
    const cb_span *begin, *end;
} cb_span_run;

// False if memory ran out. Either way it ends with cb_light_space_free.
bool cb_light_space_make(const cb_light_input *input, cb_light_space *space);
void cb_light_space_free(cb_light_space *space);

// The spans of the column that is (dx, dz) columns from a node's, at most split + 1 either way.
cb_span_run cb_light_space_column(const cb_light_space *space, cb_light_node node, int32_t dx,
                                  int32_t dz);

// Whether a probe may stand at a point, in the input's coordinates. False beyond the columns.
bool cb_light_space_is_free(const cb_light_space *space, const cb_rays *rays, cb_vec3 at);

// The nearest place for the node's probe, if there is one within half a spacing along each axis.
// Upward it may go three quarters, which lifts a node from under a street to the height of feet.
bool cb_light_space_find_room(const cb_light_space *space, cb_light_node node, cb_vec3 *at);

#endif

// A welded mesh, and its chain of levels of detail. The levels share one array of vertices.
#ifndef CB_BUILDERS_ART_LEVELS_H
#define CB_BUILDERS_ART_LEVELS_H

#include "base/memory.h"
#include "runtime/scenery/mesh_format.h"

// Sorted and compared as bytes, so it has no padding.
typedef struct cb_welded_vertex {
    cb_art_vertex vertex;
    uint32_t part;
} cb_welded_vertex;

typedef struct cb_welded_mesh {
    cb_art_mesh_head head;
    cb_welded_vertex *vertices;
    CB_ARRAY(uint32_t) indices; // Level by level.
    uint32_t level_ends[CB_ART_MAX_LEVELS];
} cb_welded_mesh;

// Adds levels to a mesh that has one. False if memory ran out.
bool cb_levels_add(cb_welded_mesh *mesh, bool keeps_border);

#endif

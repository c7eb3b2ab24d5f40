// Makes one set's walls few, and quick to search.
#ifndef CB_BUILDERS_LIGHT_WALL_ORDER_H
#define CB_BUILDERS_LIGHT_WALL_ORDER_H

#include "runtime/scenery/light/walls.h"

typedef struct cb_wall_draft {
    cb_wall_set_header header;
    cb_wall *walls;
    cb_wall_point *points;
} cb_wall_draft;

// Joins triangles in pairs where they make flat, convex walls, and orders the walls for the
// reader's tree. False if memory ran out.
bool cb_wall_draft_arrange(cb_wall_draft *draft);

#endif

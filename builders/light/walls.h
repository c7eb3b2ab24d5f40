// The walls that a tile's chunk stores, so that lookups can tell which probes a point sees.
#ifndef CB_BUILDERS_LIGHT_WALLS_H
#define CB_BUILDERS_LIGHT_WALLS_H

#include "base/memory.h"
#include "builders/light/input.h"
#include "runtime/scenery/light/walls.h"

// Walls reach this far beyond their tile: a node reaches one spacing, and the edge of a shadow a
// little more.
#define CB_WALL_MARGIN_SPACINGS 1.25

typedef struct cb_light_walls {
    int32_t tile_x, tile_z;
    double tile_size_m;
    cb_writer sets; // As the chunk has them.
    cb_walls *tree; // Over those bytes.
} cb_light_walls;

// From the near faces that the tile's nodes can reach, without loose clutter, and simplified.
// The caller frees the walls, even after a failure.
cb_status cb_light_walls_make(const cb_light_input *input, cb_light_walls *walls, cb_error *error);
void cb_light_walls_free(cb_light_walls *walls);

#endif

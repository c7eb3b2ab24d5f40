// Packs a tile's triangles into the sets of walls that its chunk stores.
#ifndef CB_BUILDERS_LIGHT_WALL_SETS_H
#define CB_BUILDERS_LIGHT_WALL_SETS_H

#include "base/bytes.h"
#include "builders/light/wall_mesh.h"

// Keeps what lies within `margin_m` of the tile. False if memory ran out.
bool cb_wall_sets_write(const cb_wall_mesh *mesh, double tile_size_m, double margin_m,
                        cb_writer *writer);

#endif

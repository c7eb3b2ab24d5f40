// Making welded walls fewer, piece by piece.
#ifndef CB_BUILDERS_LIGHT_WALL_PIECES_H
#define CB_BUILDERS_LIGHT_WALL_PIECES_H

#include "builders/light/wall_mesh.h"

// Drops the thin pieces that close nothing off, and simplifies the rest. The points must be sorted
// by x, and stay as they are. False if memory ran out.
bool cb_wall_mesh_reduce(cb_wall_mesh *walls);

#endif

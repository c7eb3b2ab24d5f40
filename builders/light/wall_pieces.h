// Making welded walls fewer, piece by piece.
#ifndef CB_BUILDERS_LIGHT_WALL_PIECES_H
#define CB_BUILDERS_LIGHT_WALL_PIECES_H

#include "builders/light/walls.h"

// Drops the thin pieces that close nothing off, and simplifies the rest. The points must be sorted
// by x, and stay as they are. False if memory ran out.
bool cb_light_walls_reduce(cb_light_walls *walls);

#endif

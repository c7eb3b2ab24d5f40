// Where the ground of a city mesh lies, in and around one tile.
#ifndef CB_BUILDERS_IMPOSTORS_TERRAIN_H
#define CB_BUILDERS_IMPOSTORS_TERRAIN_H

#include "builders/impostors/buildings.h"

enum { CB_TERRAIN_CELLS = 32 };

typedef struct cb_tile_terrain {
    double x, z, cell_m;
    double levels[CB_TERRAIN_CELLS][CB_TERRAIN_CELLS]; // By z, then x.
} cb_tile_terrain;

// Only X and Z of `area` count, and it is square.
void cb_terrain_find(cb_tile_terrain *terrain, cb_box area, const cb_building_face *faces,
                     size_t count);

// Whether the face keeps close to the ground, as streets, kerbs and quays do.
bool cb_terrain_holds(const cb_tile_terrain *terrain, const cb_building_face *face);

bool cb_face_is_steep(const cb_building_face *face);

#endif

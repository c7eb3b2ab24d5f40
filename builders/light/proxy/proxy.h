// What a tile's light sees beyond its near faces: the sketches of the tiles around it.
#ifndef CB_BUILDERS_LIGHT_PROXY_PROXY_H
#define CB_BUILDERS_LIGHT_PROXY_PROXY_H

#include "builders/light/faces.h"

// Sketches each tile's buildings and ground, and the backdrop. It never sees a prop.
extern const cb_survey cb_proxy_survey;

// Appends the faces of the sketches among a unit's markers, less all that is within `reach_m` of
// its tile. Their order is fixed. False if memory ran out.
bool cb_proxy_gather(const cb_unit *unit, double tile_size_m, double reach_m,
                     cb_light_faces *faces);

#endif

// Surveyed terraces often have no party walls, so a whole street is one surface. It is cut across.
#ifndef CB_BUILDERS_IMPOSTORS_SECTIONS_H
#define CB_BUILDERS_IMPOSTORS_SECTIONS_H

#include "builders/impostors/buildings.h"

// Moves the faces on one side of a cut to the front, and returns how many they are. Returns zero if
// the faces pass for one building.
size_t cb_sections_cut(cb_building_face *faces, size_t count);

#endif

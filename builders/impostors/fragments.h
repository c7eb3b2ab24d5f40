// A city mesh cut into fragments, none of which holds both a building and the ground that it is
// welded to, or two buildings that each have their own party wall.
#ifndef CB_BUILDERS_IMPOSTORS_FRAGMENTS_H
#define CB_BUILDERS_IMPOSTORS_FRAGMENTS_H

#include "builders/impostors/buildings.h"

// Joins, in the sets of base/sets.h, the faces that belong together. It looks only at faces that
// share an edge, so every tile that sees an edge decides the same. False if memory ran out.
bool cb_fragments_join(const cb_building_face *faces, size_t count, uint32_t *parents);

#endif

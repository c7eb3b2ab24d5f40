// Which of a tile's instances and fragments make one building.
#ifndef CB_BUILDERS_IMPOSTORS_GROUPS_H
#define CB_BUILDERS_IMPOSTORS_GROUPS_H

#include "builders/impostors/buildings.h"

// Joins them in the sets of base/sets.h. Each has at least one face. False if memory ran out.
bool cb_groups_join(const cb_building *pieces, size_t count, uint32_t *parents);

#endif

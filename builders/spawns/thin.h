// Chooses among a rule's candidates, over the whole city, so that no two are nearer than its
// spacing.
//
// In each round, a candidate that outranks all that are left within the spacing is chosen, and puts
// those out (Luby, 1986). The rounds are few, so an edit's effect dies out within a few spacings,
// where choosing greedily could carry it across the city.
#ifndef CB_BUILDERS_SPAWNS_THIN_H
#define CB_BUILDERS_SPAWNS_THIN_H

#include "builders/spawns/judge.h"

// Moves the chosen to the front, in the order of their cells, and leaves their number in `count`.
// False if memory ran out.
bool cb_candidates_thin(cb_site_finding *candidates, size_t *count, double spacing_m);

#endif

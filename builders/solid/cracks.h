// Removing the parts of a rim that are no hole at all.
#ifndef CB_BUILDERS_SOLID_CRACKS_H
#define CB_BUILDERS_SOLID_CRACKS_H

#include "builders/solid/patches.h"

// Drops pairs of sides that run opposite ways along one edge. The rim must be sorted.
void cb_rim_cancel(cb_rim *rim);

// Splits edges at the rim's vertices that lie on them (T-junctions), then cancels again. False if
// memory ran out.
bool cb_rim_close_cracks(cb_rim *rim, const cb_vec3 *vertices);

#endif

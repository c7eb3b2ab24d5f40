// What a rule can ask of the place around a point of the navmesh, in the present case.
#ifndef CB_BUILDERS_SPAWNS_SURROUNDINGS_H
#define CB_BUILDERS_SPAWNS_SURROUNDINGS_H

#include "builders/spawns/stand.h"

// Whether it lies in a passage whose width is within the range, give or take `slack_m`.
bool cb_has_width(cb_surveyor *surveyor, cb_vec3 at, const double width_m[2], double slack_m);

// Whether a walk leads from it to ground that is so far away along X or Z.
bool cb_has_way_out(cb_surveyor *surveyor, cb_vec3 at, double distance_m);

#endif

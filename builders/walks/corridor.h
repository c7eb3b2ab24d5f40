// How wide a straight corridor may be.
#ifndef CB_BUILDERS_WALKS_CORRIDOR_H
#define CB_BUILDERS_WALKS_CORRIDOR_H

#include "builders/walks/field.h"

#define CB_CORRIDOR_MAX_HALF_WIDTH_M 2.5

// Lists the walls that a corridor within a box could meet. False if memory ran out.
bool cb_corridor_find_walls(const cb_field *field, cb_box box, cb_field_walls *walls);

// Its half width, which keeps it off those walls, on usable ground, and near that ground's height.
// Negative if not even its centre line does.
double cb_corridor_measure(const cb_field *field, const cb_field_walls *walls, cb_vec3 from,
                           cb_vec3 to);

#endif

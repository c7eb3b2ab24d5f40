// Windows and sills use up a small budget, and leave a front crumpled. The paint shows them anyway.
#ifndef CB_BUILDERS_IMPOSTORS_FLATTEN_H
#define CB_BUILDERS_IMPOSTORS_FLATTEN_H

#include "base/maths.h"

// Moves the points that lie near a large wall into its plane, if it faces along X or Z. They are
// spread evenly over a building's surface, and lie within the box.
void cb_flatten(cb_vec3 *points, const cb_vec3 *normals, size_t count, cb_box box);

#endif

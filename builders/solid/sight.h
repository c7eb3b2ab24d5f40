// What a hole looks out on.
#ifndef CB_BUILDERS_SOLID_SIGHT_H
#define CB_BUILDERS_SOLID_SIGHT_H

#include "builders/mesh/mesh.h"

// Whether a line from `from` meets the inside of something, or any face within `near_units`, before
// all else. `direction` has unit length. It tries each of the mesh's first `count` triangles.
bool cb_sight_is_walled(const cb_mesh *mesh, size_t count, cb_vec3 from, cb_vec3 direction,
                        double near_units);

#endif

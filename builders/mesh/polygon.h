// Cutting a face into triangles, whether it is concave, bent, or has holes joined by a slit.
#ifndef CB_BUILDERS_MESH_POLYGON_H
#define CB_BUILDERS_MESH_POLYGON_H

#include "citybake/core.h"

// The face's `count` corners, three or more, are indices into `positions`. Writes count - 2
// triangles, wound as the face is, as places in `corners`. Each edge of the face is an edge of one
// triangle, so a closed mesh stays closed; for that, some triangles may have no area.
//   CB_ERR_INPUT  The face would take too long, by a bound in proportion to its corners.
cb_status cb_polygon_triangulate(const cb_vec3 *positions, const uint32_t *corners, uint32_t count,
                                 uint32_t *triangles, cb_error *error);

#endif

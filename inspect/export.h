// The navmesh as a mesh file, with its detail heights, a material for each area, and its links as
// lines.
#ifndef CB_INSPECT_EXPORT_H
#define CB_INSPECT_EXPORT_H

#include "inspect/nav_source.h"

// Each replaces the file in one step, and says how many triangles it holds.

// The materials go beside it, in a file that ends in .mtl in place of .obj.
cb_status cb_export_nav_obj(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error);

// A node for each tile. Vertices are measured from their node, so floats keep their precision.
cb_status cb_export_nav_glb(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error);

// An area's colour as materials want it: linear, from 0 to 1.
cb_vec3 cb_export_area_color(uint32_t area);

#endif

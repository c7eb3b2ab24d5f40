// Mesh files: of the navmesh, with its detail heights, a material for each area and its links as
// lines, or of any named shapes.
#ifndef CB_INSPECT_EXPORT_EXPORT_H
#define CB_INSPECT_EXPORT_EXPORT_H

#include "inspect/draw/color.h"
#include "inspect/sources/nav_source.h"

// Each replaces the file in one step, and says how many triangles it holds.

// The materials go beside it, in a file that ends in .mtl in place of .obj.
cb_status cb_export_nav_obj(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error);

// A node for each tile. Vertices are measured from their node, so floats keep their precision.
cb_status cb_export_nav_glb(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error);

typedef struct cb_shape {
    const char *name;
    cb_color color;
    bool lines; // Indices come in twos, and not in threes.
    CB_ARRAY(cb_vec3) points;
    CB_ARRAY(uint32_t) indices;
} cb_shape;

// An object and a material of the same name for each shape that is not empty.
cb_status cb_export_shapes_obj(const cb_shape *shapes, size_t count, const char *path,
                               cb_error *error);
cb_status cb_export_shapes_glb(const cb_shape *shapes, size_t count, const char *path,
                               cb_error *error);

// A colour as materials want it: linear, from 0 to 1.
cb_vec3 cb_export_color(cb_color color);

#endif

// Loose triangles on a grid, and the mesh that is baked from them.
#ifndef CB_BUILDERS_ART_SOUP_H
#define CB_BUILDERS_ART_SOUP_H

#include "base/bytes.h"
#include "builders/mesh/mesh.h"

typedef struct cb_soup_corner {
    cb_vec3 at;     // In steps of the grid, from 0 to 65,535. It is rounded when baked.
    cb_vec3 normal; // Of any length but zero.
    double uv[2];
} cb_soup_corner;

typedef struct cb_soup_triangle {
    cb_soup_corner corners[3];
    uint32_t part;
} cb_soup_triangle;

typedef struct cb_soup {
    CB_ARRAY(cb_soup_triangle) triangles;
    uint32_t part_count;
    cb_vec3 offset, step; // Of the grid, in the mesh's space.
    bool keeps_border;    // Its open edges meet other meshes, so no level may move them.
} cb_soup;

// One of the mesh's triangles under a transform, with its front face still counter-clockwise. It is
// flat where the file gave no normals. False if it has no area.
bool cb_soup_triangle_of(const cb_mesh *mesh, uint32_t triangle, const cb_transform *transform,
                         cb_soup_triangle *result);

// Writes an art mesh. The bytes do not depend on the order of the triangles.
cb_status cb_soup_bake(const cb_soup *soup, cb_writer *content, cb_error *error);

// The same for a whole mesh, about the centre of its bounds, with a part for each material.
cb_status cb_art_bake_mesh(const cb_mesh *mesh, cb_writer *content, cb_error *error);

static inline cb_vec3 cb_art_mesh_centre(const cb_mesh *mesh)
{
    return cb_lerp(mesh->bounds.min, mesh->bounds.max, 0.5);
}

#endif

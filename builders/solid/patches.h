// A mesh cut into patches: the largest surfaces whose triangles meet two to an edge, facing the
// same way. Pieces are made of whole patches.
#ifndef CB_BUILDERS_SOLID_PATCHES_H
#define CB_BUILDERS_SOLID_PATCHES_H

#include "builders/solid/solid.h"

// Sums over a surface, which add when surfaces join.
typedef struct cb_surface_sums {
    cb_vec3 normal; // Of each triangle, times its area. Zero for a closed surface.
    double area;
    double volume; // Of the cones from the mesh's zero to each triangle.
    cb_box bounds;
} cb_surface_sums;

// One triangle's side of an edge at which its patch ends.
typedef struct cb_patch_edge {
    uint32_t from, to; // Of all the vertices at one place, the first stands for the rest.
    uint32_t triangle;
} cb_patch_edge;

typedef CB_ARRAY(cb_patch_edge) cb_rim;

typedef struct cb_patches {
    uint32_t count;
    uint32_t *of_triangle;
    cb_surface_sums *surfaces;
    cb_rim rim; // The sides of one edge stand together.
} cb_patches;

// False if memory ran out. The caller frees the patches either way.
bool cb_patches_find(const cb_mesh *mesh, cb_patches *patches);
void cb_patches_free(cb_patches *patches);

static inline cb_surface_sums cb_triangle_surface(cb_vec3 a, cb_vec3 b, cb_vec3 c)
{
    const cb_vec3 normal = cb_scale(cb_triangle_normal(a, b, c), 0.5);
    return (cb_surface_sums){normal, cb_length(normal), cb_dot(a, normal) / 3,
                             cb_box_include(cb_box_include((cb_box){a, a}, b), c)};
}

static inline void cb_surface_add(cb_surface_sums *sum, const cb_surface_sums *part)
{
    sum->normal = cb_add(sum->normal, part->normal);
    sum->area += part->area;
    sum->volume += part->volume;
    sum->bounds = cb_box_union(sum->bounds, part->bounds);
}

// Equal for the sides of one edge.
static inline uint64_t cb_rim_key(cb_patch_edge edge)
{
    return (uint64_t)CB_MIN(edge.from, edge.to) << 32 | CB_MAX(edge.from, edge.to);
}

// Sorts the sides of each edge together.
void cb_rim_sort(cb_patch_edge *edges, size_t count);

// Where the sides of the edge at `first` end.
size_t cb_rim_edge_end(const cb_patch_edge *edges, size_t count, size_t first);

#endif

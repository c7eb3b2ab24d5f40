// Loose triangles, and the collision mesh that is made of them.
#ifndef CB_BUILDERS_COLLISION_SOUP_H
#define CB_BUILDERS_COLLISION_SOUP_H

#include "builders/pipeline/builder.h"

typedef struct cb_tagged_triangle {
    float corners[3][3];
    uint32_t zero; // Triangles are compared as bytes, so they leave no padding.
    uint64_t material;
} cb_tagged_triangle;

typedef CB_ARRAY(cb_tagged_triangle) cb_soup;

// Stores the corners as measured from `origin`. False if memory ran out.
bool cb_soup_add(cb_soup *soup, const cb_vec3 corners[3], cb_vec3 origin, uint64_t material);

cb_box cb_soup_triangle_bounds(const cb_tagged_triangle *triangle);

// Appends the mesh of at least one triangle, whose tree covers only what lies within `clip`.
cb_status cb_soup_write(const cb_soup *soup, cb_box clip, cb_built_chunk *chunk, cb_error *error);

// Sorts, drops the repeats, and returns how many are left.
size_t cb_materials_settle(uint64_t *materials, size_t count);

// The material must be among the settled ones.
uint32_t cb_materials_index(const uint64_t *materials, size_t count, uint64_t material);

// The part of a box within another, flattened onto that one's side if there is none.
cb_box cb_box_clip(cb_box box, cb_box clip);

#endif

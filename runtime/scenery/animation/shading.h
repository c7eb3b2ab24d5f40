// Normals and tangents from positions alone, so that a stream need not hold them.
#ifndef CB_RUNTIME_SCENERY_ANIMATION_SHADING_H
#define CB_RUNTIME_SCENERY_ANIMATION_SHADING_H

#include "runtime/scenery/animation/head.h"

// Twice a triangle's area in the texture. It is negative where the texture is not mirrored, since
// glTF's V runs downwards.
static inline float cb_uv_area(const cb_animation_head *head, const uint32_t corners[3])
{
    const float *a = head->vertices[corners[0]].uv, *b = head->vertices[corners[1]].uv,
                *c = head->vertices[corners[2]].uv;
    return (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
}

// Each is the mean, by area, of the triangles around a vertex and its twins.
void cb_recompute_normals(const cb_animation_head *head, const float *positions, float *normals);
void cb_recompute_tangents(const cb_animation_head *head, const float *positions,
                           const float *normals, float *tangents);

#endif

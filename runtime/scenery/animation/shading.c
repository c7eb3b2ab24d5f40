#include "runtime/scenery/animation/shading.h"

#include "base/rotation.h"

#include <string.h>

static cb_vec3 point_at(const float *points, uint32_t index)
{
    return cb_vec3_of_floats(points + 3 * (size_t)index);
}

static void add_to(float *sum, cb_vec3 v)
{
    sum[0] += (float)v.x;
    sum[1] += (float)v.y;
    sum[2] += (float)v.z;
}

// Twins follow their first, which is thus finished before they copy it.
void cb_recompute_normals(const cb_animation_head *head, const float *positions, float *normals)
{
    memset(normals, 0, 3 * sizeof *normals * head->vertex_count);
    for (size_t i = 0; i < head->triangle_count; i++) {
        const uint32_t *corners = head->indices + 3 * i;
        const cb_vec3 normal =
            cb_triangle_normal(point_at(positions, corners[0]), point_at(positions, corners[1]),
                               point_at(positions, corners[2]));
        for (int k = 0; k < 3; k++) {
            add_to(normals + 3 * (size_t)head->vertices[corners[k]].normal_twin, normal);
        }
    }
    for (uint32_t i = 0; i < head->vertex_count; i++) {
        const uint32_t twin = head->vertices[i].normal_twin;
        const cb_vec3 sum = point_at(normals, twin);
        cb_vec3_to_floats(twin == i ? cb_unit_or(sum, (cb_vec3){0, 1, 0}) : sum,
                          normals + 3 * (size_t)i);
    }
}

// A triangle counts only where its texture is mirrored as the vertex's is, or the two sides of a
// mirrored face would cancel along the middle.
static void add_tangent(const cb_animation_head *head, const float *positions,
                        const uint32_t corners[3], float *tangents)
{
    const float area = cb_uv_area(head, corners);
    const int32_t handedness = (area < 0) - (area > 0);
    const double v = head->vertices[corners[0]].uv[1];
    const cb_vec3 origin = point_at(positions, corners[0]);
    const cb_vec3 along_u = cb_sub(cb_scale(cb_sub(point_at(positions, corners[1]), origin),
                                            head->vertices[corners[2]].uv[1] - v),
                                   cb_scale(cb_sub(point_at(positions, corners[2]), origin),
                                            head->vertices[corners[1]].uv[1] - v));
    for (int k = 0; k < 3; k++) {
        const cb_rest_vertex *vertex = &head->vertices[corners[k]];
        if (vertex->handedness == handedness) {
            add_to(tangents + 4 * (size_t)vertex->tangent_twin, cb_scale(along_u, -handedness));
        }
    }
}

void cb_recompute_tangents(const cb_animation_head *head, const float *positions,
                           const float *normals, float *tangents)
{
    memset(tangents, 0, 4 * sizeof *tangents * head->vertex_count);
    for (size_t i = 0; i < head->triangle_count; i++) {
        add_tangent(head, positions, head->indices + 3 * i, tangents);
    }
    for (uint32_t i = 0; i < head->vertex_count; i++) {
        const cb_rest_vertex *vertex = &head->vertices[i];
        cb_vec3 tangent = cb_vec3_of_floats(tangents + 4 * (size_t)vertex->tangent_twin);
        if (vertex->tangent_twin == i) {
            const cb_vec3 normal = point_at(normals, i);
            tangent = cb_unit_or(cb_sub(tangent, cb_scale(normal, cb_dot(tangent, normal))),
                                 cb_any_perpendicular(normal));
        }
        cb_vec3_to_floats(tangent, tangents + 4 * (size_t)i);
        tangents[4 * (size_t)i + 3] = (float)vertex->handedness;
    }
}

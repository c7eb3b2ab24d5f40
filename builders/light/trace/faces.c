#include "builders/light/trace/faces.h"

#include "base/memory.h"
#include "base/status.h"
#include "builders/light/swatches.h"

#include <string.h>

void cb_light_glow_around(const cb_light_face *face, float u, float v, float blur_m, float color[3])
{
    float low[2], high[2];
    for (int k = 0; k < 2; k++) {
        const float a = face->uvs[0][k], b = face->uvs[1][k], c = face->uvs[2][k];
        const float at = a + u * (b - a) + v * (c - a), reach = blur_m * face->uv_per_m[k];
        const float least = CB_MIN(CB_MIN(a, b), c), most = CB_MAX(CB_MAX(a, b), c);
        low[k] = CB_MAX(at - reach, least);
        high[k] = CB_MIN(at + reach, most);
    }
    cb_swatch_blur(face->glow_map, low, high, color);
    for (int k = 0; k < 3; k++) {
        color[k] *= face->glow[k];
    }
}

void cb_light_face_weights(const cb_light_face *face, cb_vec3 at, double *u, double *v)
{
    const cb_vec3 start = cb_light_corner(face, 0);
    const cb_vec3 first = cb_sub(cb_light_corner(face, 1), start);
    const cb_vec3 second = cb_sub(cb_light_corner(face, 2), start);
    const cb_vec3 normal = cb_cross(first, second), swept = cb_cross(normal, cb_sub(at, start));
    const double squared = cb_dot(normal, normal), scale = squared > 0 ? 1 / squared : 0;
    const double along_first = cb_dot(swept, second) * scale;
    const double along_second = -cb_dot(swept, first) * scale;
    *u = CB_CLAMP(along_first, 0, 1);
    *v = CB_CLAMP(along_second, 0, 1 - *u);
}

static cb_light_plane plane_of(const cb_light_face *face, size_t index)
{
    const cb_vec3 across = cb_light_face_normal(face);
    const double length = cb_length(across);
    const cb_vec3 normal = cb_scale(across, length > 0 ? 1 / length : 0);
    return (cb_light_plane){normal,
                            cb_dot(normal, cb_light_corner(face, 0)),
                            {face->albedo[0], face->albedo[1], face->albedo[2]},
                            (uint32_t)index,
                            cb_light_glows(face),
                            face->is_water};
}

cb_status cb_light_rays_make(const cb_light_input *input, cb_rays **rays, cb_light_plane **planes,
                             cb_error *error)
{
    CB_TRY(cb_rays_create(rays, error));
    cb_light_plane *next = cb_allocate_raw(NULL, cb_light_face_count(input), sizeof *next);
    *planes = next;
    bool fits = next;
    for (size_t i = 0; fits && i < cb_light_face_count(input); i++) {
        const cb_light_face *face = cb_light_face_at(input, i);
        cb_rays_face added = {.tag = (uint32_t)i};
        memcpy(added.corners, face->corners, sizeof added.corners);
        if (!face->is_lid) {
            *next++ = plane_of(face, i);
            fits = cb_rays_add(*rays, &added);
        }
    }
    return fits ? cb_rays_finish(*rays, error) : CB_FAIL_MEMORY(error);
}

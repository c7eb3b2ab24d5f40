// A tile's near and far faces as one list, and as a set for rays to hit.
#ifndef CB_BUILDERS_LIGHT_TRACE_FACES_H
#define CB_BUILDERS_LIGHT_TRACE_FACES_H

#include "builders/light/input.h"
#include "builders/rays/rays.h"

static inline size_t cb_light_face_count(const cb_light_input *input)
{
    return input->near_count + input->far_count;
}

static inline const cb_light_face *cb_light_face_at(const cb_light_input *input, size_t index)
{
    return index < input->near_count ? &input->near[index] : &input->far[index - input->near_count];
}

static inline cb_vec3 cb_light_corner(const cb_light_face *face, int corner)
{
    return cb_vec3_of_floats(face->corners[corner]);
}

// The point at which the second and third corners have these weights.
static inline cb_vec3 cb_light_face_point(const cb_light_face *face, double u, double v)
{
    const cb_vec3 first = cb_light_corner(face, 0);
    return cb_add(first, cb_add(cb_scale(cb_sub(cb_light_corner(face, 1), first), u),
                                cb_scale(cb_sub(cb_light_corner(face, 2), first), v)));
}

// The weights of the second and third corners at a point in the face's plane.
void cb_light_face_weights(const cb_light_face *face, cb_vec3 at, double *u, double *v);

// As cb_triangle_normal gives it.
static inline cb_vec3 cb_light_face_normal(const cb_light_face *face)
{
    return cb_triangle_normal(cb_light_corner(face, 0), cb_light_corner(face, 1),
                              cb_light_corner(face, 2));
}

// Of a colour, its three parts together.
static inline float cb_light_sum(const float color[3])
{
    return color[0] + color[1] + color[2];
}

// Takes a point of the scene to the input's coordinates.
static inline cb_vec3 cb_light_local(const cb_light_input *input, cb_vec3 at)
{
    return cb_sub(
        at, (cb_vec3){input->tile_x * input->tile_size_m, 0, input->tile_z * input->tile_size_m});
}

static inline cb_ray cb_light_ray(cb_vec3 from, cb_vec3 way, double far)
{
    return (cb_ray){{(float)from.x, (float)from.y, (float)from.z},
                    {(float)way.x, (float)way.y, (float)way.z},
                    .far = (float)far};
}

static inline bool cb_light_glows(const cb_light_face *face)
{
    return cb_light_sum(face->emission) + cb_light_sum(face->lamp) > 0;
}

// Whether each sky's `lamps` multiplies the light of a face with a map.
static inline bool cb_light_is_switched(const cb_light_face *face)
{
    return cb_light_sum(face->lamp) > 0;
}

// What a face with a map emits, on average, within `blur_m` of the point with these weights.
void cb_light_glow_around(const cb_light_face *face, float u, float v, float blur_m,
                          float color[3]);

// What nearly every hit needs of its face, worked out once.
typedef struct cb_light_plane {
    cb_vec3 normal; // Of unit length, or zero.
    double height;  // Of the face, along that.
    float albedo[3];
    uint32_t face; // Its place in the list.
    bool glows, is_water;
} cb_light_plane;

// There is a plane for each face of the set. The caller frees both, even after a failure.
cb_status cb_light_rays_make(const cb_light_input *input, cb_rays **rays, cb_light_plane **planes,
                             cb_error *error);

#endif

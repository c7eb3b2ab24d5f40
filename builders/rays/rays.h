// Rays against triangles, through Embree 3 or 4: add faces, finish, then cast from any number of
// threads. Sets have nothing in common, so each thread may also build its own.
//
// Answers do not depend on the order in which faces were added. Coordinates are floats, so measure
// them from somewhere near: a tile's corner, a building's middle, the eye.
#ifndef CB_BUILDERS_RAYS_RAYS_H
#define CB_BUILDERS_RAYS_RAYS_H

#include "base/maths.h"
#include "builders/texture/image.h"

#define CB_RAYS_MISS UINT32_MAX

typedef struct cb_rays cb_rays;

typedef struct cb_rays_material {
    float color[3], emission[3]; // Linear.
    float reflectance;
    const cb_image *texture;          // In sRGB, or NULL. It repeats, and multiplies `color`.
    const cb_image *emission_texture; // Likewise, for `emission`.
    // Rays pass through the texels of `texture` whose alpha, from 0 to 1, is below this.
    float alpha_cutoff;
} cb_rays_material;

typedef struct cb_rays_face {
    float corners[3][3];              // Counter-clockwise from the front. Both sides stop rays.
    float uvs[3][2];                  // (0, 0) is the texture's top left.
    uint32_t tag;                     // The caller's own.
    const cb_rays_material *material; // It must outlive the set. NULL is plain white.
} cb_rays_face;

// Distances are in lengths of `direction`.
typedef struct cb_ray {
    float origin[3], direction[3];
    float near, far; // 0 <= near. `far` may be INFINITY.
} cb_ray;

typedef struct cb_rays_hit {
    uint32_t face;     // Counted in the order of adding, or CB_RAYS_MISS.
    uint32_t instance; // Likewise. CB_RAYS_MISS for one of the set's own faces.
    float distance;
    float u, v;   // The weights of the second and third corners.
    bool is_back; // The ray met the face from behind.
} cb_rays_hit;

typedef struct cb_rays_surface {
    float position[3];
    float normal[3]; // Of unit length, on the side that the ray came from.
    float albedo[3], emission[3];
    float reflectance;
    uint32_t tag;
} cb_rays_surface;

// Names Embree's version and instruction set. It belongs in the key of whatever rays decide.
const char *cb_rays_version(void);

cb_status cb_rays_create(cb_rays **rays, cb_error *error);
void cb_rays_destroy(cb_rays *rays);

// Copies the face. False if memory ran out.
bool cb_rays_add(cb_rays *rays, const cb_rays_face *face);

// A face with these corners, measured from `origin`, and nothing else set.
cb_rays_face cb_rays_face_at(const cb_vec3 corners[3], cb_vec3 origin);

// A shape is a set of faces that is stored once and placed many times. It takes cb_rays_add only,
// and is finished and destroyed with `rays`. Where instances coincide, their order does count.
cb_rays *cb_rays_add_shape(cb_rays *rays); // NULL if memory ran out.
bool cb_rays_place(cb_rays *rays, const cb_rays *shape, const cb_transform *transform);

// Nothing may be added afterwards, and nothing cast before.
cb_status cb_rays_finish(cb_rays *rays, cb_error *error);

bool cb_rays_first(const cb_rays *rays, const cb_ray *ray, cb_rays_hit *hit);
bool cb_rays_blocked(const cb_rays *rays, const cb_ray *ray);

// Only which face each ray meets, or CB_RAYS_MISS. The set must have no instances. Rays that start
// together go as packets, so neighbours among them should point alike.
void cb_rays_first_faces(const cb_rays *rays, const cb_ray *batch, size_t count, uint32_t *faces);

// Quicker where neighbouring rays start together and run nearly the same way, and slower otherwise.
void cb_rays_first_batch(const cb_rays *rays, const cb_ray *batch, size_t count, cb_rays_hit *hits);
void cb_rays_blocked_batch(const cb_rays *rays, const cb_ray *batch, size_t count, bool *blocked);

const cb_rays_face *cb_rays_face_of(const cb_rays *rays, const cb_rays_hit *hit);
cb_transform cb_rays_transform_of(const cb_rays *rays, const cb_rays_hit *hit);
cb_rays_surface cb_rays_surface_at(const cb_rays *rays, const cb_ray *ray, const cb_rays_hit *hit);

// A ray from just off the surface, so that it does not meet that surface again.
cb_ray cb_ray_leaving(const cb_rays_surface *surface, const float direction[3]);

// The linear colour and the alpha of the texel that holds (u, v).
void cb_rays_texel(const cb_image *texture, float u, float v, float rgba[4]);

// The texture coordinates of the point of a face with these weights.
void cb_rays_uv_on(const cb_rays_face *face, float u, float v, float uv[2]);

#endif

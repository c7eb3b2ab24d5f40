// What the files of this folder share.
#ifndef CB_BUILDERS_RAYS_SET_H
#define CB_BUILDERS_RAYS_SET_H

#include "base/memory.h"
#include "builders/rays/rays.h"

#ifdef CB_EMBREE_4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

// The calls whose arguments differ between the versions.
#ifdef CB_EMBREE_4
#define CB_EMBREE_CAST(function, scene, ray) function(scene, ray, NULL)
#define CB_EMBREE_CAST_PACKET(function, valid, scene, rays) function(valid, scene, rays, NULL)
#else
static inline struct RTCIntersectContext *cb_embree_context(struct RTCIntersectContext *context)
{
    rtcInitIntersectContext(context);
    return context;
}
#define CB_EMBREE_CONTEXT cb_embree_context(&(struct RTCIntersectContext){0})
#define CB_EMBREE_CAST(function, scene, ray) function(scene, CB_EMBREE_CONTEXT, ray)
#define CB_EMBREE_CAST_PACKET(function, valid, scene, rays)                                        \
    function(valid, scene, CB_EMBREE_CONTEXT, rays)
#endif

// In place, as a copy of a struct that was just filled in stalls the processor.
static inline void cb_embree_aim(const cb_ray *ray, struct RTCRay *cast)
{
    cast->org_x = ray->origin[0];
    cast->org_y = ray->origin[1];
    cast->org_z = ray->origin[2];
    cast->tnear = ray->near;
    cast->dir_x = ray->direction[0];
    cast->dir_y = ray->direction[1];
    cast->dir_z = ray->direction[2];
    cast->time = 0;
    cast->tfar = ray->far;
    cast->mask = UINT32_MAX;
    cast->id = cast->flags = 0;
}

// Embree's ids of a set's geometries. Only cut-outs pay for a filter.
enum { CB_RAYS_OPAQUE, CB_RAYS_CUT_OUT, CB_RAYS_FIRST_INSTANCE };

typedef struct cb_rays_instance {
    const cb_rays *shape;
    cb_transform transform;
} cb_rays_instance;

struct cb_rays {
    RTCDevice device;
    RTCScene scene;
    CB_ARRAY(cb_rays_face) faces;
    // For each of a geometry's triangles, its face. An opaque one is half of a quad.
    uint32_t *orders[CB_RAYS_FIRST_INSTANCE];
    CB_ARRAY(cb_rays *) shapes;
    CB_ARRAY(cb_rays_instance) instances;
};

// Whether the point of a face with these weights is cut out.
bool cb_rays_is_hole(const cb_rays_face *face, float u, float v);

// The corners of the face that was hit, as it is placed, and counter-clockwise unless mirrored.
void cb_rays_corners_of(const cb_rays *rays, const cb_rays_hit *hit, cb_vec3 corners[3]);

#endif

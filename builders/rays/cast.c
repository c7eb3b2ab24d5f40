#include "builders/rays/set.h"

enum { PACKET = 8 };

// Embree divides by an approximate reciprocal whose last bits differ between makers of processors,
// so it only chooses the face. The place is found again here (Moller and Trumbore, 1997).
static void measure(const cb_rays *rays, const cb_ray *ray, cb_rays_hit *hit)
{
    cb_vec3 corners[3];
    cb_rays_corners_of(rays, hit, corners);
    const cb_vec3 direction = cb_vec3_of_floats(ray->direction);
    const cb_vec3 first = cb_sub(corners[1], corners[0]), second = cb_sub(corners[2], corners[0]);
    const cb_vec3 start = cb_sub(cb_vec3_of_floats(ray->origin), corners[0]);
    const cb_vec3 normal = cb_cross(first, second), swept = cb_cross(start, direction);
    const double facing = -cb_dot(direction, normal), scale = facing != 0 ? 1 / facing : 0;
    const float distance = (float)(cb_dot(start, normal) * scale);
    const float u = (float)(cb_dot(second, swept) * scale);
    const float v = (float)(-cb_dot(first, swept) * scale);
    hit->distance = CB_CLAMP(distance, ray->near, ray->far);
    hit->u = CB_CLAMP(u, 0, 1);
    hit->v = CB_CLAMP(v, 0, 1 - hit->u);
    const bool mirrored =
        hit->instance != CB_RAYS_MISS &&
        cb_transform_determinant(&rays->instances.items[hit->instance].transform) < 0;
    hit->is_back = (facing < 0) != mirrored;
}

static uint32_t face_of(const cb_rays *owner, const struct RTCHit *found)
{
    if (found->geomID == RTC_INVALID_GEOMETRY_ID) {
        return CB_RAYS_MISS;
    }
    const size_t triangle = found->geomID == CB_RAYS_OPAQUE
                                ? 2 * (size_t)found->primID + (found->u + found->v > 1)
                                : found->primID;
    return owner->orders[found->geomID][triangle];
}

static bool read_hit(const cb_rays *rays, const cb_ray *ray, const struct RTCHit *found,
                     cb_rays_hit *hit)
{
    *hit = (cb_rays_hit){.face = CB_RAYS_MISS, .instance = CB_RAYS_MISS, .distance = ray->far};
    if (found->geomID == RTC_INVALID_GEOMETRY_ID) {
        return false;
    }
    const cb_rays *owner = rays;
    if (found->instID[0] != RTC_INVALID_GEOMETRY_ID) {
        hit->instance = found->instID[0] - CB_RAYS_FIRST_INSTANCE;
        owner = rays->instances.items[hit->instance].shape;
    }
    hit->face = face_of(owner, found);
    measure(rays, ray, hit);
    return true;
}

static void intersect(const cb_rays *rays, const cb_ray *ray, struct RTCRayHit *cast)
{
    cb_embree_aim(ray, &cast->ray);
    cast->hit.geomID = cast->hit.primID = cast->hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    CB_EMBREE_CAST(rtcIntersect1, rays->scene, cast);
}

bool cb_rays_first(const cb_rays *rays, const cb_ray *ray, cb_rays_hit *hit)
{
    struct RTCRayHit cast;
    intersect(rays, ray, &cast);
    return read_hit(rays, ray, &cast.hit, hit);
}

bool cb_rays_blocked(const cb_rays *rays, const cb_ray *ray)
{
    struct RTCRay cast;
    cb_embree_aim(ray, &cast);
    CB_EMBREE_CAST(rtcOccluded1, rays->scene, &cast);
    return cast.tfar == -INFINITY;
}

static void fill_packet(const cb_ray *batch, size_t count, struct RTCRay8 *packet, int *valid)
{
    for (size_t i = 0; i < PACKET; i++) {
        const cb_ray *ray = &batch[CB_MIN(i, count - 1)];
        valid[i] = i < count ? -1 : 0;
        packet->org_x[i] = ray->origin[0];
        packet->org_y[i] = ray->origin[1];
        packet->org_z[i] = ray->origin[2];
        packet->dir_x[i] = ray->direction[0];
        packet->dir_y[i] = ray->direction[1];
        packet->dir_z[i] = ray->direction[2];
        packet->tnear[i] = ray->near;
        packet->tfar[i] = ray->far;
        packet->time[i] = 0;
        packet->mask[i] = UINT32_MAX;
        packet->id[i] = packet->flags[i] = 0;
    }
}

// Of up to PACKET rays.
static void intersect_packet(const cb_rays *rays, const cb_ray *batch, size_t count,
                             struct RTCHit found[PACKET])
{
    _Alignas(32) int valid[PACKET];
    struct RTCRayHit8 cast;
    fill_packet(batch, count, &cast.ray, valid);
    for (size_t i = 0; i < PACKET; i++) {
        cast.hit.u[i] = cast.hit.v[i] = 0;
        cast.hit.geomID[i] = cast.hit.primID[i] = cast.hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
    }
    CB_EMBREE_CAST_PACKET(rtcIntersect8, valid, rays->scene, &cast);
    for (size_t i = 0; i < PACKET; i++) {
        found[i].u = cast.hit.u[i];
        found[i].v = cast.hit.v[i];
        found[i].primID = cast.hit.primID[i];
        found[i].geomID = cast.hit.geomID[i];
        found[i].instID[0] = cast.hit.instID[0][i];
    }
}

void cb_rays_first_batch(const cb_rays *rays, const cb_ray *batch, size_t count, cb_rays_hit *hits)
{
    for (size_t at = 0; at < count; at += PACKET) {
        struct RTCHit found[PACKET];
        intersect_packet(rays, batch + at, count - at, found);
        for (size_t i = 0; i < PACKET && at + i < count; i++) {
            read_hit(rays, &batch[at + i], &found[i], &hits[at + i]);
        }
    }
}

static bool start_together(const cb_ray *a, const cb_ray *b)
{
    return a->origin[0] == b->origin[0] && a->origin[1] == b->origin[1] &&
           a->origin[2] == b->origin[2];
}

void cb_rays_first_faces(const cb_rays *rays, const cb_ray *batch, size_t count, uint32_t *faces)
{
    for (size_t at = 0; at < count;) {
        if (count - at >= PACKET && start_together(&batch[at], &batch[at + PACKET - 1])) {
            struct RTCHit found[PACKET];
            intersect_packet(rays, batch + at, PACKET, found);
            for (size_t i = 0; i < PACKET; i++) {
                faces[at++] = face_of(rays, &found[i]);
            }
        } else {
            struct RTCRayHit cast;
            intersect(rays, &batch[at], &cast);
            faces[at++] = face_of(rays, &cast.hit);
        }
    }
}

void cb_rays_blocked_batch(const cb_rays *rays, const cb_ray *batch, size_t count, bool *blocked)
{
    for (size_t at = 0; at < count; at += PACKET) {
        _Alignas(32) int valid[PACKET];
        struct RTCRay8 cast;
        fill_packet(batch + at, count - at, &cast, valid);
        CB_EMBREE_CAST_PACKET(rtcOccluded8, valid, rays->scene, &cast);
        for (size_t i = 0; i < PACKET && at + i < count; i++) {
            blocked[at + i] = cast.tfar[i] == -INFINITY;
        }
    }
}

#include "tests/runtime/collision/placed.h"

static bool list_faces(placed_faces *self, const cb_instance *instance)
{
    cb_face_cursor cursor = cb_face_cursor_of(&self->scene, instance);
    for (uint32_t i = 0; i < cb_mesh_visible_count(&cursor.mesh->mesh); i++) {
        cb_face face;
        if (cb_face_at(&cursor, i, &face) && !face.is_water_volume &&
            !self->scene.materials.items[face.material].water && !CB_PUSH(self->faces, face)) {
            return false;
        }
    }
    return true;
}

static bool count_bytes(void *user, ssize_t bytes, bool after)
{
    (void)after;
    ((placed_faces *)user)->embree_bytes += bytes;
    return true;
}

static void give_to_embree(placed_faces *self)
{
    self->device = rtcNewDevice("threads=1");
    rtcSetDeviceMemoryMonitorFunction(self->device, count_bytes, self);
    self->rays = rtcNewScene(self->device);
    rtcSetSceneFlags(self->rays, RTC_SCENE_FLAG_ROBUST);
    RTCGeometry mesh = rtcNewGeometry(self->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t count = self->faces.count;
    float *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              3 * sizeof(float), 3 * count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), count);
    for (uint32_t i = 0; i < 3 * count; i++) {
        const cb_vec3 corner = cb_sub(self->faces.items[i / 3].corners[i % 3], self->origin);
        *vertices++ = (float)corner.x;
        *vertices++ = (float)corner.y;
        *vertices++ = (float)corner.z;
        indices[i] = i;
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(self->rays, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(self->rays);
}

cb_status placed_faces_load(const char *path, cb_vec3 origin, placed_faces *self, cb_error *error)
{
    *self = (placed_faces){.origin = origin};
    CB_TRY(cb_scene_load(path, &(cb_scene_options){.without_art = true}, &self->scene, error));
    for (size_t i = 0; i < self->scene.instances.count; i++) {
        const cb_instance *instance = &self->scene.instances.items[i];
        if ((instance->affects & CB_AFFECTS_COLLISION) &&
            cb_scene_condition_holds(&self->scene, instance->condition, NULL) &&
            !list_faces(self, instance)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    give_to_embree(self);
    return CB_OK;
}

void placed_faces_free(placed_faces *self)
{
    rtcReleaseScene(self->rays);
    rtcReleaseDevice(self->device);
    free(self->faces.items);
    cb_scene_free(&self->scene);
}

static struct RTCRay ray_of(const placed_faces *self, cb_vec3 from, cb_vec3 to)
{
    const cb_vec3 start = cb_sub(from, self->origin), way = cb_sub(to, from);
    return (struct RTCRay){.org_x = (float)start.x,
                           .org_y = (float)start.y,
                           .org_z = (float)start.z,
                           .dir_x = (float)way.x,
                           .dir_y = (float)way.y,
                           .dir_z = (float)way.z,
                           .tfar = 1,
                           .mask = UINT32_MAX};
}

const cb_face *embree_cast(const placed_faces *self, cb_vec3 from, cb_vec3 to, double *distance_m)
{
    struct RTCRayHit cast = {.ray = ray_of(self, from, to), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#ifdef CB_EMBREE_4
    rtcIntersect1(self->rays, &cast, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(self->rays, &context, &cast);
#endif
    *distance_m = cast.ray.tfar * cb_distance(from, to);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? NULL : &self->faces.items[cast.hit.primID];
}

bool embree_sees(const placed_faces *self, cb_vec3 from, cb_vec3 to)
{
    struct RTCRay ray = ray_of(self, from, to);
#ifdef CB_EMBREE_4
    rtcOccluded1(self->rays, &ray, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(self->rays, &context, &ray);
#endif
    return ray.tfar >= 0;
}

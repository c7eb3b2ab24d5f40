#include "builders/rays/set.h"

#include "base/hash.h"

#include <string.h>

// Wider instruction sets build other trees, which would settle a tie between faces otherwise.
#ifdef __x86_64__
#define DEVICE_OPTIONS "threads=1,max_isa=avx2"
#else
#define DEVICE_OPTIONS "threads=1"
#endif

#define VERSION "embree " RTC_VERSION_STRING " quads"

// Embree has code of its own for each of these.
const char *cb_rays_version(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2")     ? VERSION " avx2"
           : __builtin_cpu_supports("avx")    ? VERSION " avx"
           : __builtin_cpu_supports("sse4.2") ? VERSION " sse4.2"
                                              : VERSION " sse2";
#else
    return VERSION;
#endif
}

// Both are chosen when Embree is compiled. The wrong choice gives wrong hits, and no error.
static bool is_suitable(RTCDevice device)
{
    return rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED) &&
           !rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED);
}

static cb_status status_of(RTCDevice device, cb_error *error)
{
    const enum RTCError code = rtcGetDeviceError(device);
    if (code == RTC_ERROR_OUT_OF_MEMORY) {
        return CB_FAIL_MEMORY(error);
    }
    return code == RTC_ERROR_NONE
               ? CB_OK
               : CB_FAIL(error, CB_ERR_ARGUMENT, "Embree failed with error %d", (int)code);
}

cb_status cb_rays_create(cb_rays **rays, cb_error *error)
{
    *rays = calloc(1, sizeof **rays);
    if (!*rays) {
        return CB_FAIL_MEMORY(error);
    }
    // A device builds one tree at a time, so each set has its own.
    (*rays)->device = rtcNewDevice(DEVICE_OPTIONS);
    if (!(*rays)->device) {
        free(*rays);
        *rays = NULL;
        return CB_FAIL(error, CB_ERR_ARGUMENT, "Embree cannot start (error %d)",
                       (int)rtcGetDeviceError(NULL));
    }
    if (!is_suitable((*rays)->device)) {
        cb_rays_destroy(*rays);
        *rays = NULL;
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "this Embree cannot be used; build it with EMBREE_FILTER_FUNCTION on and "
                       "EMBREE_BACKFACE_CULLING off");
    }
    return CB_OK;
}

static void free_faces(cb_rays *rays)
{
    if (rays->scene) {
        rtcReleaseScene(rays->scene);
    }
    free(rays->faces.items);
    free(rays->orders[CB_RAYS_OPAQUE]);
    free(rays->orders[CB_RAYS_CUT_OUT]);
}

void cb_rays_destroy(cb_rays *rays)
{
    if (!rays) {
        return;
    }
    free_faces(rays);
    for (size_t i = 0; i < rays->shapes.count; i++) {
        free_faces(rays->shapes.items[i]);
        free(rays->shapes.items[i]);
    }
    rtcReleaseDevice(rays->device);
    free((void *)rays->shapes.items);
    free(rays->instances.items);
    free(rays);
}

bool cb_rays_add(cb_rays *rays, const cb_rays_face *face)
{
    return rays->faces.count < UINT32_MAX / 3 && CB_PUSH(rays->faces, *face);
}

cb_rays_face cb_rays_face_at(const cb_vec3 corners[3], cb_vec3 origin)
{
    cb_rays_face face = {0};
    for (int i = 0; i < 3; i++) {
        cb_vec3_to_floats(cb_sub(corners[i], origin), face.corners[i]);
    }
    return face;
}

cb_rays *cb_rays_add_shape(cb_rays *rays)
{
    cb_rays *shape = calloc(1, sizeof *shape);
    if (!shape || !CB_PUSH(rays->shapes, shape)) {
        free(shape);
        return NULL;
    }
    shape->device = rays->device;
    return shape;
}

bool cb_rays_place(cb_rays *rays, const cb_rays *shape, const cb_transform *transform)
{
    return CB_PUSH(rays->instances, (cb_rays_instance){shape, *transform});
}

typedef struct ranked_face {
    uint64_t hash; // Of its longest side, whichever way that runs.
    const cb_rays_face *face;
    int apex; // The corner across from that side.
} ranked_face;

static const float *corner_after(const ranked_face *ranked, int steps)
{
    return ranked->face->corners[(ranked->apex + steps) % 3];
}

static ranked_face rank(const cb_rays_face *face)
{
    ranked_face ranked = {.face = face};
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 side = cb_sub(cb_vec3_of_floats(face->corners[(i + 1) % 3]),
                                    cb_vec3_of_floats(face->corners[(i + 2) % 3]));
        ranked.apex = cb_dot(side, side) > longest ? i : ranked.apex;
        longest = CB_MAX(longest, cb_dot(side, side));
    }
    ranked.hash = cb_hash64(corner_after(&ranked, 1), sizeof(float[3])) +
                  cb_hash64(corner_after(&ranked, 2), sizeof(float[3]));
    return ranked;
}

static int compare_floats(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return CB_COMPARE(a[i], b[i]);
        }
    }
    return 0;
}

static int compare_textures(const cb_image *a, const cb_image *b)
{
    if (a == b || !a || !b) {
        return CB_COMPARE(a != NULL, b != NULL);
    }
    int order = CB_COMPARE(a->width, b->width);
    order = order ? order : CB_COMPARE(a->height, b->height);
    return order ? order : memcmp(a->texels, b->texels, (size_t)4 * a->width * a->height);
}

static int compare_materials(const cb_rays_material *a, const cb_rays_material *b)
{
    if (a == b || !a || !b) {
        return CB_COMPARE(a != NULL, b != NULL);
    }
    int order = compare_floats(a->color, b->color, 3);
    order = order ? order : compare_floats(a->emission, b->emission, 3);
    order = order ? order : CB_COMPARE(a->reflectance, b->reflectance);
    order = order ? order : CB_COMPARE(a->alpha_cutoff, b->alpha_cutoff);
    order = order ? order : compare_textures(a->texture, b->texture);
    return order ? order : compare_textures(a->emission_texture, b->emission_texture);
}

static int compare_faces(const void *left, const void *right)
{
    const ranked_face *a = left, *b = right;
    int order = CB_COMPARE(a->hash, b->hash);
    for (int i = 0; i < 3 && !order; i++) {
        order = compare_floats(a->face->corners[i], b->face->corners[i], 3);
    }
    for (int i = 0; i < 3 && !order; i++) {
        order = compare_floats(a->face->uvs[i], b->face->uvs[i], 2);
    }
    order = order ? order : compare_materials(a->face->material, b->face->material);
    return order ? order : CB_COMPARE(a->face->tag, b->face->tag);
}

static unsigned geometry_of(const cb_rays_face *face)
{
    const cb_rays_material *material = face->material;
    return material && material->texture && material->alpha_cutoff > 0 ? CB_RAYS_CUT_OUT
                                                                       : CB_RAYS_OPAQUE;
}

// The hits come as a row of N for each field of RTCHit. Only C++ gets functions to read them.
static void skip_holes(const struct RTCFilterFunctionNArguments *call)
{
    const cb_rays *rays = call->geometryUserPtr;
    const size_t count = call->N;
    const float *u = (const float *)call->hit + 3 * count, *v = u + count;
    const uint32_t *triangles = (const uint32_t *)call->hit + 5 * count;
    const uint32_t *order = rays->orders[CB_RAYS_CUT_OUT];
    for (size_t i = 0; i < count; i++) {
        if (call->valid[i] &&
            cb_rays_is_hole(&rays->faces.items[order[triangles[i]]], u[i], v[i])) {
            call->valid[i] = 0;
        }
    }
}

static void attach(cb_rays *rays, RTCGeometry geometry, unsigned id)
{
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(rays->scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

static bool make_quad(const ranked_face *a, const ranked_face *b)
{
    return a->hash == b->hash && compare_floats(corner_after(a, 1), corner_after(b, 2), 3) == 0 &&
           compare_floats(corner_after(a, 2), corner_after(b, 1), 3) == 0;
}

// Two faces that share their longest side go in as one quad, which halves the tree. A lone face is
// a quad whose second half has no area.
static bool attach_opaque(cb_rays *rays, const ranked_face *ranked, size_t count)
{
    uint32_t *order = cb_allocate_raw(NULL, count, 2 * sizeof *order);
    rays->orders[CB_RAYS_OPAQUE] = order;
    size_t quad_count = 0;
    for (size_t i = 0; order && i < count; i++, quad_count++) {
        order[2 * quad_count] = (uint32_t)i;
        i += i + 1 < count && make_quad(&ranked[i], &ranked[i + 1]);
        order[2 * quad_count + 1] = (uint32_t)i;
    }
    RTCGeometry mesh = rtcNewGeometry(rays->device, RTC_GEOMETRY_TYPE_QUAD);
    float(*vertices)[3] = rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof *vertices, 4 * quad_count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof(uint32_t), quad_count);
    if (!order || !vertices || !indices) {
        rtcReleaseGeometry(mesh);
        return false;
    }
    for (size_t i = 0; i < quad_count; i++) {
        const ranked_face *a = &ranked[order[2 * i]], *b = &ranked[order[2 * i + 1]];
        const float *corners[] = {corner_after(a, 0), corner_after(a, 1),
                                  corner_after(b, a == b ? 2 : 0), corner_after(a, 2)};
        for (size_t k = 0; k < 4; k++) {
            memcpy(vertices[4 * i + k], corners[k], sizeof *vertices);
            indices[4 * i + k] = (uint32_t)(4 * i + k);
        }
        order[2 * i] = (uint32_t)(a->face - rays->faces.items);
        order[2 * i + 1] = (uint32_t)(b->face - rays->faces.items);
    }
    attach(rays, mesh, CB_RAYS_OPAQUE);
    return true;
}

static bool attach_cut_outs(cb_rays *rays, const ranked_face *ranked, size_t count)
{
    const unsigned id = CB_RAYS_CUT_OUT;
    RTCGeometry mesh = rtcNewGeometry(rays->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              3 * sizeof(float), 3 * count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), count);
    rays->orders[id] = cb_allocate_raw(NULL, count, sizeof(uint32_t));
    if (!vertices || !indices || !rays->orders[id]) {
        rtcReleaseGeometry(mesh);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        rays->orders[id][i] = (uint32_t)(ranked[i].face - rays->faces.items);
        memcpy(&vertices[9 * i], ranked[i].face->corners, sizeof ranked[i].face->corners);
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        indices[i] = i;
    }
    rtcSetGeometryUserData(mesh, rays);
    rtcSetGeometryIntersectFilterFunction(mesh, skip_holes);
    rtcSetGeometryOccludedFilterFunction(mesh, skip_holes);
    attach(rays, mesh, id);
    return true;
}

// Embree gets the faces in an order that their content decides, and so builds the same tree.
static bool attach_geometry(cb_rays *rays, unsigned id)
{
    ranked_face *ranked = cb_allocate_raw(NULL, rays->faces.count, sizeof *ranked);
    if (!ranked) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < rays->faces.count; i++) {
        const cb_rays_face *face = &rays->faces.items[i];
        if (geometry_of(face) == id) {
            ranked[count++] = rank(face);
        }
    }
    cb_sort(ranked, count, sizeof *ranked, compare_faces);
    const bool attached =
        count == 0 || (id == CB_RAYS_OPAQUE ? attach_opaque : attach_cut_outs)(rays, ranked, count);
    free(ranked);
    return attached;
}

static void attach_instance(cb_rays *rays, unsigned index)
{
    const cb_rays_instance *instance = &rays->instances.items[index];
    const cb_transform *t = &instance->transform;
    const float columns[12] = {(float)t->x.x,      (float)t->x.y,      (float)t->x.z,
                               (float)t->y.x,      (float)t->y.y,      (float)t->y.z,
                               (float)t->z.x,      (float)t->z.y,      (float)t->z.z,
                               (float)t->origin.x, (float)t->origin.y, (float)t->origin.z};
    RTCGeometry geometry = rtcNewGeometry(rays->device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, instance->shape->scene);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns);
    attach(rays, geometry, CB_RAYS_FIRST_INSTANCE + index);
}

static cb_status build_tree(cb_rays *rays, cb_error *error)
{
    rays->scene = rtcNewScene(rays->device);
    rtcSetSceneFlags(rays->scene, RTC_SCENE_FLAG_ROBUST); // No ray slips between two faces.
    if (!attach_geometry(rays, CB_RAYS_OPAQUE) || !attach_geometry(rays, CB_RAYS_CUT_OUT)) {
        return CB_FAIL_MEMORY(error);
    }
    for (unsigned i = 0; i < rays->instances.count; i++) {
        attach_instance(rays, i);
    }
    rtcCommitScene(rays->scene);
    return status_of(rays->device, error);
}

cb_status cb_rays_finish(cb_rays *rays, cb_error *error)
{
    for (size_t i = 0; i < rays->shapes.count; i++) {
        CB_TRY(build_tree(rays->shapes.items[i], error));
    }
    return build_tree(rays, error);
}

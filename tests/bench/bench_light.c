// The light bake's rays a second, beside plain Embree: bench_light [SCENE_OR_MESH].
// See docs/performance.md.
//
// One build is timed. The linker routes a second one's casts through this file, which records them.
// When a set of faces is done with, Embree casts the very same rays at the same faces, with its
// default settings.
#include "builders/rays/set.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <string.h>

typedef struct cast {
    cb_ray ray;
    bool wants_first;
} cast;

static struct {
    bool is_on;
    CB_ARRAY(cast) casts;
    uint64_t ray_count, face_count, set_count;
    double embree_s; // Casting alone.
} record;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names.
void __real_cb_rays_first_faces(const cb_rays *rays, const cb_ray *batch, size_t count,
                                uint32_t *faces);
bool __real_cb_rays_blocked(const cb_rays *rays, const cb_ray *ray);
void __real_cb_rays_blocked_batch(const cb_rays *rays, const cb_ray *batch, size_t count,
                                  bool *blocked);
void __real_cb_rays_destroy(cb_rays *rays);

static void note(const cb_ray *ray, bool wants_first)
{
    if (record.is_on && !CB_PUSH(record.casts, (cast){*ray, wants_first})) {
        bench_require(CB_ERR_MEMORY, &(cb_error){"out of memory"});
    }
}

void __wrap_cb_rays_first_faces(const cb_rays *rays, const cb_ray *batch, size_t count,
                                uint32_t *faces)
{
    for (size_t i = 0; i < count; i++) {
        note(&batch[i], true);
    }
    __real_cb_rays_first_faces(rays, batch, count, faces);
}

bool __wrap_cb_rays_blocked(const cb_rays *rays, const cb_ray *ray)
{
    note(ray, false);
    return __real_cb_rays_blocked(rays, ray);
}

void __wrap_cb_rays_blocked_batch(const cb_rays *rays, const cb_ray *batch, size_t count,
                                  bool *blocked)
{
    for (size_t i = 0; i < count; i++) {
        note(&batch[i], false);
    }
    __real_cb_rays_blocked_batch(rays, batch, count, blocked);
}

static RTCScene plain_scene(RTCDevice device, const cb_rays *rays)
{
    const size_t count = rays->faces.count;
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              3 * sizeof(float), 3 * count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), count);
    for (uint32_t i = 0; i < 3 * count; i++) {
        memcpy(&vertices[3 * (size_t)i], rays->faces.items[i / 3].corners[i % 3],
               3 * sizeof(float));
        indices[i] = i;
    }
    RTCScene scene = rtcNewScene(device);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
}

static void cast_plainly(RTCScene scene, const cast *c)
{
    struct RTCRayHit query;
    cb_embree_aim(&c->ray, &query.ray);
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    if (c->wants_first) {
        CB_EMBREE_CAST(rtcIntersect1, scene, &query);
    } else {
        CB_EMBREE_CAST(rtcOccluded1, scene, &query.ray);
    }
}

static void replay(const cb_rays *rays)
{
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = plain_scene(device, rays);
    const bench_time built = bench_now();
    for (size_t i = 0; i < record.casts.count; i++) {
        cast_plainly(scene, &record.casts.items[i]);
    }
    record.embree_s += bench_since(built).cpu_s;
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
    record.ray_count += record.casts.count;
    record.face_count += rays->faces.count;
    record.set_count++;
}

void __wrap_cb_rays_destroy(cb_rays *rays)
{
    if (rays && record.casts.count > 0) {
        replay(rays);
        record.casts.count = 0;
    }
    __real_cb_rays_destroy(rays);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static void print_results(double bake_s)
{
    const double millions = (double)record.ray_count / 1e6;
    printf("%.1f million rays, at %llu sets of %.0f faces on average\n\n", millions,
           (unsigned long long)record.set_count,
           (double)record.face_count / (double)record.set_count);
    printf("%-28s %8s %16s\n", "", "CPU s", "million rays/s");
    printf("%-28s %8.2f %16.2f\n", "The whole build", bake_s, millions / bake_s);
    printf("%-28s %8.2f %16.2f\n", "Plain Embree, casting alone", record.embree_s,
           millions / record.embree_s);
    printf("\nThe build reaches %.0f%% of Embree's rate.\n", 100 * record.embree_s / bake_s);
}

static double time_build(const char *input, const char *output)
{
    const cb_build_def def = {.input = input, .output = output, .only = "light", .threads = 1};
    cb_build_report report = {0};
    cb_error error;
    const bench_time start = bench_now();
    bench_require(cb_build(&def, &report, &error), &error);
    cb_build_report_free(&report);
    return bench_since(start).cpu_s;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_light [SCENE_OR_MESH]\n");
        return 2;
    }
    const char *input = argc == 2 ? argv[1] : NULL;
    char *path = input ? realpath(input, NULL) : NULL;
    bench_enter_scratch();
    if (!input) {
        bench_generate("city", 7, 10);
        input = "city/city.json";
    }
    const double bake_s = time_build(path ? path : input, "timed");
    record.is_on = true;
    time_build(path ? path : input, "recorded");
    print_results(bake_s);
    free(record.casts.items);
    free(path);
    return 0;
}

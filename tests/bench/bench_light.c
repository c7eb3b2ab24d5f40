// The light bake's rays a second, beside plain Embree: bench_light [SCENE_OR_MESH].
// See docs/performance.md.
//
// The linker routes the build's casts through this file, which records them. When a set of faces is
// done with, Embree casts the very same rays at the same faces, with its default settings.
#include "builders/rays/set.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <string.h>

typedef struct cast {
    cb_ray ray;
    bool wants_first;
} cast;

static struct {
    CB_ARRAY(cast) casts;
    uint64_t ray_count, face_count, set_count;
    double embree_s, replay_s; // Casting alone, and with building Embree's tree.
} record;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names.
uint32_t __real_cb_rays_first_face(const cb_rays *rays, const cb_ray *ray);
bool __real_cb_rays_blocked(const cb_rays *rays, const cb_ray *ray);
void __real_cb_rays_destroy(cb_rays *rays);

static void note(const cb_ray *ray, bool wants_first)
{
    if (!CB_PUSH(record.casts, (cast){*ray, wants_first})) {
        bench_require(CB_ERR_MEMORY, &(cb_error){"out of memory"});
    }
}

uint32_t __wrap_cb_rays_first_face(const cb_rays *rays, const cb_ray *ray)
{
    note(ray, true);
    return __real_cb_rays_first_face(rays, ray);
}

bool __wrap_cb_rays_blocked(const cb_rays *rays, const cb_ray *ray)
{
    note(ray, false);
    return __real_cb_rays_blocked(rays, ray);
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
    struct RTCRayHit query = {.ray = cb_embree_ray(&c->ray), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    if (c->wants_first) {
        CB_EMBREE_CAST(rtcIntersect1, scene, &query);
    } else {
        CB_EMBREE_CAST(rtcOccluded1, scene, &query.ray);
    }
}

static void replay(const cb_rays *rays)
{
    const bench_time start = bench_now();
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = plain_scene(device, rays);
    const bench_time built = bench_now();
    for (size_t i = 0; i < record.casts.count; i++) {
        cast_plainly(scene, &record.casts.items[i]);
    }
    record.embree_s += bench_since(built).cpu_s;
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
    record.replay_s += bench_since(start).cpu_s;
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
    const cb_build_def def = {
        .input = path ? path : input, .output = "world", .only = "light", .threads = 1};
    cb_build_report report = {0};
    cb_error error;
    const bench_time start = bench_now();
    bench_require(cb_build(&def, &report, &error), &error);
    print_results(bench_since(start).cpu_s - record.replay_s);
    cb_build_report_free(&report);
    free(record.casts.items);
    free(path);
    return 0;
}

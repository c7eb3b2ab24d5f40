// The AVX2 voxelizer beside the portable one: bench_voxels [SCENE_OR_MESH]. See
// docs/performance.md.
#include "base/file.h"
#include "builders/scene/face.h"
#include "builders/svo/grid.h"
#include "svo/slabs.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 3, CITY_SIDE = 4, SIDE = CB_CELL_VOXELS };

// A triangle in one of the cells that its grown bounds reach.
typedef struct entry {
    cb_cell_key cell;
    size_t order;
    cb_vec3 corners[3];
} entry;

typedef CB_ARRAY(entry) entries;

static int32_t cell_of(double voxels)
{
    return (int32_t)floor(voxels / SIDE);
}

static void add_triangle(entries *list, const cb_vec3 p[3], double margin)
{
    const cb_box box = cb_triangle_box(p);
    cb_cell_key at;
    for (at.x = cell_of(box.min.x - margin); at.x <= cell_of(box.max.x + margin); at.x++) {
        for (at.y = cell_of(box.min.y - margin); at.y <= cell_of(box.max.y + margin); at.y++) {
            for (at.z = cell_of(box.min.z - margin); at.z <= cell_of(box.max.z + margin); at.z++) {
                const cb_vec3 corner = cb_scale((cb_vec3){at.x, at.y, at.z}, SIDE);
                const entry added = {
                    at,
                    list->count,
                    {cb_sub(p[0], corner), cb_sub(p[1], corner), cb_sub(p[2], corner)}};
                if (!CB_PUSH(*list, added)) {
                    bench_require(CB_ERR_MEMORY, &(cb_error){"out of memory"});
                }
            }
        }
    }
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const int by_cell = cb_cell_key_compare(a->cell, b->cell);
    return by_cell != 0 ? by_cell : CB_COMPARE(a->order, b->order);
}

static entries list_entries(const cb_scene *scene, double voxel_m, double margin)
{
    entries list = {0};
    for (size_t i = 0; i < scene->instances.count; i++) {
        cb_face_cursor cursor = cb_face_cursor_of(scene, &scene->instances.items[i]);
        for (uint32_t t = 0; t < cb_mesh_visible_count(&cursor.mesh->mesh); t++) {
            cb_face face;
            if (cb_face_at(&cursor, t, &face) && !face.is_water_volume) {
                for (int k = 0; k < 3; k++) {
                    face.corners[k] = cb_scale(face.corners[k], 1 / voxel_m);
                }
                add_triangle(&list, face.corners, margin);
            }
        }
    }
    cb_sort(list.items, list.count, sizeof *list.items, compare_entries);
    return list;
}

// Returns the end of the cell that begins at `first`.
static size_t mark_cell(const cb_slab_kernel *kernel, const entries *list, size_t first,
                        double margin, cb_plane *plane, double *cpu_s)
{
    memset(plane, 0, sizeof *plane);
    const cb_cell_key cell = list->items[first].cell;
    const bench_time start = bench_now();
    size_t i = first;
    for (; i < list->count && cb_cell_key_equal(list->items[i].cell, cell); i++) {
        cb_slabs_mark_triangle(kernel, plane, list->items[i].corners, margin);
    }
    *cpu_s += bench_since(start).cpu_s;
    return i;
}

// The two take turns cell by cell, so that a busy moment costs them alike.
static void compete(const cb_scene *scene, double voxel_m, double radius_m)
{
    static cb_plane slow, fast;
    const double margin = radius_m / voxel_m;
    const entries list = list_entries(scene, voxel_m, margin);
    double portable_s = INFINITY, avx2_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double slow_s = 0, fast_s = 0;
        for (size_t i = 0; i < list.count;) {
            // Whichever came first would pay for fetching the triangles, so neither does.
            mark_cell(cb_slabs_avx2(), &list, i, margin, &fast, &(double){0});
            mark_cell(cb_slabs_avx2(), &list, i, margin, &fast, &fast_s);
            i = mark_cell(cb_slabs_portable(), &list, i, margin, &slow, &slow_s);
            if (memcmp(&slow, &fast, sizeof slow) != 0) {
                bench_require(CB_ERR_CORRUPT, &(cb_error){"the two paths marked different voxels"});
            }
        }
        portable_s = fmin(portable_s, slow_s);
        avx2_s = fmin(avx2_s, fast_s);
    }
    printf("%8.1f %12.1f %10.1f %7.2fx\n", radius_m, portable_s * 1e3, avx2_s * 1e3,
           portable_s / avx2_s);
    free(list.items);
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_voxels [SCENE_OR_MESH]\n");
        return 2;
    }
    if (!cb_slabs_avx2()) {
        puts("This processor has no AVX2, so there is nothing to compare.");
        return 0;
    }
    if (argc == 1) {
        bench_enter_scratch();
        bench_generate("city", CITY_SIDE, CITY_SIDE);
    }
    const char *input = argc == 2 ? argv[1] : "city/city.json";
    cb_scene scene = {0};
    cb_error error;
    bench_require(cb_scene_load(input, &(cb_scene_options){0}, &scene, &error), &error);
    const cb_air_settings settings = cb_svo_settings_of(&scene);
    printf("%s: %llu triangles, voxels of %g m, best of %d\n\n", cb_path_name(input),
           (unsigned long long)scene.triangle_count, cb_air_voxel_m(&settings), ROUNDS);
    printf("%8s %12s %10s\n", "radius m", "portable ms", "AVX2 ms");
    static const double radii_m[] = {0, 0.5, 2};
    for (size_t i = 0; i < CB_COUNT_OF(radii_m); i++) {
        compete(&scene, cb_air_voxel_m(&settings), radii_m[i]);
    }
    cb_scene_free(&scene);
    return 0;
}

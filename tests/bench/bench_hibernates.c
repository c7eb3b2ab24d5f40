// Hibernates' size, and culling beside a full scan: bench_hibernates [SCENE]. See
// docs/performance.md.
#include "base/random.h"
#include "citybake/citybake.h"
#include "inspect/totals/hibernates.h"
#include "runtime/scenery/hibernates/hibernates.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum {
    TILES_X = 14,
    TILES_Z = 50,
    VIEW_COUNT = 50,
    PLANE_COUNT = 4,
    STEP_COUNT = 10000,
    MAX_DRAWS = 65536
};

typedef struct contest {
    cb_world *world;
    cb_hibernates *hibernates;
    cb_box bounds;
    cb_hibernate_list list;
    cb_art_instance *all; // Every one, unpacked, from the scene's zero.
    float *radii_m;
    uint32_t count;
} contest;

static void print_sizes(const contest *self)
{
    const cb_store *store = cb_world_store(self->world);
    cb_hibernate_totals totals;
    cb_error error;
    bench_require(cb_hibernates_measure(store, &totals, &error), &error);
    uint64_t stored = 0;
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        stored += store->table.zones[i].stored_bytes;
    }
    const cb_flock_index *index = &self->hibernates->index;
    const size_t indexed = index->flock_count * (sizeof *index->flocks + sizeof *index->twins +
                                                 sizeof *index->matched) +
                           index->cluster_count * sizeof *index->clusters +
                           index->group_count * sizeof *index->groups + index->record_count / 8;
    const char *names[] = {"chunks", "zones on disk", "zones in memory", "index"};
    const uint64_t bytes[] = {totals.bytes, stored, cb_world_zone_bytes(self->world), indexed};
    printf("%llu hibernates in %zu clusters\n", (unsigned long long)totals.count,
           index->cluster_count);
    for (size_t i = 0; i < CB_COUNT_OF(names); i++) {
        printf("  %-16s %6.2f MB, %5.2f bytes each\n", names[i], (double)bytes[i] / 1e6,
               (double)bytes[i] / (double)totals.count);
    }
}

static void cull(contest *self, const cb_hibernate_view *view)
{
    static const cb_error failed = {"culling failed"};
    bench_require(cb_hibernates_cull(self->hibernates, view, &self->list), &failed);
}

// What a plain renderer keeps: a matrix and a bounding sphere for each.
static void unpack_all(contest *self)
{
    static const cb_error failed = {"out of memory"};
    self->count = (uint32_t)self->hibernates->index.record_count;
    self->all = cb_allocate(NULL, self->count, 2 * sizeof *self->all);
    self->radii_m = cb_allocate(NULL, self->count, sizeof *self->radii_m);
    self->list = (cb_hibernate_list){sizeof self->list,
                                     cb_allocate(NULL, MAX_DRAWS, sizeof *self->list.draws),
                                     self->all,
                                     MAX_DRAWS,
                                     self->count,
                                     0,
                                     0};
    bench_require(self->all && self->radii_m && self->list.draws ? CB_OK : CB_ERR_MEMORY, &failed);
    cull(self, &(cb_hibernate_view){.struct_size = sizeof(cb_hibernate_view)});
    for (const cb_hibernate_draw *draw = self->list.draws;
         draw < self->list.draws + self->list.draw_count; draw++) {
        cb_art_batch info = {.struct_size = sizeof info};
        cb_art_get_batch(self->world, draw->zone, draw->batch, &info);
        for (uint32_t i = draw->first_instance; i < draw->first_instance + draw->instance_count;
             i++) {
            float squares = 0;
            for (int k = 0; k < 9; k++) {
                squares += powf(self->all[i].rows[k / 3][k % 3] * info.position_offset[k % 3], 2);
            }
            self->radii_m[i] = sqrtf(squares);
        }
    }
    self->list.instances += self->count;
}

static uint32_t scan(const contest *self, const cb_hibernate_view *view)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const cb_art_instance *one = &self->all[i];
        const cb_vec3 at =
            cb_sub((cb_vec3){one->rows[0][3], one->rows[1][3], one->rows[2][3]}, view->eye);
        bool seen = cb_dot(at, at) <= view->far_m * view->far_m;
        for (const double *p = view->planes; seen && p < view->planes + (size_t)4 * PLANE_COUNT;
             p += 4) {
            seen = p[0] * at.x + p[1] * at.y + p[2] * at.z + p[3] >= -self->radii_m[i];
        }
        if (seen) {
            self->list.instances[count++] = *one;
        }
    }
    return count;
}

// Level, from 100 m up, 90 degrees wide and 60 high.
static cb_hibernate_view random_view(const contest *self, uint64_t *seed, double *planes)
{
    const double yaw = cb_random_between(seed, 0, 2 * CB_PI);
    const double turns[PLANE_COUNT] = {-CB_PI / 4, CB_PI / 4, 0, 0},
                 tilts[PLANE_COUNT] = {0, 0, -CB_PI / 3, CB_PI / 3};
    for (size_t i = 0; i < PLANE_COUNT; i++) {
        const double plane[4] = {cos(yaw + turns[i]) * cos(tilts[i]), sin(tilts[i]),
                                 sin(yaw + turns[i]) * cos(tilts[i]), 0};
        memcpy(planes + 4 * i, plane, sizeof plane);
    }
    const double x = cb_random_between(seed, self->bounds.min.x, self->bounds.max.x);
    const double z = cb_random_between(seed, self->bounds.min.z, self->bounds.max.z);
    return (cb_hibernate_view){sizeof(cb_hibernate_view), PLANE_COUNT, planes, {x, 100, z}, 0};
}

static void race(contest *self, double far_m)
{
    double culled_s = 0, scanned_s = 0, culled = 0, scanned = 0, draws = 0;
    uint64_t seed = 1;
    for (int i = 0; i < VIEW_COUNT; i++) {
        double planes[4 * PLANE_COUNT];
        cb_hibernate_view view = random_view(self, &seed, planes);
        view.far_m = far_m;
        bench_time start = bench_now();
        cull(self, &view);
        culled_s += bench_since(start).cpu_s;
        culled += self->list.instance_count;
        draws += self->list.draw_count;
        start = bench_now();
        scanned += scan(self, &view);
        scanned_s += bench_since(start).cpu_s;
    }
    printf("to %4.0f m: %6.0f in %3.0f draws in %.3f ms; a scan finds %6.0f in %.3f ms\n", far_m,
           culled / VIEW_COUNT, draws / VIEW_COUNT, 1e3 * culled_s / VIEW_COUNT,
           scanned / VIEW_COUNT, 1e3 * scanned_s / VIEW_COUNT);
}

static void cross_the_city(const contest *self)
{
    const bench_time start = bench_now();
    double awake = 0;
    for (int i = 0; i < STEP_COUNT; i++) {
        cb_vec3 at = cb_lerp(self->bounds.min, self->bounds.max, (double)i / STEP_COUNT);
        at.y = 20;
        cb_error error;
        bench_require(cb_hibernates_update(self->hibernates, at, &error), &error);
        awake += self->hibernates->awake_count;
    }
    printf("an update takes %.1f us, with %.0f awake\n",
           1e6 * bench_since(start).cpu_s / STEP_COUNT, awake / STEP_COUNT);
}

static void open_city(contest *self)
{
    cb_error error;
    const cb_world_def world_def = {.struct_size = sizeof world_def, .path = "world"};
    bench_require(cb_world_open(&world_def, &self->world, &error), &error);
    bench_require(cb_world_load_near(self->world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_world_update(self->world, &error), &error);
    self->bounds = cb_world_store(self->world)->table.source.bounds;
    const cb_hibernates_def def = {.struct_size = sizeof def, .flags = CB_HIBERNATES_OWN_ART};
    bench_require(cb_hibernates_create(self->world, &def, &self->hibernates, &error), &error);
    const bench_time start = bench_now();
    bench_require(cb_hibernates_update(self->hibernates, (cb_vec3){0, 1e6, 0}, &error), &error);
    printf("indexed in %.2f ms\n", 1e3 * bench_since(start).cpu_s);
}

int main(int argc, char **argv)
{
    char *input = argc > 1 ? realpath(argv[1], NULL) : NULL;
    if (argc > 1 && !input) {
        perror(argv[1]);
        return 1;
    }
    bench_enter_scratch();
    if (!input) {
        bench_generate("city", TILES_X, TILES_Z);
    }
    const cb_build_def def = {
        .input = input ? input : "city/city.json", .output = "world", .only = "hibernates"};
    printf("built in %.1f CPU s, with loading the scene\n", bench_run_build(&def).time.cpu_s);
    contest self = {0};
    open_city(&self);
    print_sizes(&self);
    unpack_all(&self);
    race(&self, 500);
    race(&self, 2000);
    race(&self, INFINITY);
    cross_the_city(&self);
    free(self.all);
    free(self.radii_m);
    free(self.list.draws);
    cb_hibernates_destroy(self.hibernates);
    cb_world_close(self.world);
    free(input);
    return 0;
}

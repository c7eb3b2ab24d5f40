// What platforms cost a frame and a query, by their number. See docs/performance.md.
#include "base/random.h"
#include "citybake/citybake.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { MOST = 1000, FRAMES = 200, QUERIES = 20000, ROUNDS = 5 };

#define SIDE_M 256.0

typedef struct traffic {
    cb_world *world;
    cb_nav_query *query;
    cb_platform_id trucks[MOST];
    cb_vec3 starts[MOST];
    int count;
    uint64_t seed;
} traffic;

static cb_vec3 draw_point(uint64_t *seed)
{
    const double x = cb_random_between(seed, 0, SIDE_M);
    return (cb_vec3){x, 0, cb_random_between(seed, 0, SIDE_M)};
}

// Each of these returns the microseconds for one of what it does.
static double add_trucks(traffic *t, int total)
{
    cb_error error;
    const int added = total - t->count;
    const bench_time start = bench_now();
    for (; t->count < total; t->count++) {
        const cb_pose pose = {.position = draw_point(&t->seed)};
        t->starts[t->count] = pose.position;
        bench_require(cb_platform_add(t->world, "truck", &pose, &t->trucks[t->count], &error),
                      &error);
    }
    bench_require(cb_world_update(t->world, &error), &error);
    return added ? bench_since(start).cpu_s * 1e6 / added : 0;
}

// At 15 m/s and 60 frames a second.
static double drive(traffic *t, bool docks_open)
{
    cb_error error;
    for (int i = 0; i < t->count; i++) {
        cb_platform_set_dock(t->world, t->trucks[i], NULL, docks_open);
    }
    bench_time best = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const bench_time start = bench_now();
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int i = 0; i < t->count; i++) {
                const cb_pose pose = {cb_add(t->starts[i], (cb_vec3){frame * 0.25, 0, 0}),
                                      {0, 0.01 * (frame % 2), 0, 1}};
                cb_platform_set_pose(t->world, t->trucks[i], &pose);
            }
            bench_require(cb_world_update(t->world, &error), &error);
        }
        best = bench_best(best, bench_since(start));
    }
    return best.cpu_s * 1e6 / FRAMES;
}

static double find_nearest(const traffic *t)
{
    bench_time best = {0};
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t seed = 1;
        cb_vec3 point;
        const bench_time start = bench_now();
        for (int i = 0; i < QUERIES; i++) {
            cb_nav_find_nearest(t->query, draw_point(&seed), 2, &point);
        }
        best = bench_best(best, bench_since(start));
    }
    return best.cpu_s * 1e6 / QUERIES;
}

int main(void)
{
    bench_enter_scratch();
    bench_generate("city", 2, 2);
    bench_run_build(&(cb_build_def){.input = "city/city.json", .output = "world", .only = "nav"});
    traffic t = {.seed = 2};
    cb_error error;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    bench_require(cb_world_open(&def, &t.world, &error), &error);
    bench_require(cb_world_load_near(t.world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_nav_query_create(t.world, NULL, &t.query, &error), &error);
    puts("Microseconds\nTrucks   Add one  A frame  With docks open  Nearest point");
    for (int count = 0; count <= MOST; count = count ? count * 10 : 10) {
        const double add_us = add_trucks(&t, count);
        const double closed_us = drive(&t, false), open_us = drive(&t, true);
        printf("%6d %9.1f %8.1f %16.1f %14.2f\n", count, add_us, closed_us, open_us,
               find_nearest(&t));
    }
    cb_nav_query_destroy(t.query);
    cb_world_close(t.world);
    return 0;
}

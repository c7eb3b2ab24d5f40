// A cut-out beside baking its tile again: bench_cutouts [WORLD]. See docs/performance.md.
#include "base/random.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"

#include "base/memory.h"
#include "citybake/citybake.h"

#include <stdio.h>

enum { CITY_SIDE = 4, ROUNDS = 3, CARS = 400, CROWD = 50 };

typedef struct street {
    cb_world *world;
    cb_nav_query *query;
    uint64_t seed;
    cb_error error;
} street;

// On the navmesh near street level, anywhere in the city.
static cb_cutout_def pick_car(street *s)
{
    const cb_box city = cb_world_ground(s->world)->bounds;
    cb_cutout_def car = {.struct_size = sizeof car, .size_m = {4.5, 1.5, 1.8}};
    cb_vec3 at = {0, 0, 0};
    do {
        at.x = cb_random_between(&s->seed, city.min.x, city.max.x);
        at.z = cb_random_between(&s->seed, city.min.z, city.max.z);
    } while (cb_nav_find_nearest(s->query, at, 1, &car.centre) != CB_OK);
    car.centre.y += car.size_m.y / 2;
    car.yaw_degrees = cb_random_between(&s->seed, 0, 360);
    return car;
}

// Returns whether the mean meets the target.
static bool time_cars(street *s, const char *name, double bake_s)
{
    double times_s[CARS], mean_s = 0;
    for (int i = 0; i < CARS; i++) {
        const cb_cutout_def car = pick_car(s);
        cb_cutout_id id;
        const bench_time start = bench_now();
        bench_require(cb_cutout_add(s->world, &car, &id, &s->error), &s->error);
        bench_require(cb_world_update(s->world, &s->error), &s->error);
        times_s[i] = bench_since(start).cpu_s;
        mean_s += times_s[i] / CARS;
        bench_require(cb_cutout_remove(s->world, id), &s->error);
        bench_require(cb_world_update(s->world, &s->error), &s->error);
    }
    qsort(times_s, CARS, sizeof *times_s, cb_compare_f64);
    printf("%-28s %8.3f %8.3f   1/%.0f\n", name, 1e3 * mean_s, 1e3 * times_s[CARS * 99 / 100],
           bake_s / mean_s);
    return mean_s <= bake_s / 20;
}

// A build that finds every tile in the cache does all the rest, so the difference is the baking.
static double time_baking(void)
{
    bench_time cold = {0}, warm = {0};
    for (int round = 0; round < ROUNDS; round++) {
        char cache[32];
        snprintf(cache, sizeof cache, "cache-%d", round);
        const cb_build_def def = {.input = "city/city.json",
                                  .output = "world",
                                  .cache = cache,
                                  .only = "nav",
                                  .threads = 1};
        cold = bench_best(cold, bench_run_build(&def).time);
        warm = bench_best(warm, bench_run_build(&def).time);
    }
    return cold.cpu_s - warm.cpu_s;
}

int main(int argc, char **argv)
{
    char *given = argc == 2 ? realpath(argv[1], NULL) : NULL;
    if (argc > 1 && !given) {
        fprintf(stderr, "usage: bench_cutouts [WORLD]\n");
        return 2;
    }
    bench_enter_scratch();
    bench_generate("city", CITY_SIDE, CITY_SIDE);
    const double bake_s = time_baking() / (CITY_SIDE * CITY_SIDE);

    street s = {.seed = 1};
    const cb_world_def def = {.struct_size = sizeof def, .path = given ? given : "world"};
    bench_require(cb_world_open(&def, &s.world, &s.error), &s.error);
    bench_require(cb_world_load_near(s.world, (cb_vec3){0, 0, 0}, INFINITY, &s.error), &s.error);
    bench_require(cb_world_update(s.world, &s.error), &s.error);
    bench_require(cb_nav_query_create(s.world, NULL, &s.query, &s.error), &s.error);
    printf("%zu polygons in %zu slots\n", cb_world_ground(s.world)->polygon_count,
           cb_world_ground(s.world)->slot_count);
    printf("%-28s %8s %8s   of a bake\n", "CPU ms", "mean", "p99");
    printf("%-28s %8.3f\n", "Baking a tile", 1e3 * bake_s);
    bool met = time_cars(&s, "A car, alone", bake_s);
    for (size_t i = 0; i < CROWD * cb_world_ground(s.world)->slot_count; i++) {
        const cb_cutout_def car = pick_car(&s);
        bench_require(cb_cutout_add(s.world, &car, NULL, &s.error), &s.error);
    }
    bench_require(cb_world_update(s.world, &s.error), &s.error);
    met = time_cars(&s, "A car, among 50 to a tile", bake_s) && met;
    cb_nav_query_destroy(s.query);
    cb_world_close(s.world);
    free(given);
    return met ? 0 : 1;
}

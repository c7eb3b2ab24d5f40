// Casts through a city, beside Embree: bench_collision [SCENE_OR_MESH]. See docs/performance.md.
#include "base/random.h"
#include "citybake/collision.h"
#include "inspect/totals/collision.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"
#include "tests/runtime/collision/placed.h"

#include <stdio.h>

enum { CITY_SIDE = 4, CAST_COUNT = 100000, ROUNDS = 3 };

typedef enum cast_kind { RAY, EMBREE_RAY, SIGHT, EMBREE_SIGHT, SPHERE, BOX, KIND_COUNT } cast_kind;

typedef struct contest {
    cb_world *world;
    placed_faces placed;
    cb_vec3 from[CAST_COUNT], to[CAST_COUNT];
} contest;

static bool is_blocked(const contest *self, cast_kind kind, cb_vec3 from, cb_vec3 to)
{
    cb_collision_hit hit = {.struct_size = sizeof hit};
    bool clear = true;
    cb_status status;
    switch (kind) {
    case EMBREE_RAY:
        return embree_cast(&self->placed, from, to, &hit.distance_m) != NULL;
    case EMBREE_SIGHT:
        return !embree_sees(&self->placed, from, to);
    case RAY:
        status = cb_collision_cast_ray(self->world, from, to, &hit);
        break;
    case SIGHT:
        status = cb_collision_test_sight(self->world, from, to, &clear);
        break;
    case SPHERE:
        status = cb_collision_cast_sphere(self->world, from, to, 0.4, &hit);
        break;
    default:
        status = cb_collision_cast_box(self->world, from, to, (cb_vec3){0.9, 0.7, 2.2},
                                       (const double[]){0, 0.3, 0, 1}, &hit);
    }
    static const cb_error failed = {"a cast failed"};
    bench_require(status, &failed);
    return hit.blocked || !clear;
}

// From 1.5 m above whatever is uppermost at a random place, in any direction within 15 degrees of
// level.
static void choose_casts(contest *self, double length_m)
{
    const cb_box bounds = self->placed.scene.bounds;
    uint64_t seed = 1;
    for (int i = 0; i < CAST_COUNT; i++) {
        const double x = cb_random_between(&seed, bounds.min.x, bounds.max.x);
        const double z = cb_random_between(&seed, bounds.min.z, bounds.max.z);
        double drop_m, sine, cosine, rise, run;
        embree_cast(&self->placed, (cb_vec3){x, bounds.max.y + 1, z}, (cb_vec3){x, bounds.min.y, z},
                    &drop_m);
        cb_sin_cos_degrees(cb_random_between(&seed, 0, 360), &sine, &cosine);
        cb_sin_cos_degrees(cb_random_between(&seed, -15, 15), &rise, &run);
        self->from[i] = (cb_vec3){x, bounds.max.y + 2.5 - drop_m, z};
        self->to[i] =
            cb_add(self->from[i], cb_scale((cb_vec3){run * cosine, rise, run * sine}, length_m));
    }
}

static void race(contest *self, double length_m)
{
    static const char *const names[] = {"ray",          "Embree ray", "sight",
                                        "Embree sight", "sphere",     "box"};
    choose_casts(self, length_m);
    bench_time best[KIND_COUNT] = {0};
    int blocked[KIND_COUNT];
    for (int turn = 0; turn < ROUNDS * KIND_COUNT; turn++) {
        const cast_kind kind = (cast_kind)(turn % KIND_COUNT);
        const bench_time start = bench_now();
        blocked[kind] = 0;
        for (int i = 0; i < CAST_COUNT; i++) {
            blocked[kind] += is_blocked(self, kind, self->from[i], self->to[i]);
        }
        best[kind] = bench_best(best[kind], bench_since(start));
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        printf("%4.0f m  %-13s %6.2f million a second, %d of %d blocked\n", length_m, names[kind],
               CAST_COUNT / best[kind].cpu_s / 1e6, blocked[kind], CAST_COUNT);
    }
}

static void print_sizes(const contest *self, const bench_build *build)
{
    cb_collision_totals totals;
    cb_error error;
    bench_require(cb_collision_measure(cb_world_store(self->world), &totals, &error), &error);
    const double triangles = (double)self->placed.faces.count, tiles = (double)totals.tiles;
    printf("%.0f triangles in %.0f tiles, built in %.2f CPU s\n", triangles, tiles,
           build->time.cpu_s);
    printf("In memory: %.0f bytes a tile, %.1f a triangle (Embree: %.1f). On disk: %.0f a tile\n",
           (double)totals.bytes / tiles, (double)totals.bytes / triangles,
           (double)self->placed.embree_bytes / triangles, (double)build->world_bytes / tiles);
}

int main(int argc, char **argv)
{
    static contest self;
    char *input = argc > 1 ? realpath(argv[1], NULL) : NULL;
    if (argc > 1 && !input) {
        perror(argv[1]);
        return 1;
    }
    bench_enter_scratch();
    if (!input) {
        bench_generate("city", CITY_SIDE, CITY_SIDE);
    }
    const cb_build_def def = {
        .input = input ? input : "city/city.json", .output = "world", .only = "collision"};
    const bench_build build = bench_run_build(&def);
    cb_error error;
    const cb_world_def world_def = {.struct_size = sizeof world_def, .path = "world"};
    bench_require(cb_world_open(&world_def, &self.world, &error), &error);
    bench_require(cb_world_load_near(self.world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_world_update(self.world, &error), &error);
    const cb_box bounds = cb_world_store(self.world)->table.source.bounds;
    bench_require(
        placed_faces_load(def.input, cb_lerp(bounds.min, bounds.max, 0.5), &self.placed, &error),
        &error);
    print_sizes(&self, &build);
    race(&self, 5);
    race(&self, 100);
    placed_faces_free(&self.placed);
    cb_world_close(self.world);
    free(input);
    return 0;
}

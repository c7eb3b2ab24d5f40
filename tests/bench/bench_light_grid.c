// Baked light beside a path trace, with its size and the speed of lookups:
// bench_light_grid [SCENE_OR_MESH]. See docs/performance.md.
#include "base/memory.h"
#include "base/random.h"
#include "inspect/totals/light.h"
#include "runtime/scenery/light/grid_format.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"
#include "tests/bench/path_tracer.h"

#include <stdio.h>

enum {
    CITY_SIDE = 2,
    POINT_COUNT = 400,
    PATH_SIDE = 24,
    SURVEY_COUNT = 1000,
    LOOKUP_COUNT = 50000
};

// A street is dry ground, open to the sky, and at most this far above the lowest tenth of such.
#define STREET_RISE_M 3

typedef struct contest {
    cb_scene scene;
    cb_world *worlds[2]; // By quality.
    uint8_t values[CB_MAX_STATES];
    cb_vec3 points[LOOKUP_COUNT]; // The first POINT_COUNT are traced.
    cb_light_cube truths[POINT_COUNT], halves[2][POINT_COUNT];
} contest;

static cb_vec3 find_dry_top(const path_tracer *tracer, uint64_t *seed)
{
    const cb_box box = tracer->palette.scene->bounds;
    for (;;) {
        const double x = cb_random_between(seed, box.min.x, box.max.x);
        const cb_vec3 top = {x, box.max.y + 1, cb_random_between(seed, box.min.z, box.max.z)};
        const cb_vec3 from = cb_sub(top, tracer->origin);
        const cb_ray ray = {{(float)from.x, (float)from.y, (float)from.z}, {0, -1, 0}, 0, INFINITY};
        cb_rays_hit hit;
        if (cb_rays_first(tracer->rays, &ray, &hit) && !cb_rays_face_of(tracer->rays, &hit)->tag) {
            return (cb_vec3){top.x, top.y - hit.distance, top.z};
        }
    }
}

// From 0.5 to 3 m above the street.
static void choose_points(contest *self, const path_tracer *tracer)
{
    uint64_t seed = 1;
    double heights[SURVEY_COUNT];
    for (int i = 0; i < SURVEY_COUNT; i++) {
        heights[i] = find_dry_top(tracer, &seed).y;
    }
    cb_sort(heights, SURVEY_COUNT, sizeof *heights, cb_compare_f64);
    for (int i = 0; i < LOOKUP_COUNT;) {
        self->points[i] = find_dry_top(tracer, &seed);
        if (self->points[i].y <= heights[SURVEY_COUNT / 10] + STREET_RISE_M) {
            self->points[i++].y += cb_random_between(&seed, 0.5, 3);
        }
    }
}

// The truth is the mean of two runs, whose difference shows how far it has converged.
static void trace_points(contest *self)
{
    path_tracer tracer;
    cb_error error;
    bench_require(path_tracer_open(&self->scene, self->values, &tracer, &error), &error);
    choose_points(self, &tracer);
    // With lamps at full strength, it takes more paths to converge.
    const int side = tracer.palette.lighting->lamps >= 1 ? 2 * PATH_SIDE : PATH_SIDE;
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < POINT_COUNT; i++) {
        for (int half = 0; half < 2; half++) {
            self->halves[half][i] = path_tracer_cube(&tracer, self->points[i], side,
                                                     cb_scramble(2 * (uint64_t)i + (uint64_t)half));
        }
        for (int k = 0; k < 18; k++) {
            self->truths[i].faces[k / 3][k % 3] =
                (self->halves[0][i].faces[k / 3][k % 3] + self->halves[1][i].faces[k / 3][k % 3]) /
                2;
        }
    }
    path_tracer_close(&tracer);
}

// The RMS error over the RMS of the truth: of all points together, and then of each point alone,
// which gives a dark alley the same say as a bright square.
static void print_error(const contest *self, const char *name, const cb_light_cube *cubes)
{
    double errors = 0, truths = 0, ratios = 0, worst = 0;
    int worst_point = 0;
    for (int i = 0; i < POINT_COUNT; i++) {
        double error = 0, truth = 0;
        for (int k = 0; k < 18; k++) {
            const double wanted = self->truths[i].faces[k / 3][k % 3];
            error += pow(cubes[i].faces[k / 3][k % 3] - wanted, 2);
            truth += wanted * wanted;
        }
        errors += error;
        truths += truth;
        const double ratio = truth > 0 ? error / truth : 0;
        ratios += ratio;
        worst_point = ratio > worst ? i : worst_point;
        worst = CB_MAX(worst, ratio);
    }
    const cb_vec3 at = self->points[worst_point];
    printf("  %-6s %5.1f%% together, %5.1f%% point by point, at worst %3.0f%% at %.2f,%.2f,%.2f\n",
           name, 100 * sqrt(errors / truths), 100 * sqrt(ratios / POINT_COUNT), 100 * sqrt(worst),
           at.x, at.y, at.z);
}

static void judge(contest *self)
{
    static cb_light_cube cubes[POINT_COUNT];
    static const cb_error failed = {"a lookup failed"};
    trace_points(self);
    for (int quality = 0; quality < 2; quality++) {
        cb_error error;
        cb_world *world = self->worlds[quality];
        bench_require(cb_world_want_states(world, self->values, &error), &error);
        bench_require(cb_world_update(world, &error), &error);
        bench_require(cb_light_sample_many(world, self->points, NULL, POINT_COUNT, cubes, NULL),
                      &failed);
        print_error(self, cb_light_quality_names[quality], cubes);
    }
    print_error(self, "noise", self->halves[0]);
}

// In millions a second. Points that are moved aside may fall in solids, where lookups try harder.
static double time_lookups(const contest *self, const cb_world *world, double aside_m)
{
    uint64_t seed = 1;
    const bench_time start = bench_now();
    for (int i = 0; i < LOOKUP_COUNT; i++) {
        cb_vec3 at = self->points[i];
        at.x += cb_random_between(&seed, -aside_m, aside_m);
        at.z += cb_random_between(&seed, -aside_m, aside_m);
        cb_light_cube cube;
        cb_light_sample(world, at, NULL, &cube);
    }
    return LOOKUP_COUNT / bench_since(start).cpu_s / 1e6;
}

// The dense grid has one packed cube for each node in the scene's bounds, and nothing else.
static void print_sizes(const contest *self, const cb_world *world)
{
    cb_light_totals totals;
    cb_error error;
    bench_require(cb_light_measure(cb_world_store(world), &totals, &error), &error);
    const cb_light_node low = cb_light_node_at(self->scene.bounds.min, totals.spacing_m),
                        high = cb_light_node_at(self->scene.bounds.max, totals.spacing_m);
    const double nodes = (high.x - low.x + 1.0) * (high.y - low.y + 1.0) * (high.z - low.z + 1.0);
    const double lightings =
        (double)totals.cube_bytes / (double)totals.probes / sizeof(cb_packed_cube);
    const double dense = nodes * lightings * sizeof(cb_packed_cube);
    printf("Probes: %.0f, or %.1f%% of %.0f nodes\n", (double)totals.probes,
           100 * (double)totals.probes / nodes, nodes);
    printf(
        "Bytes: %.0f, or %.1f%% of a dense grid's (cubes %.1f%%, walls %.1f%%), and %.1f%% of one "
        "of floats\n",
        (double)totals.bytes, 100 * (double)totals.bytes / dense,
        100 * (double)totals.cube_bytes / dense, 100 * (double)totals.wall_bytes / dense,
        100 * (double)totals.bytes / (nodes * lightings * sizeof(cb_light_cube)));
    printf("In memory, with what loading adds: %.1f%% of a dense grid's\n",
           100 * (double)(totals.bytes + totals.index_bytes) / dense);
}

static cb_world *bake(const char *input, cb_light_quality quality)
{
    const char *name = cb_light_quality_names[quality];
    const cb_build_def def = {
        .input = input, .output = name, .only = "light", .scene.light_quality = &quality};
    const bench_build build = bench_run_build(&def);
    printf("%s: built in %.1f CPU s, %.0f bytes on disk\n", name, build.time.cpu_s,
           (double)build.world_bytes);
    const cb_world_def world_def = {.struct_size = sizeof world_def, .path = name};
    cb_world *world;
    cb_error error;
    bench_require(cb_world_open(&world_def, &world, &error), &error);
    bench_require(cb_world_load_near(world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_world_update(world, &error), &error);
    return world;
}

// For each value of the first state that light follows.
static void judge_times(contest *self)
{
    if (self->scene.light_states.count == 0) {
        judge(self);
        return;
    }
    const uint32_t index = self->scene.light_states.items[0];
    const cb_state *state = &self->scene.states.items[index];
    for (size_t i = 0; i < state->values.count; i++) {
        printf("%s=%s\n", state->name, state->values.items[i]);
        self->values[index] = (uint8_t)i;
        judge(self);
    }
}

int main(int argc, char **argv)
{
    static contest self;
    char *path = argc > 1 ? realpath(argv[1], NULL) : NULL;
    if (argc > 1 && !path) {
        perror(argv[1]);
        return 1;
    }
    bench_enter_scratch();
    if (!path) {
        bench_generate("city", CITY_SIDE, CITY_SIDE);
    }
    const char *input = path ? path : "city/city.json";
    self.worlds[CB_LIGHT_QUICK] = bake(input, CB_LIGHT_QUICK);
    self.worlds[CB_LIGHT_FINAL] = bake(input, CB_LIGHT_FINAL);
    cb_error error;
    bench_require(cb_scene_load(input, &(cb_scene_options){0}, &self.scene, &error), &error);
    judge_times(&self);
    for (int quality = 0; quality < 2; quality++) {
        const cb_world *world = self.worlds[quality];
        printf("\n%s\n", cb_light_quality_names[quality]);
        print_sizes(&self, world);
        printf("Million lookups a second: %.2f in the street, %.2f within 4 m of it\n",
               time_lookups(&self, world, 0), time_lookups(&self, world, 4));
    }
    cb_scene_free(&self.scene);
    cb_world_close(self.worlds[CB_LIGHT_QUICK]);
    cb_world_close(self.worlds[CB_LIGHT_FINAL]);
    free(path);
    return 0;
}

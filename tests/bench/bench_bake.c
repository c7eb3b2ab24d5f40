// The navmesh bake beside stock Recast: bench_bake [SCENE_OR_MESH]. See docs/performance.md.
#include "base/file.h"
#include "tests/bench/measure.h"
#include "tests/bench/stock_input.h"

#include <stdio.h>

enum { ROUNDS = 3, CITY_SIDE = 4 };

// Recast is often quicker on tiles smaller than ours, so it gets both sizes and the better counts.
enum { SMALL_TILE_CELLS = 128 };

typedef struct stock_run {
    const char *input;
    int threads;
    int tile_cells; // Zero for the scene's own.
    bench_time time;
    stock_totals totals;
    size_t triangle_count;
    double peak_mb;
} stock_run;

// The clock starts with the triangles in memory, and stops before anything is written.
static void bake_stock(void *job)
{
    stock_run *run = job;
    stock_def def;
    cb_error error;
    bench_require(stock_load(run->input, &def, &error), &error);
    def.threads = run->threads;
    def.tile_cells = run->tile_cells = run->tile_cells > 0 ? run->tile_cells : def.tile_cells;
    const bench_time start = bench_now();
    stock_navmesh *navmesh = stock_bake(&def, &run->totals);
    run->time = bench_best(run->time, bench_since(start));
    run->triangle_count = def.triangle_count;
    stock_free(navmesh);
    free((void *)def.corners);
}

typedef struct contest {
    stock_run stock[2];
    bench_time ours;
    double our_peak_mb;
} contest;

// The sides take turns, so that a busy moment costs them alike.
static contest compete(const char *input, int threads)
{
    contest self = {
        .stock = {{.input = input, .threads = threads},
                  {.input = input, .threads = threads, .tile_cells = SMALL_TILE_CELLS}}};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < CB_COUNT_OF(self.stock); i++) {
            const double peak_mb = bench_apart_mb(bake_stock, &self.stock[i], sizeof *self.stock);
            self.stock[i].peak_mb = peak_mb;
        }
        char world[32]; // A new one each time, or its zones would be kept and not written.
        snprintf(world, sizeof world, "world-%d-%d", threads, round);
        const bench_build build = bench_run_build(
            &(cb_build_def){.input = input, .output = world, .only = "nav", .threads = threads});
        self.ours = bench_best(self.ours, build.time);
        self.our_peak_mb = build.peak_mb;
    }
    return self;
}

static void print_contest(const contest *self)
{
    const int threads = self->stock[0].threads;
    for (size_t i = 0; i < CB_COUNT_OF(self->stock); i++) {
        const stock_run *run = &self->stock[i];
        printf("Recast, %4d-cell tiles %8d %8.2f %8.2f %8.0f", run->tile_cells, threads,
               run->time.wall_s, run->time.cpu_s, run->peak_mb);
        printf("   %zu polygons, %zu tiles lost\n", run->totals.polygons, run->totals.lost_tiles);
    }
    printf("%-23s %8d %8.2f %8.2f %8.0f\n", "Citybake", threads, self->ours.wall_s,
           self->ours.cpu_s, self->our_peak_mb);
}

static void print_speedup(const char *name, bench_time slow, bench_time fast)
{
    printf("%-32s %7.2fx %7.2fx\n", name, slow.wall_s / fast.wall_s, slow.cpu_s / fast.cpu_s);
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_bake [SCENE_OR_MESH]\n");
        return 2;
    }
    char *given = argc == 2 ? realpath(argv[1], NULL) : NULL;
    if (argc == 2 && !given) {
        perror(argv[1]);
        return 2;
    }
    bench_enter_scratch();
    if (!given) {
        bench_generate("city", CITY_SIDE, CITY_SIDE);
    }
    const char *input = given ? given : "city/city.json";
    const contest one = compete(input, 1), two = compete(input, 2);

    printf("%s: %zu triangles, best of %d\n\n", cb_path_name(input), one.stock[0].triangle_count,
           ROUNDS);
    printf("%-23s %8s %8s %8s %8s\n", "", "threads", "wall s", "CPU s", "peak MB");
    print_contest(&one);
    print_contest(&two);
    printf("\n");
    print_speedup("Over Recast, one thread", bench_best(one.stock[0].time, one.stock[1].time),
                  one.ours);
    print_speedup("Over Recast, two threads", bench_best(two.stock[0].time, two.stock[1].time),
                  two.ours);
    printf("%-32s %7.2fx\n", "Two threads over one", one.ours.wall_s / two.ours.wall_s);
    free(given);
    return 0;
}

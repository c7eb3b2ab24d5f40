// Cold, unchanged and edited builds of the 700-tile city: bench_nightly. See docs/performance.md.
#include "base/file.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { ROUNDS = 3, MAX_PEAK_MB = 4000 };

#define PROP "block-7-25/street-lamp-1"

static cb_build_def full = {
    .input = "full/city.json", .output = "full-world", .cache = "full-cache"};
static cb_build_def tenth = {
    .input = "tenth/city.json", .output = "tenth-world", .cache = "tenth-cache"};

static void load_scene(void *job)
{
    cb_scene scene = {0};
    cb_error error;
    const bench_time start = bench_now();
    bench_require(cb_scene_load(full.input, NULL, &scene, &error), &error);
    *(bench_time *)job = bench_since(start);
    cb_scene_free(&scene);
}

static bench_build run_load(void)
{
    bench_time time = {0};
    const double peak_mb = bench_apart_mb(load_scene, &time, sizeof time);
    return (bench_build){.time = time, .peak_mb = peak_mb};
}

static void move_prop(int metres)
{
    cb_writer text = {0};
    cb_writer_format(&text,
                     "{\"version\": 1, \"objects\": [], "
                     "\"edits\": [{\"target\": \"" PROP "\", \"move\": [%d, 0, 0]}]}",
                     metres);
    cb_error error;
    bench_require(text.failed
                      ? CB_FAIL_MEMORY(&error)
                      : cb_file_write("full/edits.json", cb_writer_bytes(&text), false, &error),
                  &error);
    cb_writer_free(&text);
}

// The best time, and the worst of all else.
static void merge(bench_build *all, bench_build one)
{
    all->time = bench_best(all->time, one.time);
    all->peak_mb = fmax(all->peak_mb, one.peak_mb);
    all->units_run = CB_MAX(all->units_run, one.units_run);
    all->zones_written = CB_MAX(all->zones_written, one.zones_written);
}

static void print_row(const char *name, bench_build build)
{
    printf("%-24s %8.2f %8.2f %8.0f %8llu %8llu\n", name, build.time.wall_s, build.time.cpu_s,
           build.peak_mb, (unsigned long long)build.units_run,
           (unsigned long long)build.zones_written);
    fflush(stdout);
}

static bool judge(const char *name, bool met)
{
    printf("%-42s %s\n", name, met ? "met" : "MISSED");
    return met;
}

// By CPU time, which other work on the machine disturbs least.
static bool judge_ratio(const char *name, bench_build build, bench_build base, double most)
{
    const double ratio = build.time.cpu_s / base.time.cpu_s;
    printf("%-24s %7.3gx %7.3gx %s (at most %gx)\n", name, build.time.wall_s / base.time.wall_s,
           ratio, ratio <= most ? "met" : "MISSED", most);
    return ratio <= most;
}

int main(int argc, char **argv)
{
    full.only = tenth.only = argc == 2 ? argv[1] : NULL;
    if (argc > 2 || (full.only && full.only[0] == '-')) {
        fprintf(stderr, "usage: %s [PRODUCTS]\n", cb_path_name(argv[0]));
        return 2;
    }
    bench_enter_scratch();
    bench_generate("tenth", 7, 10);
    bench_generate("full", 14, 50);

    printf("%-24s %8s %8s %8s %8s %8s\n", "", "wall s", "CPU s", "peak MB", "units", "zones");
    const bench_build small = bench_run_build(&tenth);
    print_row("Cold build, 70 tiles", small);
    const bench_build cold = bench_run_build(&full);
    print_row("Cold build, 700 tiles", cold);

    bench_build load = {0}, unchanged = {0}, edited = {0};
    for (int round = 1; round <= ROUNDS; round++) {
        merge(&load, run_load());
        merge(&unchanged, bench_run_build(&full));
        move_prop(round);
        merge(&edited, bench_run_build(&full));
    }
    print_row("Load the scene", load);
    print_row("Unchanged rebuild", unchanged);
    print_row("One prop moved", edited);
    printf("\nThe world takes %.1f MB.\n\n", (double)cold.world_bytes / 1e6);

    bool met = judge_ratio("Unchanged over load", unchanged, load, 2);
    // Light makes the cold build long, and an edit must bake some of it again.
    met &= full.only ? judge_ratio("One prop over load", edited, load, 3)
                     : judge_ratio("One prop over cold", edited, cold, 0.02);
    met &= judge_ratio("700 tiles over 70", cold, small, 11);
    met &= judge("Unchanged runs no unit and writes no zone",
                 unchanged.units_run == 0 && unchanged.zones_written == 0);
    met &= judge("The moved prop reaches the world", edited.zones_written > 0);
    met &= judge("Peak memory is under 4 GB",
                 fmax(cold.peak_mb, fmax(unchanged.peak_mb, edited.peak_mb)) < MAX_PEAK_MB);
    return met ? 0 : 1;
}

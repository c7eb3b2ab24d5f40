// Half an hour in a living city, judged from outside. See docs/performance.md.
//
//     bench_soak                          a generated city, and then the director's picks
//     bench_soak WORLD SCENARIO [SEED]    any other game
#include "tests/bench/measure.h"
#include "tests/inspect/simulate/match.h"

#include <inttypes.h>
#include <stdio.h>

enum { TILES = 6, SECONDS = 1800, TICKS_BETWEEN_CHECKS = 10 };

static bool report(const match *m, const referee *watcher)
{
    for (size_t i = 0; i < m->tally.events.count; i++) {
        printf("%-24s %9" PRIu64 "\n", m->tally.events.items[i].kind,
               m->tally.events.items[i].count);
    }
    for (size_t i = 0; i < m->tally.time_count; i++) {
        const cb_tick_times *times = &m->tally.times[i];
        printf("%-12s at most %5zu actors, median %.3f ms, p99 %.3f ms\n", times->name,
               times->most_actors, 1e3 * times->ranks.median_s, 1e3 * times->ranks.p99_s);
    }
    printf("%" PRIu64 " places checked, %" PRIu64 " arrivals, %" PRIu64 " departures\n",
           watcher->checks, watcher->arrivals, watcher->departures);
    for (int i = 0; i < FAULT_COUNT; i++) {
        printf("%-24s %9" PRIu64 "\n", referee_fault_names[i], watcher->faults[i]);
    }
    for (size_t i = 0; i < watcher->examples.count; i++) {
        puts(watcher->examples.items[i]);
    }
    return watcher->examples.count == 0;
}

static bool soak(const char *world, const char *scenario, uint64_t seed)
{
    cb_error error;
    match m;
    referee watcher;
    bench_require(match_open(&m, world, scenario, seed, &error), &error);
    bench_require(referee_begin(&watcher, world, TICKS_BETWEEN_CHECKS, &error), &error);
    bench_require(match_play(&m, &watcher, &error), &error);
    const bool is_clean = report(&m, &watcher);
    referee_end(&watcher);
    match_end(&m);
    return is_clean;
}

static bool weigh(void)
{
    cb_error error;
    uint64_t picks[WEIGHED_SITES] = {0};
    bench_require(write_quoted("weighed.json", weighed_scene, &error), &error);
    bench_run_build(
        &(cb_build_def){.input = "weighed.json", .output = "weighed", .only = "spawns"});
    bench_require(count_picks("weighed", SECONDS, 1, picks, &error), &error);
    printf("picks of the weights 1 to %d:", WEIGHED_SITES);
    for (int i = 0; i < WEIGHED_SITES; i++) {
        printf(" %" PRIu64, picks[i]);
    }
    printf("; chi-square %.1f, limit %.1f\n", picks_chi_square(picks), CHI_SQUARE_LIMIT);
    return picks_chi_square(picks) < CHI_SQUARE_LIMIT;
}

static void make_city(void)
{
    cb_error error;
    cb_vec3 start;
    bench_generate("city", TILES, TILES);
    bench_run_build(
        &(cb_build_def){.input = "city/city.json", .output = "world", .only = "spawns,collision"});
    bench_require(street_start("city/scenarios/street.json", &start, &error), &error);
    char *scenario = soak_scenario(start, SECONDS);
    bench_require(write_quoted("soak.json", scenario ? scenario : "", &error), &error);
    free(scenario);
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        return soak(argv[1], argv[2], argc > 3 ? strtoull(argv[3], NULL, 10) : 1) ? 0 : 1;
    }
    bench_enter_scratch();
    make_city();
    const bool is_clean = soak("world", "soak.json", 1);
    return weigh() && is_clean ? 0 : 1;
}

// Long seeded fights, judged from outside. See docs/performance.md.
//
//     bench_fights [SEEDS]                 in a generated city, for each seed from 1
//     bench_fights WORLD SCENARIO SEED     any other fight with the shipped data, on normal
#include "tests/bench/measure.h"
#include "tests/inspect/simulate/match.h"
#include "tests/inspect/simulate/umpire.h"

#include <inttypes.h>
#include <stdio.h>

enum { USUAL_SEEDS = 18, SECONDS = 600, NORMAL = 1 };

static void judge(const char *world, const char *scenario, uint64_t seed, umpire_limits limits,
                  umpire *total)
{
    cb_error error;
    match m;
    umpire u;
    bench_require(match_open(&m, world, scenario, seed, &error), &error);
    bench_require(umpire_begin(&u, &m.game, limits, &error), &error);
    bench_require(umpire_watch(&u, &m.game, &error), &error);
    for (size_t i = 0; i < u.examples.count; i++) {
        printf("%s: %s\n", scenario, u.examples.items[i]);
    }
    total->jobs += u.jobs;
    total->hits += u.hits;
    total->places += u.places;
    total->longest_wait_s = CB_MAX(total->longest_wait_s, u.longest_wait_s);
    for (int i = 0; i < FOUL_COUNT; i++) {
        total->fouls[i] += u.fouls[i];
    }
    umpire_end(&u);
    match_end(&m);
}

static void judge_city(uint64_t seeds, umpire *total)
{
    static const char *const shipped[] = {
        "city/scenarios/brawl.json", "city/scenarios/stealth.json", "city/scenarios/truck.json"};
    cb_error error;
    cb_vec3 start;
    bench_enter_scratch();
    bench_generate("city", 2, 2);
    bench_run_build(&(cb_build_def){
        .input = "city/city.json", .output = "world", .only = "nav,collision,svo,markup,ai"});
    bench_require(street_start(shipped[0], &start, &error), &error);
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        const umpire_limits limits = umpire_shipped_limits[seed / 3 % UMPIRE_DIFFICULTIES];
        char *scenario = umpire_scenario(start, SECONDS, limits.difficulty, seed);
        bench_require(write_quoted("long.json", scenario ? scenario : "", &error), &error);
        free(scenario);
        judge("world", "long.json", seed, limits, total);
        for (size_t i = 0; i < CB_COUNT_OF(shipped); i++) {
            judge("world", shipped[i], seed, umpire_shipped_limits[NORMAL], total);
        }
    }
}

int main(int argc, char **argv)
{
    umpire total = {0};
    if (argc > 3) {
        judge(argv[1], argv[2], strtoull(argv[3], NULL, 10), umpire_shipped_limits[NORMAL], &total);
    } else {
        judge_city(argc > 1 ? strtoull(argv[1], NULL, 10) : USUAL_SEEDS, &total);
    }
    printf("%" PRIu64 " jobs, %" PRIu64 " hits on the player, %" PRIu64
           " places; the longest wait was %.0f s\n",
           total.jobs, total.hits, total.places, total.longest_wait_s);
    uint64_t fouls = 0;
    for (int i = 0; i < FOUL_COUNT; i++) {
        printf("%-16s %9" PRIu64 "\n", umpire_foul_names[i], total.fouls[i]);
        fouls += total.fouls[i];
    }
    return fouls == 0 ? 0 : 1;
}

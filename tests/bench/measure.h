// What the benchmarks share: timing, a scratch folder and a generated city. A failure prints its
// message and exits.
#ifndef CB_TESTS_BENCH_MEASURE_H
#define CB_TESTS_BENCH_MEASURE_H

#include "builders/pipeline/build.h"

typedef struct bench_time {
    double wall_s, cpu_s;
} bench_time;

bench_time bench_now(void);
bench_time bench_since(bench_time start);

// The lesser of each. A time of zero stands for none yet.
bench_time bench_best(bench_time a, bench_time b);

void bench_require(cb_status status, const cb_error *error);

// Moves into a new temporary folder, which is removed at exit.
void bench_enter_scratch(void);

// Runs `work` in a process of its own, so that it starts with a cold heap as a command does. What
// it writes to the `size` bytes of `job` comes back. Returns that process's peak resident memory.
// OpenMP does not survive a fork, so the calling process must not have used it.
double bench_apart_mb(void (*work)(void *job), void *job, size_t size);

// Writes `folder`/city.json and its files, with the default seed.
void bench_generate(const char *folder, int tiles_x, int tiles_z);

typedef struct bench_build {
    bench_time time;
    double peak_mb;
    uint64_t units_run, zones_written, world_bytes;
} bench_build;

// One whole build, in a process of its own.
bench_build bench_run_build(const cb_build_def *def);

#endif

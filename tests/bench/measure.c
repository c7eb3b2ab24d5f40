#include "tests/bench/measure.h"

#include "base/clock.h"
#include "fixtures/city.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

bench_time bench_now(void)
{
    return (bench_time){cb_clock_seconds(), cb_clock_cpu_seconds()};
}

bench_time bench_since(bench_time start)
{
    const bench_time now = bench_now();
    return (bench_time){now.wall_s - start.wall_s, now.cpu_s - start.cpu_s};
}

bench_time bench_best(bench_time a, bench_time b)
{
    if (a.wall_s == 0 || b.wall_s == 0) {
        return a.wall_s == 0 ? b : a;
    }
    return (bench_time){fmin(a.wall_s, b.wall_s), fmin(a.cpu_s, b.cpu_s)};
}

static _Noreturn void give_up(const char *message)
{
    fprintf(stderr, "error: %s\n", message);
    exit(EXIT_FAILURE);
}

void bench_require(cb_status status, const cb_error *error)
{
    if (status != CB_OK) {
        give_up(error->message);
    }
}

static void *scratch;
static pid_t scratch_owner;

static void leave_scratch(void)
{
    if (getpid() == scratch_owner) {
        scratch_leave(&scratch);
    }
}

void bench_enter_scratch(void)
{
    scratch_owner = getpid();
    if (scratch_enter(&scratch) != 0 || atexit(leave_scratch) != 0) {
        give_up("cannot make a temporary folder; check TMPDIR");
    }
}

double bench_apart_mb(void (*work)(void *job), void *job, size_t size)
{
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        give_up("out of memory");
    }
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        work(job);
        memcpy(shared, job, size);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        give_up("a measurement did not finish");
    }
    memcpy(job, shared, size);
    munmap(shared, size);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

typedef struct city_job {
    cb_city_def def;
    const char *folder;
} city_job;

static void generate_city(void *job)
{
    const city_job *self = job;
    cb_city_report report = {0};
    cb_error error;
    bench_require(cb_city_generate(&self->def, self->folder, &report, &error), &error);
    cb_city_report_free(&report);
}

void bench_generate(const char *folder, int tiles_x, int tiles_z)
{
    city_job job = {{tiles_x, tiles_z, 1}, folder};
    bench_apart_mb(generate_city, &job, sizeof job);
}

typedef struct build_job {
    const cb_build_def *def;
    bench_build result;
} build_job;

static void build_world(void *job)
{
    build_job *self = job;
    cb_build_report report = {0};
    cb_error error;
    const bench_time start = bench_now();
    bench_require(cb_build(self->def, &report, &error), &error);
    self->result = (bench_build){.time = bench_since(start),
                                 .units_run = report.units_run,
                                 .zones_written = report.zones_written,
                                 .world_bytes = report.world_bytes};
    cb_build_report_free(&report);
}

bench_build bench_run_build(const cb_build_def *def)
{
    build_job job = {.def = def};
    const double peak_mb = bench_apart_mb(build_world, &job, sizeof job);
    job.result.peak_mb = peak_mb;
    return job.result;
}

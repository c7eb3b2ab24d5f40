// What a tick costs each ground mover, by their number. See docs/performance.md.
#include "base/memory.h"
#include "base/random.h"
#include "citybake/crowd.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { MOST = 10000, WARM_TICKS = 60, TICKS = 30, ROUNDS = 3 };

#define TICK_S (1.0 / 30)
#define SIDE_M 256.0
#define ERRAND_M 40.0

typedef struct town {
    cb_world *world;
    cb_nav_query *query;
    cb_crowd *crowd;
    cb_body bodies[MOST];
    cb_follower *followers[MOST];
    uint32_t count;
    uint64_t seed;
} town;

static void send_on_errand(town *t, uint32_t i)
{
    cb_vec3 goal = t->bodies[i].position;
    cb_nav_find_random_point(t->query, goal, ERRAND_M, &t->seed, &goal);
    cb_follower_set_goal(t->followers[i], t->query, goal);
}

static void add_walker(town *t)
{
    cb_error error;
    cb_vec3 at = {0};
    do {
        at.x = cb_random_between(&t->seed, 0, SIDE_M);
        at.z = cb_random_between(&t->seed, 0, SIDE_M);
    } while (cb_nav_find_nearest(t->query, at, 0.4, &t->bodies[t->count].position) != CB_OK);
    const cb_ground_mover_def def = {.struct_size = sizeof def,
                                     .radius_m = 0.3,
                                     .speed_m_s = cb_random_between(&t->seed, 1.1, 1.7)};
    bench_require(cb_crowd_add(t->crowd, t->count, &def, &error), &error);
    bench_require(cb_follower_create(t->world, NULL, &t->followers[t->count], &error), &error);
    send_on_errand(t, t->count++);
}

static void follow(town *t)
{
    for (uint32_t i = 0; i < t->count; i++) {
        cb_follower_step step = {.struct_size = sizeof step};
        const cb_status status =
            cb_follower_update(t->followers[i], t->query, t->bodies[i].position, &step);
        cb_crowd_follow(t->crowd, i, &step);
        if (status != CB_OK || step.arrived || step.link_kind) {
            send_on_errand(t, i);
        }
    }
}

// Writes the microseconds that a mover's tick took to begin, to follow and to move.
static void run(town *t, int ticks, double us[3])
{
    const cb_error error = {"the crowd refused a tick"};
    const double scale = 1e6 / ticks / t->count;
    us[0] = us[1] = us[2] = 0;
    for (int tick = 0; tick < ticks; tick++) {
        bench_time start = bench_now();
        bench_require(cb_crowd_begin(t->crowd, t->bodies, t->count, TICK_S), &error);
        us[0] += bench_since(start).cpu_s * scale;
        start = bench_now();
        follow(t);
        us[1] += bench_since(start).cpu_s * scale;
        start = bench_now();
        bench_require(cb_crowd_move(t->crowd, t->query, 0, t->count), &error);
        us[2] += bench_since(start).cpu_s * scale;
    }
}

static void measure(town *t)
{
    double us[3], best[3] = {INFINITY, INFINITY, INFINITY}, speed = 0;
    run(t, WARM_TICKS, us);
    for (int round = 0; round < ROUNDS; round++) {
        run(t, TICKS, us);
        for (size_t i = 0; i < CB_COUNT_OF(us); i++) {
            best[i] = fmin(best[i], us[i]);
        }
    }
    for (uint32_t i = 0; i < t->count; i++) {
        speed += cb_length(t->bodies[i].velocity) / t->count;
    }
    printf("%6u %7.2f %7.2f %7.2f %9.2f\n", t->count, best[0], best[1], best[2], speed);
}

int main(void)
{
    static town t = {.seed = 1};
    bench_enter_scratch();
    bench_generate("city", 2, 2);
    bench_run_build(&(cb_build_def){.input = "city/city.json", .output = "world", .only = "nav"});
    cb_error error;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    const cb_crowd_def crowd = {.struct_size = sizeof crowd, .max_movers = MOST};
    bench_require(cb_world_open(&def, &t.world, &error), &error);
    bench_require(cb_world_load_near(t.world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_world_update(t.world, &error), &error);
    bench_require(cb_nav_query_create(t.world, NULL, &t.query, &error), &error);
    bench_require(cb_crowd_create(t.world, &crowd, &t.crowd, &error), &error);
    puts("CPU microseconds for a mover's tick\nMovers   Begin  Follow    Move  Mean m/s");
    for (uint32_t count = MOST / 10; count <= MOST; count *= 10) {
        while (t.count < count) {
            add_walker(&t);
        }
        measure(&t);
    }
    for (uint32_t i = 0; i < t.count; i++) {
        cb_follower_destroy(t.followers[i]);
    }
    cb_crowd_destroy(t.crowd);
    cb_nav_query_destroy(t.query);
    cb_world_close(t.world);
    return 0;
}

// The lane graph of the 700-tile city, and the time that its cars take to tick on one core.
#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "runtime/edition.h"
#include "runtime/life/traffic/lanes.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { TICKS = 9000, PEOPLE = 500, CHASE_POINTS = 16 };

static uint32_t count_cars(const cb_traffic *traffic, double least_m_s)
{
    cb_car car = {.struct_size = sizeof car};
    uint32_t count = 0;
    for (uint32_t i = 0; cb_traffic_get_car(traffic, i, &car); i++) {
        count += car.speed_m_s >= least_m_s;
    }
    return count;
}

// The player flies along the island at 10 m/s. People are scattered afresh each second.
static void run(const cb_world *world, uint32_t max_cars, bool has_chase)
{
    static double times_ms[TICKS];
    static cb_traffic_obstacle people[PEOPLE];
    cb_error error;
    cb_traffic *traffic;
    const cb_traffic_def def = {sizeof def, max_cars, .radius_m = 700};
    bench_require(cb_traffic_create(world, &def, &traffic, &error), &error);
    const cb_box bounds = world->now->store.table.source.bounds;
    cb_tick tick = {sizeof tick, 1.0 / 30, .player.position = cb_lerp(bounds.min, bounds.max, 0.5)};
    cb_vec3 *at = &tick.player.position, chase[CHASE_POINTS];
    *at = (cb_vec3){at->x, 0, at->z - 1500};
    bench_require(cb_traffic_tick(traffic, &tick, &error), &error);
    uint64_t random = 1, cars = 0, moving = 0;
    for (int i = 0; i < TICKS; i++) {
        at->z += 10 * tick.dt_s;
        tick.eye = cb_add(*at, (cb_vec3){0, 3, -5});
        tick.forward.z = 1;
        for (int k = 0; i % 30 == 0 && k < PEOPLE; k++) {
            people[k].position.x = at->x + cb_random_between(&random, -300, 300);
            people[k].position.z = at->z + cb_random_between(&random, -300, 300);
        }
        for (int k = 0; k < CHASE_POINTS; k++) {
            chase[k] = cb_add(*at, (cb_vec3){0, 0, 20.0 * k});
        }
        const double start_s = cb_clock_thread_seconds();
        bench_require(cb_traffic_set_obstacles(traffic, people, PEOPLE, &error), &error);
        bench_require(
            cb_traffic_set_chase(traffic, chase, has_chase ? CHASE_POINTS : 0, 10, &error), &error);
        bench_require(cb_traffic_tick(traffic, &tick, &error), &error);
        times_ms[i] = 1e3 * (cb_clock_thread_seconds() - start_s);
        cars += count_cars(traffic, 0);
        moving += count_cars(traffic, 0.5);
    }
    cb_sort(times_ms, TICKS, sizeof *times_ms, cb_compare_f64);
    printf("%.0f cars, %.0f of them moving%s: %.3f ms at the median, %.3f at p99\n",
           (double)cars / TICKS, (double)moving / TICKS, has_chase ? ", a new chase each tick" : "",
           times_ms[TICKS / 2], times_ms[TICKS * 99 / 100]);
    cb_traffic_destroy(traffic);
}

int main(void)
{
    bench_enter_scratch();
    bench_generate("city", 14, 50);
    const bench_build built = bench_run_build(
        &(cb_build_def){.input = "city/city.json", .output = "world", .only = "lanes"});
    cb_error error;
    cb_world *world;
    bench_require(
        cb_world_open(&(cb_world_def){sizeof(cb_world_def), .path = "world"}, &world, &error),
        &error);
    const cb_lanes *lanes = world->now->lanes;
    printf("%u lanes, %u turns, %u junctions: %.0f kB on disc and %.0f kB in memory\n",
           lanes->lane_count, lanes->turn_count, lanes->junction_count,
           (double)built.world_bytes / 1e3, (double)cb_lanes_memory_bytes(lanes) / 1e3);
    printf("built in %.2f CPU s, with loading the scene\n", built.time.cpu_s);
    run(world, 180, false);
    run(world, 800, false);
    run(world, 800, true);
    cb_world_close(world);
    return 0;
}

// Times obstruction lookups beside the casts that they replace, and whole ticks of 100 arms, in a
// hall of pillars and walls.
#include "base/memory.h"
#include "base/random.h"
#include "citybake/citybake.h"
#include "runtime/ai/swarm/obstructions.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { PLACES = 4096, ROUNDS = 5, ARMS = 100, TICKS = 3600, OBSTACLES = 90 };

static const cb_arm_tip tip = {4.5, 0.3, 1};
static const cb_box hall = {{32, 0, 32}, {96, 4, 96}};

static cb_vec3 any_feet(uint64_t *seed)
{
    const double x = cb_random_between(seed, hall.min.x, hall.max.x);
    return (cb_vec3){x, 0, cb_random_between(seed, hall.min.z, hall.max.z)};
}

static void write_hall(FILE *scene, FILE *data)
{
    fprintf(data,
            "{\"swarms\": {\"dark\": {\"arms\": %d, \"tasks_at_once\": 8,"
            " \"stances\": {\"relaxed_arms\": %d}, \"tasks\": {"
            "\"crush\": {\"arms\": 4, \"targets\": {\"player\": {}}},"
            "\"watch\": {\"type\": \"watch\", \"arms\": 2, \"targets\": {\"player\": {}}}}}}}",
            ARMS, ARMS);
    fputs("{\"version\": 1, \"bots\": [\"swarm.json\"], \"objects\": ["
          "{\"type\": \"swarm_area\", \"position\": [64, 2, 64], \"size\": [64, 4, 64]},"
          "{\"type\": \"box\", \"position\": [64, -0.5, 64], \"size\": [100, 1, 100]}",
          scene);
    uint64_t seed = 1;
    for (int i = 0; i < OBSTACLES; i++) {
        const cb_vec3 at = any_feet(&seed);
        fprintf(
            scene,
            ",{\"type\": \"box\", \"position\": [%g, 3, %g], \"yaw\": %d, \"size\": [0.6, 6, %d]}",
            at.x, at.z, 37 * i % 360, 1 + i % 4);
    }
    fputs("]}", scene);
}

static cb_world *bake_hall(void)
{
    cb_error error = {"the hall cannot be written"};
    FILE *scene = fopen("hall.json", "w"), *data = fopen("swarm.json", "w");
    if (scene && data) {
        write_hall(scene, data);
    }
    const bool has_scene = scene && fclose(scene) == 0, has_data = data && fclose(data) == 0;
    bench_require(has_scene && has_data ? CB_OK : CB_ERR_IO, &error);
    bench_run_build(
        &(cb_build_def){.input = "hall.json", .output = "world", .only = "obstructions,ai"});
    cb_world *world;
    bench_require(
        cb_world_open(&(cb_world_def){sizeof(cb_world_def), .path = "world"}, &world, &error),
        &error);
    bench_require(cb_world_load_near(world, hall.min, 200, &error), &error);
    bench_require(cb_world_update(world, &error), &error);
    return world;
}

static cb_vec3 any_standing_place(const cb_world *world, uint64_t *seed)
{
    for (;;) {
        const cb_vec3 feet = any_feet(seed), chest = {feet.x, 1, feet.z};
        cb_collision_hit hit = {.struct_size = sizeof hit};
        cb_collision_cast_sphere(world, chest, chest, 0.35, &hit);
        if (!hit.blocked) {
            return feet;
        }
    }
}

// Seconds for each answer.
static double time_answers(const cb_world *world, bool casts, bool is_anywhere)
{
    static cb_vec3 places[PLACES];
    static volatile uint64_t sink;
    uint64_t seed = 2;
    for (int i = 0; i < PLACES; i++) {
        places[i] = is_anywhere ? any_feet(&seed) : any_standing_place(world, &seed);
    }
    const cb_moment moment = {.world = world};
    const int count = casts ? PLACES : 50 * PLACES;
    bench_time best = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const bench_time start = bench_now();
        for (int i = 0; i < count; i++) {
            uint64_t blocked;
            if (casts) {
                cb_obstructions_cast(&moment, &tip, places[i % PLACES], &blocked);
            } else {
                blocked = cb_obstructions_around(&moment, NULL, &tip, places[i % PLACES]);
            }
            sink ^= blocked;
        }
        best = bench_best(best, bench_since(start));
    }
    return best.cpu_s / count;
}

typedef struct fight {
    double ticks_s[TICKS]; // The least of the rounds, which are all the same fight.
    int present, strikes;
} fight;

static void play(const cb_world *world, bool poses_arms, fight *seen)
{
    cb_swarm *swarm;
    cb_error error;
    bench_require(cb_swarm_create(world, NULL, &swarm, &error), &error);
    cb_swarm_set_fighting(swarm, true);
    seen->present = seen->strikes = 0;
    for (int i = 0; i < TICKS; i++) {
        const cb_vec3 feet = {64 + 20 * sin(i * 0.0013), 0, 64 + 20 * sin(i * 0.0017)};
        const cb_tick tick = {sizeof tick, 1.0 / 60, .player = {feet, .facing = {0, 0, 1}}};
        const bench_time start = bench_now();
        bench_require(cb_swarm_tick(swarm, &tick, &error), &error);
        for (cb_event event = {.struct_size = sizeof event}; cb_swarm_poll(swarm, &event);) {
            seen->strikes +=
                event.kind == CB_EVENT_ATTACK_HIT || event.kind == CB_EVENT_ATTACK_MISSED;
        }
        for (uint32_t arm = 1; poses_arms && arm <= ARMS; arm++) {
            cb_pose poses[CB_SWARM_JOINTS];
            for (int k = 0; k < CB_SWARM_JOINTS; k++) {
                poses[k] = (cb_pose){{k % 2 * 0.01, 0, 0.3 * k}, {0, 0, 0, 1}};
            }
            cb_swarm_get_poses(swarm, arm, poses, 0.5, poses);
        }
        const double took_s = bench_since(start).wall_s;
        seen->ticks_s[i] = seen->ticks_s[i] > 0 ? fmin(seen->ticks_s[i], took_s) : took_s;
        for (uint32_t arm = 1; arm <= ARMS; arm++) {
            cb_swarm_arm_info info = {.struct_size = sizeof info};
            seen->present += cb_swarm_get_arm(swarm, arm, &info) == CB_OK && info.is_present;
        }
    }
    cb_swarm_destroy(swarm);
}

static void time_ticks(const cb_world *world, bool poses_arms)
{
    fight seen = {0};
    for (int round = 0; round < ROUNDS; round++) {
        play(world, poses_arms, &seen);
    }
    cb_sort(seen.ticks_s, TICKS, sizeof *seen.ticks_s, cb_compare_f64);
    printf("A tick%s: median %.3f ms, worst %.3f ms (%.1f arms present, %d strikes)\n",
           poses_arms ? ", and every arm's animated pose" : "", seen.ticks_s[TICKS / 2] * 1e3,
           seen.ticks_s[TICKS - 1] * 1e3, (double)seen.present / TICKS, seen.strikes);
}

static void time_scan(const cb_world *world)
{
    cb_swarm *swarm;
    cb_error error;
    bench_require(cb_swarm_create(world, NULL, &swarm, &error), &error);
    const bench_time start = bench_now();
    bench_require(cb_swarm_scan(swarm, hall.min, hall.max, NULL, NULL, &error), &error);
    printf("Scanning 64 by 64 m: %.2f s\n", bench_since(start).cpu_s);
    cb_swarm_destroy(swarm);
}

int main(void)
{
    bench_enter_scratch();
    cb_world *world = bake_hall();
    for (int is_anywhere = 0; is_anywhere < 2; is_anywhere++) {
        const double casts_s = time_answers(world, true, is_anywhere);
        const double lookup_s = time_answers(world, false, is_anywhere);
        printf("%s, 64 casts: %.0f ns. A lookup: %.0f ns, %.0f times faster\n",
               is_anywhere ? "Inside walls too" : "Where a body can stand", casts_s * 1e9,
               lookup_s * 1e9, casts_s / lookup_s);
    }
    time_scan(world);
    time_ticks(world, false);
    time_ticks(world, true);
    cb_world_close(world);
    return 0;
}

// Paths beside the exact search and stock Detour: bench_paths [WORLD]. See docs/performance.md.
#include "base/memory.h"
#include "base/random.h"
#include "citybake/citybake.h"
#include "runtime/ground/path.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"
#include "tests/bench/stock_world.h"

#include <malloc.h>
#include <stdio.h>

enum { CITY_X = 14, CITY_Z = 50 };
enum { PAIRS = 200, UNREACHABLE_PAIRS = 30, ROUNDS = 2, MAX_DRAWS = 1000000 };
enum { MAX_POINTS = 16384, EXACT_NODES = 1 << 23 };

typedef struct pair {
    cb_vec3 from, to;
} pair;

typedef struct bench {
    const cb_ground *ground;
    cb_nav_query *query, *exact;
    stock_paths *detour;
    uint64_t seed;
    cb_nav_path path;
    pair pairs[PAIRS];
    int count;
    double resident_mb;
    bool missed;
} bench;

// Streets are taken to lie at a height of zero.
static bool draw_point(bench *b, bool on_street, cb_vec3 *point)
{
    const cb_box box = b->ground->bounds;
    const double x = cb_random_between(&b->seed, box.min.x, box.max.x);
    const double z = cb_random_between(&b->seed, box.min.z, box.max.z);
    const cb_vec3 at = {x, on_street ? 0 : cb_random_between(&b->seed, 5, box.max.y), z};
    return cb_nav_find_nearest(b->query, at, 1, point) == CB_OK;
}

static void draw_pairs(bench *b, int count, double least_m, double most_m, cb_status wanted)
{
    b->count = 0;
    for (int draw = 0; draw < MAX_DRAWS && b->count < count; draw++) {
        pair *p = &b->pairs[b->count];
        b->count += draw_point(b, true, &p->from) && draw_point(b, wanted == CB_OK, &p->to) &&
                    cb_distance(p->from, p->to) >= least_m &&
                    cb_distance(p->from, p->to) <= most_m &&
                    cb_nav_can_reach(b->query, p->from, p->to) == wanted;
    }
}

static double ask_detour(const bench *b, const pair *p)
{
    const float from[3] = {(float)p->from.x, (float)p->from.y, (float)p->from.z};
    const float to[3] = {(float)p->to.x, (float)p->to.y, (float)p->to.z};
    return stock_paths_find(b->detour, from, to);
}

static void judge(bench *b, bool met)
{
    printf("%s\n", met ? "" : "   MISSED");
    b->missed = b->missed || !met;
}

// True if the excesses meet the targets.
static bool print_excess(const char *name, double *excess, int complete, int count)
{
    cb_sort(excess, (size_t)complete, sizeof *excess, cb_compare_f64);
    double mean = 0;
    for (int i = 0; i < complete; i++) {
        mean += excess[i] / complete;
    }
    const double p99 = complete ? excess[complete * 99 / 100] : 0;
    printf("  %-9s %3d of %3d complete; over the exact: mean %.3f%%, p99 %.2f%%, most %.2f%%", name,
           complete, count, 100 * mean, 100 * p99, complete ? 100 * excess[complete - 1] : 0);
    return complete == count && mean <= 0.005 && p99 <= 0.02;
}

static void compare_costs(bench *b, bool uniform)
{
    double ours[PAIRS], theirs[PAIRS];
    int our_count = 0, their_count = 0;
    for (const pair *p = b->pairs; p < b->pairs + b->count; p++) {
        const cb_status exact = cb_query_find_exact_path(b->exact, p->from, p->to, &b->path);
        bench_require(exact, &(cb_error){"the exact search found no path"});
        const double least = b->path.cost, length_m = uniform ? ask_detour(b, p) : -1;
        if (cb_nav_find_path(b->query, p->from, p->to, &b->path) == CB_OK) {
            ours[our_count++] = b->path.cost / least - 1;
        }
        if (length_m >= 0) {
            theirs[their_count++] = length_m / least - 1;
        }
    }
    judge(b, print_excess("Citybake", ours, our_count, b->count) || !uniform);
    if (uniform) {
        print_excess("Detour", theirs, their_count, b->count);
        printf("\n");
    }
}

// The sides take turns, so that a busy moment costs them alike.
static void compare_speed(bench *b, double target)
{
    bench_time ours = {0}, theirs = {0};
    for (int round = 0; round < ROUNDS && b->count > 0; round++) {
        bench_time start = bench_now();
        for (const pair *p = b->pairs; p < b->pairs + b->count; p++) {
            (void)cb_nav_find_path(b->query, p->from, p->to, &b->path);
        }
        ours = bench_best(ours, bench_since(start));
        start = bench_now();
        for (const pair *p = b->pairs; p < b->pairs + b->count; p++) {
            ask_detour(b, p);
        }
        theirs = bench_best(theirs, bench_since(start));
    }
    if (b->count > 0) {
        printf("  CPU for each: Citybake %.1f us, Detour %.1f us: %.1fx",
               1e6 * ours.cpu_s / b->count, 1e6 * theirs.cpu_s / b->count,
               theirs.cpu_s / ours.cpu_s);
        judge(b, theirs.cpu_s >= target * ours.cpu_s);
    }
}

static void measure(bench *b)
{
    const cb_nav_settings *settings = &b->ground->settings;
    if (settings->area_count > 1) {
        printf("Connected pairs at any distance, with the scene's costs\n");
        draw_pairs(b, PAIRS / 3, 1, INFINITY, CB_OK);
        compare_costs(b, false);
    }
    for (uint32_t i = 1; i < settings->area_count; i++) {
        (void)cb_nav_set_area_cost(b->query, settings->areas[i].name, 1);
        (void)cb_nav_set_area_cost(b->exact, settings->areas[i].name, 1);
    }
    printf("Connected pairs at any distance\n");
    draw_pairs(b, PAIRS, 1, INFINITY, CB_OK);
    compare_costs(b, true);
    compare_speed(b, 0);
    printf("Connected pairs 0.9 to 1.1 km apart\n");
    draw_pairs(b, PAIRS, 900, 1100, CB_OK);
    compare_costs(b, true);
    compare_speed(b, 3);
    printf("Unreachable goals on roofs\n");
    draw_pairs(b, UNREACHABLE_PAIRS, 1, INFINITY, CB_UNREACHABLE);
    compare_speed(b, 100);
    printf("The world without zones (route graph, atlas, links, table): %.2f MB; %u posts",
           b->resident_mb, b->ground->network.post_count);
    judge(b, b->resident_mb < 16);
}

static double heap_mb(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static cb_world *open_all(const char *path, double *resident_mb)
{
    const double before_mb = heap_mb();
    cb_world *world;
    cb_error error;
    bench_require(
        cb_world_open(&(cb_world_def){sizeof(cb_world_def), .path = path}, &world, &error), &error);
    *resident_mb = heap_mb() - before_mb;
    bench_require(cb_world_load_near(world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_world_update(world, &error), &error);
    return world;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_paths [WORLD]\n");
        return 2;
    }
    if (argc == 1) {
        bench_enter_scratch();
        bench_generate("city", CITY_X, CITY_Z);
        bench_run_build(
            &(cb_build_def){.input = "city/city.json", .output = "world", .only = "nav"});
    }
    double resident_mb;
    cb_world *world = open_all(argc == 2 ? argv[1] : "world", &resident_mb);
    static cb_vec3 points[MAX_POINTS];
    bench b = {.ground = cb_world_ground(world),
               .seed = 1,
               .resident_mb = resident_mb,
               .path = {sizeof b.path, MAX_POINTS, .points = points}};
    const cb_nav_query_def exact = {sizeof exact, .max_nodes = EXACT_NODES};
    cb_error error;
    bench_require(cb_nav_query_create(world, NULL, &b.query, &error), &error);
    bench_require(cb_nav_query_create(world, &exact, &b.exact, &error), &error);
    bench_require(stock_paths_of(world, &b.detour, &error), &error);
    printf("%zu tiles, %zu polygons\n", b.ground->slot_count, b.ground->polygon_count);
    measure(&b);
    stock_paths_free(b.detour);
    cb_nav_query_destroy(b.exact);
    cb_nav_query_destroy(b.query);
    cb_world_close(world);
    return b.missed;
}

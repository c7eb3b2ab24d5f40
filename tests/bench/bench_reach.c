// The atlas's answers, updates and memory: bench_reach [WORLD]. See docs/performance.md.
#include "base/random.h"
#include "citybake/citybake.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"

#include <malloc.h>
#include <stdio.h>

enum { CITY_X = 14, CITY_Z = 50, PAIRS = 1000, EXPLAINED = 10, ROUNDS = 20, MOST_ATLAS_MB = 6 };

typedef struct bench {
    cb_world *world;
    cb_ground *ground;
    cb_nav_query *query;
    uint64_t seed;
    cb_error error;
} bench;

// Streets are taken to lie at a height of zero. `share` is how far south it lies, from 0 to 1.
static cb_vec3 draw_point(bench *b, bool on_street, double least_share, double most_share)
{
    const cb_box box = b->ground->bounds;
    cb_vec3 at;
    do {
        const double share = cb_random_between(&b->seed, least_share, most_share);
        at = cb_lerp(box.min, box.max, share);
        at.x = cb_random_between(&b->seed, box.min.x, box.max.x);
        at.y = on_street ? 0 : cb_random_between(&b->seed, 5, box.max.y);
    } while (cb_nav_find_nearest(b->query, at, 1, &at) != CB_OK);
    return at;
}

static void time_answers(bench *b, const char *name, bool to_street)
{
    static cb_vec3 ends[PAIRS][2];
    for (int i = 0; i < PAIRS; i++) {
        ends[i][0] = draw_point(b, true, 0, 0.45);
        ends[i][1] = draw_point(b, to_street, 0.55, 1);
    }
    int unreachable = 0, explained = 0;
    bench_time start = bench_now();
    for (int i = 0; i < PAIRS; i++) {
        unreachable += cb_nav_can_reach(b->query, ends[i][0], ends[i][1]) == CB_UNREACHABLE;
    }
    printf("%-28s %8.1f us, %4d of %d unreachable", name, bench_since(start).cpu_s * 1e6 / PAIRS,
           unreachable, PAIRS);
    start = bench_now();
    for (int i = 0; i < PAIRS && explained < EXPLAINED; i++) {
        cb_nav_why why = {.struct_size = sizeof why};
        explained += cb_nav_explain(b->query, ends[i][0], ends[i][1], &why, NULL) == CB_UNREACHABLE;
    }
    printf(explained ? "; why takes %.1f ms\n" : "\n",
           bench_since(start).cpu_s * 1e3 / CB_MAX(explained, 1));
}

static void time_rebuilding(bench *b, const char *name, bool lands)
{
    bench_time best = {0};
    for (int i = 0; i < ROUNDS; i++) {
        b->ground->atlas.volumes[0].has_lands = !lands;
        b->ground->atlas.volumes[0].has_realms = false;
        const bench_time start = bench_now();
        bench_require(cb_atlas_update(b->ground, &b->error), &b->error);
        best = bench_best(best, bench_since(start));
    }
    printf("%-28s %8.2f ms\n", name, best.cpu_s * 1e3);
}

static void halve_the_city(bench *b)
{
    const cb_box box = b->ground->bounds;
    const cb_cutout_def wall = {sizeof wall, .centre = cb_lerp(box.min, box.max, 0.5),
                                .size_m = {box.max.x - box.min.x, box.max.y - box.min.y + 4, 40}};
    bench_require(cb_cutout_add(b->world, &wall, NULL, &b->error), &b->error);
    bench_require(cb_world_update(b->world, &b->error), &b->error);
}

static size_t heap_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void measure(bench *b)
{
    const cb_volume *volume = cb_atlas_volume(b->ground, 0);
    printf("%zu tiles, %u links, %u islands, %u lands, %u realms\n", b->ground->slot_count,
           b->ground->links.table.link_count, volume->lands.first_islands[b->ground->slot_count],
           volume->lands.web.node_count, volume->realms.web.node_count);
    time_answers(b, "street to street", true);
    time_answers(b, "street to roof", false);
    if (cb_nav_set_area_cost(b->query, "road", INFINITY) == CB_OK) {
        time_answers(b, "street to street, no roads", true);
        cb_nav_set_area_cost(b->query, "road", 1);
    }
    time_rebuilding(b, "a region has changed", false);
    time_rebuilding(b, "islands join differently", true);
    halve_the_city(b);
    time_answers(b, "across a wall", true);
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_reach [WORLD]\n");
        return 2;
    }
    if (argc == 1) {
        bench_enter_scratch();
        bench_generate("city", CITY_X, CITY_Z);
        bench_run_build(
            &(cb_build_def){.input = "city/city.json", .output = "world", .only = "nav"});
    }
    bench b = {.seed = 1};
    const cb_world_def def = {.struct_size = sizeof def, .path = argc == 2 ? argv[1] : "world"};
    bench_require(cb_world_open(&def, &b.world, &b.error), &b.error);
    bench_require(cb_world_load_near(b.world, (cb_vec3){0, 0, 0}, INFINITY, &b.error), &b.error);
    bench_require(cb_world_update(b.world, &b.error), &b.error);
    bench_require(cb_nav_query_create(b.world, NULL, &b.query, &b.error), &b.error);
    b.ground = cb_world_change_ground(b.world);
    measure(&b);

    const size_t before = heap_bytes();
    cb_atlas_free(b.ground);
    const double atlas_mb = (double)(before - heap_bytes()) / 1e6;
    printf("%-28s %8.2f MB (target: under %d)\n", "the atlas", atlas_mb, MOST_ATLAS_MB);
    cb_nav_query_destroy(b.query);
    cb_world_close(b.world);
    return atlas_mb >= MOST_ATLAS_MB;
}

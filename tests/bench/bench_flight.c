// Paths through the air: bench_flight [MAP SCENARIO | SCENE]. See docs/performance.md.
#include "base/memory.h"
#include "base/random.h"
#include "citybake/citybake.h"
#include "runtime/air/airways.h"
#include "runtime/air/path.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"
#include "tests/support/voxel_grid.h"

#include <stdio.h>
#include <string.h>

enum {
    PAIRS = 10000,
    ROUNDABOUT_PAIRS = 1000,
    FINE_PAIRS = 30,
    CITY_PAIRS = 100,
    FLIGHTS = 50,
    MAX_POINTS = 4096,
    MAP_VOXEL_M = 4
};
enum {
    LEAST_SPEED_UP = 20,
    MOST_TILE_KB = 256,
    MOST_UPDATE_US = 500,
    FLIGHT_M = 2000,
    MAX_SIDE = 512
};

typedef struct pair {
    int ends[2][3];
    double detour; // The scenario's length over that of a way with nothing in it.
} pair;

typedef struct bench {
    cb_world *world;
    cb_air_query *query;
    voxel_grid *grid;
    cb_vec3 corner; // Of the grid.
    double voxel_m; // Of the grid.
    pair pairs[PAIRS];
    int pair_count;
    uint64_t seed;
    cb_vec3 points[MAX_POINTS];
    cb_error error;
} bench;

static void require(bool holds, const char *what, const char *path)
{
    if (!holds) {
        fprintf(stderr, "%s: %s\n", path, what);
        exit(2);
    }
}

static void bake_and_open(bench *b, const char *scene, const char *folder)
{
    bench_run_build(&(cb_build_def){.input = scene, .output = folder, .only = "svo"});
    const cb_world_def def = {.struct_size = sizeof def, .path = folder};
    bench_require(cb_world_open(&def, &b->world, &b->error), &b->error);
    const bench_time start = bench_now();
    bench_require(cb_world_load_near(b->world, (cb_vec3){0}, INFINITY, &b->error), &b->error);
    const double load_s = bench_since(start).cpu_s;
    bench_require(cb_world_update(b->world, &b->error), &b->error);
    bench_require(cb_air_query_create(b->world, NULL, &b->query, &b->error), &b->error);
    const cb_air *air = cb_world_air(b->world);
    printf("%u tiles and %u cells; reading a cell and making its graph takes %.0f us\n",
           air->tile_count, air->cell_count, load_s * 1e6 / CB_MAX(air->cell_count, 1));
}

static void close_world(bench *b)
{
    cb_air_query_destroy(b->query);
    cb_world_close(b->world);
}

static cb_vec3 centre_of(const bench *b, const int at[3])
{
    return cb_add(b->corner,
                  cb_scale((cb_vec3){at[0] + 0.5, at[1] + 0.5, at[2] + 0.5}, b->voxel_m));
}

// NAN unless the path is complete.
static double fly(bench *b, cb_vec3 from, cb_vec3 to)
{
    cb_air_path path = {.struct_size = sizeof path, .capacity = MAX_POINTS, .points = b->points};
    return cb_air_find_path(b->query, from, to, &path) == CB_OK ? path.length_m : NAN;
}

// The two take turns, so that each starts with the other's data in the caches.
static bool race_the_grid(bench *b)
{
    double ours_s = 0, grid_s = 0, ours_m = 0, grid_m = 0, slowest_s = 0;
    static double ratios[PAIRS];
    size_t expanded = 0;
    for (int i = 0; i < b->pair_count; i++) {
        const pair *p = &b->pairs[i];
        bench_time start = bench_now();
        const double length = fly(b, centre_of(b, p->ends[0]), centre_of(b, p->ends[1]));
        const double took_s = bench_since(start).cpu_s;
        start = bench_now();
        const double shortest = b->voxel_m * voxel_grid_shortest(b->grid, p->ends[0], p->ends[1]);
        grid_s += bench_since(start).cpu_s;
        ours_s += took_s;
        slowest_s = fmax(slowest_s, took_s);
        ours_m += length;
        grid_m += shortest;
        ratios[i] = length / shortest;
        expanded += cb_air_expanded_nodes(b->query, NULL, 0);
    }
    const int count = b->pair_count;
    require(count > 0, "has no queries", "the scenario");
    cb_sort(ratios, (size_t)count, sizeof *ratios, cb_compare_f64);
    printf("%d paths: %.3f ms each (slowest %.1f ms, %zu leaves expanded); grid A* %.2f ms\n",
           count, ours_s * 1e3 / count, slowest_s * 1e3, expanded / (size_t)count,
           grid_s * 1e3 / count);
    printf("%.1f times as fast (target: %d, %s)\n", grid_s / ours_s, LEAST_SPEED_UP,
           grid_s >= LEAST_SPEED_UP * ours_s ? "met" : "MISSED");
    printf("length over the grid's: %.3f in sum (target: 1), median %.3f, p95 %.3f, worst %.3f\n",
           ours_m / grid_m, ratios[count / 2], ratios[count * 95 / 100], ratios[count - 1]);
    return grid_s >= LEAST_SPEED_UP * ours_s && ours_m <= grid_m;
}

// Reads three whole numbers, each from zero to below its limit.
static bool read_voxel(char **text, const int limits[3], int at[3])
{
    for (int i = 0; i < 3; i++) {
        const char *start = *text;
        const long value = strtol(start, text, 10);
        if (*text == start || value < 0 || value >= limits[i]) {
            return false;
        }
        at[i] = (int)value;
    }
    return true;
}

// Each solid voxel becomes a box that is a little smaller, as a level's walls would be.
static void read_map(bench *b, FILE *map, const char *path, int size[3])
{
    char line[256], *text = line + sizeof "voxel" - 1;
    require(fgets(line, sizeof line, map) && strncmp(line, "voxel", 5) == 0 &&
                read_voxel(&text, (int[]){MAX_SIDE, MAX_SIDE, MAX_SIDE}, size),
            "the first line is not \"voxel X Y Z\"", path);
    b->grid = voxel_grid_create(size);
    b->voxel_m = MAP_VOXEL_M;
    FILE *scene = fopen("level.json", "w");
    require(scene, "cannot be written", "level.json");
    fprintf(scene,
            "{\"version\": 1, \"settings\": {\"flight_bounds\": [[0, 0, 0], [%d, %d, %d]]}, "
            "\"objects\": [",
            size[0] * MAP_VOXEL_M, size[1] * MAP_VOXEL_M, size[2] * MAP_VOXEL_M);
    for (const char *comma = ""; (text = fgets(line, sizeof line, map)); comma = ",") {
        int at[3];
        require(read_voxel(&text, size, at), "a line is not a voxel of the map", path);
        voxel_grid_block(b->grid, at);
        const cb_vec3 centre = centre_of(b, at);
        fprintf(scene,
                "%s{\"type\": \"box\", \"position\": [%g, %g, %g], \"size\": [3.8, 3.8, 3.8]}",
                comma, centre.x, centre.y, centre.z);
    }
    fputs("]}\n", scene);
    require(fclose(scene) == 0, "cannot be written", "level.json");
}

// With the flyer's radius, a box blocks its own voxels of 1 m and one more on each side.
static void block_box(voxel_grid *fine, const int size[3], const int box[3])
{
    enum { SIDE = MAP_VOXEL_M + 2 };
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int at[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = CB_CLAMP(box[axis] * MAP_VOXEL_M - 1 + at[axis], 0, size[axis] - 1);
        }
        voxel_grid_block(fine, at);
    }
}

static void refine_grid(bench *b, const int size[3])
{
    const int fine_size[3] = {size[0] * MAP_VOXEL_M, size[1] * MAP_VOXEL_M, size[2] * MAP_VOXEL_M};
    voxel_grid *fine = voxel_grid_create(fine_size);
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        const int at[3] = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
        if (!voxel_grid_is_free(b->grid, at)) {
            block_box(fine, fine_size, at);
        }
    }
    voxel_grid_destroy(b->grid);
    b->grid = fine;
    b->voxel_m = 1;
    b->pair_count = CB_MIN(b->pair_count, FINE_PAIRS);
    for (int i = 0; i < 6 * b->pair_count; i++) {
        int *place = &b->pairs[i / 6].ends[i / 3 % 2][i % 3];
        *place = *place * MAP_VOXEL_M + MAP_VOXEL_M / 2;
    }
}

static int compare_detours(const void *a, const void *b)
{
    const pair *p = a, *q = b;
    return p->detour != q->detour ? CB_COMPARE(q->detour, p->detour)
                                  : memcmp(p->ends, q->ends, sizeof p->ends);
}

// The target counts as met only if it is in all three races.
static bool race_both_grids(bench *b, const int size[3])
{
    pair first[FINE_PAIRS];
    memcpy(first, b->pairs, sizeof first);
    printf("beside the map's own grid, of %d m voxels:\n", MAP_VOXEL_M);
    bool met = race_the_grid(b);
    cb_sort(b->pairs, (size_t)b->pair_count, sizeof *b->pairs, compare_detours);
    b->pair_count = CB_MIN(b->pair_count, ROUNDABOUT_PAIRS);
    printf("the most roundabout of those:\n");
    met &= race_the_grid(b);
    memcpy(b->pairs, first, sizeof first);
    refine_grid(b, size);
    printf("beside the grid of 1 m voxels that the octrees hold:\n");
    met &= race_the_grid(b);
    printf("verdict: %s\n", met ? "met on both grids" : "MISSED on at least one grid");
    return met;
}

static bool fly_level(bench *b, const char *map_path, const char *scenario_path)
{
    FILE *map = fopen(map_path, "r"), *scenario = fopen(scenario_path, "r");
    require(map, "cannot be read", map_path);
    require(scenario, "cannot be read", scenario_path);
    bench_enter_scratch();
    int size[3];
    read_map(b, map, map_path, size);
    char line[256], *text;
    for (int i = 0; b->pair_count < PAIRS && (text = fgets(line, sizeof line, scenario)); i++) {
        pair *p = &b->pairs[b->pair_count];
        require(i < 2 ||
                    (read_voxel(&text, size, p->ends[0]) && read_voxel(&text, size, p->ends[1])),
                "a line is not two voxels of the map", scenario_path);
        if (i >= 2) {
            (void)strtod(text, &text); // The length.
            p->detour = strtod(text, NULL);
            require(p->detour > 0, "a line lacks its length and ratio", scenario_path);
            b->pair_count++;
        }
    }
    fclose(map);
    fclose(scenario);
    bake_and_open(b, "level.json", "world");
    const bool met = race_both_grids(b, size);
    voxel_grid_destroy(b->grid);
    close_world(b);
    return met;
}

// Between points near the street that do not see each other.
static bool fly_blocks(bench *b)
{
    bench_generate("blocks", 2, 2);
    bake_and_open(b, "blocks/city.json", "blocks/world");
    cb_air_info info = {.struct_size = sizeof info};
    cb_air_query_get_info(b->query, &info);
    b->voxel_m = info.voxel_m;
    b->corner = (cb_vec3){cb_world_air(b->world)->low.x * CB_CELL_VOXELS * info.voxel_m, 0,
                          cb_world_air(b->world)->low.z * CB_CELL_VOXELS * info.voxel_m};
    const cb_air *air = cb_world_air(b->world);
    const int size[3] = {(air->high.x - air->low.x + 1) * CB_CELL_VOXELS, 2 * CB_CELL_VOXELS,
                         (air->high.z - air->low.z + 1) * CB_CELL_VOXELS};
    b->grid = voxel_grid_sample(b->query, b->corner, size);
    while (b->pair_count < CITY_PAIRS) {
        pair *p = &b->pairs[b->pair_count];
        for (int i = 0; i < 6; i++) {
            p->ends[i / 3][i % 3] =
                (int)cb_random_below(&b->seed, i % 3 == 1 ? 12 : (uint32_t)size[i % 3]);
        }
        const cb_vec3 from = centre_of(b, p->ends[0]), to = centre_of(b, p->ends[1]);
        b->pair_count += voxel_grid_is_free(b->grid, p->ends[0]) &&
                         voxel_grid_is_free(b->grid, p->ends[1]) &&
                         fly(b, from, to) > 1.001 * cb_distance(from, to);
    }
    const bool met = race_the_grid(b);
    voxel_grid_destroy(b->grid);
    close_world(b);
    return met;
}

// A free point below the roofs, in a tile that has a zone.
static bool draw_end(bench *b, cb_vec3 *at)
{
    const cb_air *air = cb_world_air(b->world);
    const cb_air_tile *tile = &air->tiles[cb_random_below(&b->seed, air->tile_count)];
    const double side = air->settings.tile_size_m;
    at->x = (tile->x + cb_random_between(&b->seed, 0, 1)) * side;
    at->y = cb_random_between(&b->seed, 3, 15);
    at->z = (tile->z + cb_random_between(&b->seed, 0, 1)) * side;
    return cb_air_test_point(b->query, *at, NULL) == CB_OK;
}

static bool fly_far(bench *b)
{
    double cpu_s = 0, slowest_s = 0, reach_s = 0, detour = 0;
    int flights = 0, complete = 0;
    for (int tries = 0; flights < FLIGHTS && tries < 1000000; tries++) {
        cb_vec3 from, to;
        if (!draw_end(b, &from) || !draw_end(b, &to) ||
            fabs(cb_distance(from, to) - (FLIGHT_M + 50)) > 50) {
            continue;
        }
        bench_time start = bench_now();
        const cb_status reach = cb_air_can_reach(b->query, from, to);
        const double asked_s = bench_since(start).cpu_s;
        if (reach != CB_OK) {
            continue;
        }
        start = bench_now();
        const double length = fly(b, from, to), took_s = bench_since(start).cpu_s;
        flights++;
        reach_s += asked_s;
        cpu_s += took_s;
        slowest_s = fmax(slowest_s, took_s);
        complete += !isnan(length);
        detour += isnan(length) ? 0 : length / cb_distance(from, to);
    }
    require(flights > 0, "has no two places 2 km apart", "the scene");
    printf("%d of %d flights of 2 km are complete: %.2f ms each (slowest %.1f ms), %.3f times the "
           "straight line; reachability takes %.1f us\n",
           complete, flights, cpu_s * 1e3 / flights, slowest_s * 1e3, detour / complete,
           reach_s * 1e6 / flights);
    return complete == flights;
}

static double time_update_us(bench *b)
{
    const bench_time start = bench_now();
    bench_require(cb_world_update(b->world, &b->error), &b->error);
    return bench_since(start).cpu_s * 1e6;
}

// Drops and joins each tile in turn, while all others are resident.
static bool stream_tiles(bench *b)
{
    const cb_air *air = cb_world_air(b->world);
    double sum_us = 0, slowest_us = 0;
    for (uint32_t i = 0; i < air->tile_count; i++) {
        cb_world_unload_zone(b->world, air->tiles[i].zone, NULL);
        const double drop_us = time_update_us(b);
        bench_require(cb_world_load_zone(b->world, air->tiles[i].zone, &b->error), &b->error);
        const double join_us = time_update_us(b);
        sum_us += drop_us + join_us;
        slowest_us = fmax(slowest_us, fmax(drop_us, join_us));
    }
    printf(
        "an update that drops or joins one tile takes %.0f us, at worst %.0f (target: under %d)\n",
        sum_us / (2 * air->tile_count), slowest_us, MOST_UPDATE_US);
    return slowest_us < MOST_UPDATE_US;
}

static bool fly_scene(bench *b, const char *scene)
{
    bake_and_open(b, scene, "world");
    const cb_air *air = cb_world_air(b->world);
    require(air->tile_count > 0, "has no tiles", scene);
    const double tile_kb = (double)cb_air_resident_bytes(air) / 1e3 / air->tile_count;
    printf("%.1f KB resident for a tile (target: under %d), of which the graph is %.1f KB\n",
           tile_kb, MOST_TILE_KB, (double)cb_airways_bytes(air) / 1e3 / air->tile_count);
    const bool complete = fly_far(b);
    const bool quick = stream_tiles(b);
    close_world(b);
    return complete && quick && tile_kb < MOST_TILE_KB;
}

int main(int argc, char **argv)
{
    static bench b = {.seed = 1};
    if (argc > 3 || (argc > 1 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_flight [MAP SCENARIO | SCENE]\n");
        return 2;
    }
    if (argc == 3) {
        return !fly_level(&b, argv[1], argv[2]);
    }
    char *scene = argc == 2 ? realpath(argv[1], NULL) : NULL;
    require(scene || argc == 1, "cannot be read", argv[argc - 1]);
    bench_enter_scratch();
    bool met = true;
    if (!scene) {
        met = fly_blocks(&b);
        bench_generate("city", 3, 20);
    }
    met &= fly_scene(&b, scene ? scene : "city/city.json");
    free(scene);
    return !met;
}

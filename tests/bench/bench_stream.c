// The streamer against its targets: bench_stream. See docs/performance.md.
#include "base/file.h"
#include "base/random.h"
#include "base/status.h"
#include "inspect/stream/tour.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"

#include <lz4hc.h>
#include <stdio.h>
#include <string.h>

enum { HEAVY_SIDE = 8, HEAVY_BYTES = 20000000, MAX_TILES = 20, SPEED = 32, TOP_SPEED = 256 };
enum {
    WIDE_SIDE = 33,
    FEW = 10,
    MANY = 1000,
    ROUNDS = 5,
    ATTACHES = 200,
    ENOUGH_BYTES = 100000000
};

static cb_error error;

static void require(bool holds)
{
    bench_require(holds ? CB_OK : CB_FAIL(&error, CB_ERR_IO, "out of memory or disk"), &error);
}

static void write_noise(const char *path, uint64_t seed)
{
    FILE *file = fopen(path, "wb");
    require(file);
    uint64_t block[1000];
    for (size_t written = 0; written < HEAVY_BYTES; written += sizeof block) {
        for (size_t i = 0; i < CB_COUNT_OF(block); i++) {
            block[i] = cb_random_next(&seed);
        }
        require(fwrite(block, sizeof block, 1, file) == 1);
    }
    require(fclose(file) == 0);
}

static cb_vec3 middle_of(int tile, int side, double tile_m)
{
    const int column = tile % side, row = tile / side;
    return (cb_vec3){(column + 0.5) * tile_m, 0, (row + 0.5) * tile_m};
}

// A floor, and on each of its tiles a hut and, if it is heavy, a file that cannot be compressed.
static void build_grid(const char *world, int side, double tile_m, bool heavy)
{
    FILE *scene = fopen("grid.json", "w");
    require(scene);
    fprintf(scene, "{\"version\": 1, \"settings\": {\"tile_size\": %g}, \"files\": [", tile_m);
    for (int i = 0; heavy && i < side * side; i++) {
        const cb_vec3 at = middle_of(i, side, tile_m);
        char name[32];
        snprintf(name, sizeof name, "noise-%d", i);
        write_noise(name, cb_scramble((uint64_t)i + 1));
        fprintf(scene, "%s{\"file\": \"%s\", \"position\": [%g, 0, %g]}", i ? "," : "", name, at.x,
                at.z);
    }
    fputs("], \"objects\": [", scene);
    for (int i = 0; i < side * side; i++) {
        const cb_vec3 at = middle_of(i, side, tile_m);
        fprintf(scene, "{\"type\": \"box\", \"size\": [5, 4, 5], \"position\": [%g, 2, %g]},", at.x,
                at.z);
    }
    const double width_m = side * tile_m;
    fprintf(scene, "{\"type\": \"box\", \"size\": [%g, 1, %g], \"position\": [%g, -0.5, %g]}]}\n",
            width_m - 4, width_m - 4, width_m / 2, width_m / 2);
    require(fclose(scene) == 0);
    bench_run_build(&(cb_build_def){.input = "grid.json", .output = world});
}

static cb_world *open_at(const char *path, const cb_file_system *files)
{
    cb_world *world = NULL;
    const cb_world_def def = {.struct_size = sizeof def, .path = path, .files = files};
    bench_require(cb_world_open(&def, &world, &error), &error);
    return world;
}

// Prints the tour if it has a name, and keeps only its totals.
static cb_tour fly(const char *name, const char *path, int speed)
{
    cb_timed_disk disk = {.bytes_per_s = 30e6, .seek_s = 0.012};
    const cb_file_system files = cb_timed_disk_files(&disk);
    cb_itinerary itinerary = {0};
    const cb_tour_def def = {open_at(path, &files), &disk, &itinerary, speed,
                             .max_tiles = MAX_TILES};
    require(cb_itinerary_tour(cb_tour_bounds(def.world), &itinerary));
    cb_tour tour = {0};
    bench_require(cb_tour_run(&def, &tour, &error), &error);
    if (name) {
        printf("%-16s %4d %7d %5zu %5u %8.0f %8.0f %6d %7.3f %7.3f\n", name, speed,
               (int)tour.tiles_entered, tour.late.count, tour.most_tiles,
               (double)tour.stats.peak_bytes / 1e6, (double)tour.stats.bytes_read / 1e6,
               (int)tour.seeks, 1e3 * tour.update_p99_s, 1e3 * tour.update_max_s);
    }
    const cb_tour totals = {.late.count = tour.late.count, .update_p99_s = tour.update_p99_s};
    cb_tour_free(&tour);
    free(itinerary.items);
    cb_world_close(def.world);
    return totals;
}

static bool keeps_up(const char *name, const char *path)
{
    const cb_tour tour = fly(name, path, SPEED);
    return tour.late.count == 0 && tour.update_p99_s <= 0.0005;
}

// The last speed before the first one that fails, in long strides and then in short ones.
static int highest_speed(const char *path)
{
    int speed = SPEED;
    for (int stride = 4; stride > 0; stride -= 3) {
        while (speed < TOP_SPEED && fly(NULL, path, speed + stride).late.count == 0) {
            speed += stride;
        }
    }
    return speed;
}

// Of the update that attaches a gameplay zone among its neighbours, with the nearest others
// resident.
static double attach_s(cb_world *world, uint32_t resident)
{
    const cb_table *table = &cb_world_store(world)->table;
    uint32_t middle = 0, count = 0;
    for (int ring = 0; ring < WIDE_SIDE; ring++) {
        for (uint32_t i = 0; i < table->zone_count && count <= resident; i++) {
            const cb_zone_entry *zone = &table->zones[i];
            const int away =
                CB_MAX(abs(zone->tile_x - WIDE_SIDE / 2), abs(zone->tile_z - WIDE_SIDE / 2));
            if (strcmp(zone->kind, CB_ZONE_GAMEPLAY) == 0 && away == ring) {
                middle = count++ == 0 ? i : middle;
                bench_require(cb_world_load_zone(world, i, &error), &error);
            }
        }
    }
    double least_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double sum_s = 0;
        for (int i = 0; i < ATTACHES; i++) {
            cb_world_unload_zone(world, middle, NULL);
            bench_require(cb_world_update(world, &error), &error);
            bench_require(cb_world_load_zone(world, middle, &error), &error);
            const bench_time start = bench_now();
            bench_require(cb_world_update(world, &error), &error);
            sum_s += bench_since(start).cpu_s;
        }
        least_s = fmin(least_s, sum_s / ATTACHES);
    }
    return least_s;
}

static bool attaching_is_local(const char *path)
{
    cb_world *world = open_at(path, NULL);
    const double few_s = attach_s(world, FEW), many_s = attach_s(world, MANY);
    cb_world_close(world);
    printf("\nAttaching a zone, CPU us: %.1f among %d, %.1f among %d, or %.2f times\n", 1e6 * few_s,
           FEW, 1e6 * many_s, MANY, many_s / few_s);
    return many_s <= 1.5 * few_s;
}

// The least time in which LZ4 alone gives a chunk's content, from memory to memory that is warm.
static double raw_lz4_s(cb_bytes content)
{
    const int size = (int)content.size, room = LZ4_compressBound(size);
    char *packed = malloc((size_t)room), *unpacked = malloc(content.size + 1);
    require(packed && unpacked);
    const int packed_size =
        LZ4_compress_HC((const char *)content.data, packed, size, room, LZ4HC_CLEVEL_DEFAULT);
    double least_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const bench_time start = bench_now();
        require(LZ4_decompress_safe(packed, unpacked, packed_size, size) == size);
        least_s = fmin(least_s, bench_since(start).wall_s);
    }
    free(packed);
    free(unpacked);
    return least_s;
}

typedef struct loading {
    double bytes, raw_s, ours_s;
} loading;

static void time_zone(cb_world *world, uint32_t zone, loading *sum)
{
    const cb_store *store = cb_world_store(world);
    cb_bundle bundle;
    bench_require(cb_store_read_zone(store, zone, &bundle, &error), &error);
    cb_bundle_cursor cursor = cb_bundle_begin(&bundle);
    for (cb_stored_chunk stored; cb_bundle_next(&cursor, &stored);) {
        const uint32_t when = cb_zone_when(&store->table.zones[zone], &stored);
        if (cb_when_holds(&store->table.states, when, store->state_values)) {
            cb_chunk chunk;
            bench_require(cb_chunk_unpack(&stored, NULL, &chunk, &error), &error);
            sum->bytes += (double)chunk.content.size;
            sum->raw_s += raw_lz4_s(chunk.content);
            cb_chunk_free(NULL, &chunk);
        }
    }
    cb_store_free_zone(store, &bundle);
    double least_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const bench_time start = bench_now();
        bench_require(cb_world_load_zone(world, zone, &error), &error);
        least_s = fmin(least_s, bench_since(start).wall_s);
        cb_world_unload_zone(world, zone, NULL);
        bench_require(cb_world_update(world, &error), &error);
    }
    sum->ours_s += least_s;
}

static bool loads_near_lz4(const char *name, const char *path, const char *kind)
{
    cb_world *world = open_at(path, NULL);
    const cb_table *table = &cb_world_store(world)->table;
    loading sum = {0};
    for (uint32_t i = 0; i < table->zone_count && sum.bytes < ENOUGH_BYTES; i++) {
        if (strcmp(table->zones[i].kind, kind) == 0) {
            time_zone(world, i, &sum);
        }
    }
    cb_world_close(world);
    printf("%-28s %8.1f %9.0f %9.0f %5.0f%%\n", name, sum.bytes / 1e6, sum.bytes / sum.ours_s / 1e6,
           sum.bytes / sum.raw_s / 1e6, 100 * sum.raw_s / sum.ours_s);
    return sum.raw_s >= 0.7 * sum.ours_s;
}

int main(void)
{
    bench_enter_scratch();
    build_grid("heavy", HEAVY_SIDE, 128, true);
    build_grid("wide", WIDE_SIDE, 32, false);
    bench_generate("city", 6, 6);
    bench_run_build(&(cb_build_def){.input = "city/city.json", .output = "city/world"});

    puts("Tour              m/s Entered  Late Tiles  Peak MB  Read MB  Seeks  p99 ms  Max ms");
    bool met = keeps_up("20 MB tiles", "heavy");
    met = keeps_up("generated city", "city/world") && met;
    if (fly(NULL, "heavy", SPEED).late.count == 0) {
        printf("With 20 MB tiles, none is late up to %d m/s\n", highest_speed("heavy"));
    }
    met = attaching_is_local("wide") && met;
    puts("\nLoading                            MB Ours MB/s  LZ4 MB/s  Share");
    met = loads_near_lz4("generated city, art", "city/world", "art") && met;
    met = loads_near_lz4("generated city, detail", "city/world", "detail") && met;
    met = loads_near_lz4("generated city, gameplay", "city/world", CB_ZONE_GAMEPLAY) && met;
    met = loads_near_lz4("20 MB tiles, incompressible", "heavy", CB_ZONE_ASSET) && met;
    puts(met ? "\nEvery target is met." : "\nA target is MISSED.");
    return met ? 0 : 1;
}

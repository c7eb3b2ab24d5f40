// What three acts cost in bytes and time: bench_states [WxD]. See docs/performance.md.
#include "base/file.h"
#include "citybake/citybake.h"
#include "streaming/store.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { ROUNDS = 5, ACTS = 3 };

static const double least_share = 0.1, most_added = 2.2;

// Of the zones that hold the navmesh.
typedef struct tally {
    uint32_t varying_zones;
    uint64_t all_bytes;                  // Of every zone, on disk.
    uint64_t first_stored, added_stored; // In the zones that vary: act 1's chunks, and the rest.
    uint64_t first_unpacked, added_unpacked;
} tally;

static void count_zone(const cb_store *store, uint32_t index, tally *sum)
{
    const cb_zone_entry *zone = &store->table.zones[index];
    sum->all_bytes += zone->stored_bytes;
    if (zone->variant_count == 0) {
        return;
    }
    sum->varying_zones++;
    cb_bundle bundle = {0};
    cb_error error;
    bench_require(cb_store_read_zone(store, index, &bundle, &error), &error);
    cb_bundle_cursor cursor = cb_bundle_begin(&bundle);
    for (cb_stored_chunk chunk; cb_bundle_next(&cursor, &chunk);) {
        const bool first =
            cb_when_holds(&store->table.states, cb_zone_when(zone, &chunk), store->state_values);
        *(first ? &sum->first_stored : &sum->added_stored) += chunk.stored.size;
        *(first ? &sum->first_unpacked : &sum->added_unpacked) += chunk.size;
    }
    cb_store_free_zone(store, &bundle);
}

static bool report_bytes(int tiles)
{
    cb_store store;
    cb_error error;
    bench_require(cb_store_open_path("world", &store, &error), &error);
    tally sum = {0};
    for (uint32_t i = 0; i < store.table.zone_count; i++) {
        count_zone(&store, i, &sum);
    }
    cb_store_close(&store);
    const double share = (double)sum.varying_zones / tiles;
    const double stored = (double)sum.added_stored / (double)sum.first_stored;
    const double unpacked = (double)sum.added_unpacked / (double)sum.first_unpacked;
    const bool small = stored <= most_added && unpacked <= most_added;
    printf("Tiles that vary    %u of %d, %.1f%%: %s (at least %g%%)\n", sum.varying_zones, tiles,
           100 * share, share >= least_share ? "met" : "MISSED", 100 * least_share);
    printf("Their act 1        %.1f kB, of %.1f kB in all zones\n", (double)sum.first_stored / 1e3,
           (double)sum.all_bytes / 1e3);
    printf("Acts 2 and 3 add   %.1f kB, %.2fx (%.2fx unpacked): %s (at most %gx)\n\n",
           (double)sum.added_stored / 1e3, stored, unpacked, small ? "met" : "MISSED", most_added);
    return small && share >= least_share;
}

typedef struct change {
    bench_time prepare, update;
} change;

// Sets the act or, with NULL, loads every zone.
static void time_change(cb_world *world, const char *act, change *best)
{
    cb_error error;
    const bench_time start = bench_now();
    bench_require(act ? cb_world_set_state(world, "act", act, &error)
                      : cb_world_load_near(world, (cb_vec3){0}, INFINITY, &error),
                  &error);
    best->prepare = bench_best(best->prepare, bench_since(start));
    const bench_time prepared = bench_now();
    bench_require(cb_world_update(world, &error), &error);
    best->update = bench_best(best->update, bench_since(prepared));
}

static void report_times(void)
{
    static const char *const acts[1 + ACTS] = {NULL, "2", "3", "1"};
    static const char *const names[1 + ACTS] = {"Load every zone", "Act 1 to 2", "Act 2 to 3",
                                                "Act 3 to 1"};
    change best[1 + ACTS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        cb_world *world;
        cb_error error;
        const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
        bench_require(cb_world_open(&def, &world, &error), &error);
        for (int i = 0; i <= ACTS; i++) {
            time_change(world, acts[i], &best[i]);
        }
        cb_world_close(world);
    }
    printf("%-18s %12s %12s\n", "CPU ms", "prepare", "update");
    for (int i = 0; i <= ACTS; i++) {
        printf("%-18s %12.2f %12.2f\n", names[i], 1e3 * best[i].prepare.cpu_s,
               1e3 * best[i].update.cpu_s);
    }
}

static bool read_size(const char *text, int *tiles_x, int *tiles_z)
{
    char *end;
    const long x = strtol(text, &end, 10), z = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    *tiles_x = (int)CB_CLAMP(x, 0, INT16_MAX);
    *tiles_z = (int)CB_CLAMP(z, 0, INT16_MAX);
    return !*end && x > 0 && z > 0;
}

int main(int argc, char **argv)
{
    int tiles_x, tiles_z;
    if (argc > 2 || !read_size(argc > 1 ? argv[1] : "14x50", &tiles_x, &tiles_z)) {
        fprintf(stderr, "usage: %s [WxD]\n", cb_path_name(argv[0]));
        return 2;
    }
    bench_enter_scratch();
    bench_generate("city", tiles_x, tiles_z);
    bench_run_build(&(cb_build_def){.input = "city/city.json", .output = "world", .only = "nav"});
    const bool met = report_bytes(tiles_x * tiles_z);
    report_times();
    return met ? 0 : 1;
}

// Queries of the spawn tree against a full scan, over 6,000 sites on the ground of a whole city.
// Usage: bench_spawns [WORLD], for a built world's sites in their place.
#include "base/memory.h"
#include "base/random.h"
#include "builders/spawns/tree.h"
#include "runtime/edition.h"
#include "runtime/life/spawns/tree.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { SITES = 6000, QUERIES = 20000, ROUNDS = 7 };

// The scan that a careful programmer would write: over a packed array, with no names to look up,
// and with the tests in whichever order is quicker.
typedef struct packed {
    float x, y, z;
    uint16_t kind, when;
} packed;

typedef struct trial {
    cb_world *world;
    const cb_spawn_tree *tree;
    packed *sites; // In the tree's order, which makes the scan's branches easy to predict.
    uint32_t *found;
    cb_vec3 centres[QUERIES];
} trial;

// A world of one small tile, whose tree is then replaced: baking a city's ground would take
// minutes.
static void bake_stand_in(void)
{
    FILE *file = fopen("scene.json", "w");
    if (file) {
        fputs("{\"version\": 1, \"objects\": [{\"type\": \"box\", \"size\": [9, 1, 9]}]}", file);
        fclose(file);
    }
    const cb_build_def def = {.input = "scene.json", .output = "world", .only = "nav"};
    bench_run_build(&def);
}

static cb_status scatter_sites(cb_world *world, cb_error *error)
{
    static char names[SITES][8];
    static cb_placed_site sites[SITES];
    static cb_vec3 slots[SITES];
    static const cb_scene scene;
    uint64_t random = 1;
    for (uint32_t i = 0; i < SITES; i++) {
        snprintf(names[i], sizeof names[i], "%04u", i);
        slots[i].x = cb_random_between(&random, 0, 14 * 128);
        slots[i].z = cb_random_between(&random, 0, 50 * 128);
        sites[i] = (cb_placed_site){.name = names[i],
                                    .kind = i % 2 ? "crime" : "vignette",
                                    .asset = CB_NO_ASSET,
                                    .at = slots[i],
                                    .first_slot = i,
                                    .slot_count = 1};
    }
    const cb_site_list list = {.sites = {sites, SITES, SITES}, .slots = {slots, SITES, SITES}};
    cb_output output = {0};
    bench_require(cb_spawn_tree_write(&(cb_link_input){.scene = &scene}, &list, &output, error),
                  error);
    const cb_chunk chunk = {.version = CB_SPAWN_TREE_VERSION,
                            .content = cb_writer_bytes(&output.chunks.items[0].content)};
    free(output.chunks.items);
    return cb_spawn_tree_read(cb_world_store(world), chunk, &world->now->spawns, error);
}

static size_t scan(const trial *t, const cb_spawn_filter *filter, uint32_t kind, bool kind_first)
{
    const cb_store *store = cb_world_store(t->world);
    const float x = (float)filter->centre.x, y = (float)filter->centre.y;
    const float z = (float)filter->centre.z, outer = (float)(filter->radius_m * filter->radius_m);
    const float inner = (float)(filter->inner_radius_m * filter->inner_radius_m);
    size_t count = 0;
    for (uint32_t i = 0, end = t->tree->site_count; i < end; i++) {
        const packed *site = &t->sites[i];
        if (kind_first && site->kind != kind) {
            continue;
        }
        const float dx = site->x - x, dy = site->y - y, dz = site->z - z;
        const float distance = dx * dx + dy * dy + dz * dz;
        if (distance <= outer && distance >= inner && site->kind == kind &&
            cb_when_holds(&store->table.states, site->when, store->state_values)) {
            t->found[count++] = i;
        }
    }
    return count;
}

enum { BY_TREE, BY_SCAN, BY_SCAN_KIND_FIRST };

// Returns microseconds a query.
static double time_queries(const trial *t, cb_spawn_filter filter, int way, size_t *total)
{
    const uint32_t kind = cb_spawn_find_name(t->tree, CB_SUBJECT_KIND, filter.kind);
    bench_time best = {0};
    for (int round = 0; round < ROUNDS; round++) {
        *total = 0;
        const bench_time start = bench_now();
        for (int i = 0; i < QUERIES; i++) {
            filter.centre = t->centres[i];
            size_t count = 0;
            if (way == BY_TREE) {
                cb_spawns_find(t->world, &filter, t->found, t->tree->site_count, &count);
            } else {
                count =
                    way == BY_SCAN ? scan(t, &filter, kind, false) : scan(t, &filter, kind, true);
            }
            *total += count;
        }
        best = bench_best(best, bench_since(start));
    }
    return best.cpu_s / QUERIES * 1e6;
}

static void compare(const trial *t, const char *kind, double inner_m, double outer_m)
{
    const cb_spawn_filter filter = {sizeof filter, .kind = kind, .inner_radius_m = inner_m,
                                    .radius_m = outer_m};
    size_t by_tree, by_scan;
    const double tree_us = time_queries(t, filter, BY_TREE, &by_tree);
    const double scan_us = fmin(time_queries(t, filter, BY_SCAN, &by_scan),
                                time_queries(t, filter, BY_SCAN_KIND_FIRST, &by_scan));
    printf("%-8s %3.0f to %3.0f m: tree %.3f us, scan %.2f us, %4.1fx; %.2f and %.2f found\n", kind,
           inner_m, outer_m, tree_us, scan_us, scan_us / tree_us, (double)by_tree / QUERIES,
           (double)by_scan / QUERIES);
}

static void prepare(trial *t)
{
    t->tree = cb_world_spawns(t->world);
    t->sites = cb_allocate(NULL, t->tree->site_count, sizeof *t->sites);
    t->found = cb_allocate(NULL, t->tree->site_count, sizeof *t->found);
    if (!t->sites || !t->found || t->tree->site_count == 0) {
        bench_require(CB_ERR_MEMORY, &(cb_error){"no memory, or no sites"});
        return;
    }
    for (uint32_t i = 0; i < t->tree->site_count; i++) {
        const cb_spawn_key *key = &t->tree->keys[i];
        t->sites[i] = (packed){(float)key->at.x, (float)key->at.y, (float)key->at.z,
                               (uint16_t)key->kind, (uint16_t)key->when};
    }
    const cb_box bounds = t->tree->nodes[0].bounds;
    uint64_t random = 2;
    for (int i = 0; i < QUERIES; i++) {
        t->centres[i].x = cb_random_between(&random, bounds.min.x, bounds.max.x);
        t->centres[i].z = cb_random_between(&random, bounds.min.z, bounds.max.z);
    }
}

int main(int count, char **words)
{
    static trial t;
    cb_error error;
    if (count < 2) {
        bench_enter_scratch();
        bake_stand_in();
    }
    const cb_world_def def = {sizeof def, .path = count < 2 ? "world" : words[1]};
    bench_require(cb_world_open(&def, &t.world, &error), &error);
    bench_require(count < 2 ? scatter_sites(t.world, &error)
                            : cb_world_require_spawns(t.world, &error),
                  &error);
    prepare(&t);
    printf("%u sites, %u nodes\n", t.tree->site_count, t.tree->node_count);
    compare(&t, "crime", 0, 40);
    compare(&t, "vignette", 25, 100);
    compare(&t, "crime", 40, 150);
    compare(&t, "crime", 0, 400);
    free(t.sites);
    free(t.found);
    cb_world_close(t.world);
    return 0;
}

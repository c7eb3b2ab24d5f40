// Who is near a point: a hash of the views by cell, made afresh for each tick by a counting sort.
#include "base/buckets.h"
#include "base/memory.h"
#include "base/random.h"
#include "runtime/ai/core/core.h"

#include <string.h>

#define CELL_M 4.0

typedef struct cell {
    int64_t column, row;
} cell;

typedef struct entry {
    cb_vec3 position;
    cell cell; // Cells may share a bucket.
    uint32_t index;
} entry;

typedef struct cb_bot_grid {
    entry *entries;    // By bucket.
    uint32_t *buckets; // Where each begins, and where the last ends.
    uint32_t bucket_count, entry_count;
} cb_bot_grid;

typedef struct gathering {
    const cb_bots *bots;
    const cb_bot_search *search;
    cb_bot_near *found;
    uint32_t count, capacity;
    double reach_m; // It shrinks to the farthest of a full list.
} gathering;

static cb_status create(cb_bots *bots, cb_error *error)
{
    cb_bot_grid *grid = bots->grid = cb_allocate(bots->allocator, 1, sizeof *grid);
    if (!grid) {
        return CB_FAIL_MEMORY(error);
    }
    grid->entries = cb_allocate(bots->allocator, bots->capacity, sizeof *grid->entries);
    grid->buckets =
        cb_allocate(bots->allocator, cb_bucket_count(bots->capacity) + 1, sizeof(uint32_t));
    return grid->entries && grid->buckets ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    if (bots->grid) {
        cb_release(bots->allocator, bots->grid->entries);
        cb_release(bots->allocator, bots->grid->buckets);
        cb_release(bots->allocator, bots->grid);
    }
}

static cell cell_of(cb_vec3 at)
{
    return (cell){(int64_t)floor(at.x / CELL_M), (int64_t)floor(at.z / CELL_M)};
}

static uint32_t bucket_of(const cb_bot_grid *grid, cell at)
{
    return (uint32_t)(cb_scramble((uint64_t)at.row) + (uint64_t)at.column) &
           (grid->bucket_count - 1);
}

static void begin(cb_bots *bots)
{
    cb_bot_grid *grid = bots->grid;
    grid->bucket_count = cb_bucket_count(bots->count);
    memset(grid->buckets, 0, (grid->bucket_count + 1) * sizeof *grid->buckets);
    for (uint32_t i = 1; i < bots->count; i++) {
        if (bots->views[i].id) {
            grid->buckets[bucket_of(grid, cell_of(bots->views[i].body.position))]++;
        }
    }
    for (uint32_t i = 0; i < grid->bucket_count; i++) {
        grid->buckets[i + 1] += grid->buckets[i];
    }
    grid->entry_count = grid->buckets[grid->bucket_count];
    for (uint32_t i = 1; i < bots->count; i++) {
        if (bots->views[i].id) {
            const cb_vec3 at = bots->views[i].body.position;
            grid->entries[--grid->buckets[bucket_of(grid, cell_of(at))]] =
                (entry){at, cell_of(at), i};
        }
    }
}

const cb_bot_part cb_grid_part = {.create = create, .destroy = destroy, .begin = begin};

static void consider(gathering *g, const entry *other)
{
    const cb_bot_search *search = g->search;
    const cb_vec3 offset = cb_sub(other->position, search->at);
    const cb_bot_view *view = &g->bots->views[other->index];
    if (cb_dot(offset, offset) > g->reach_m * g->reach_m || !view->id ||
        view->id == search->except ||
        (search->accepts && !search->accepts(search->context, view))) {
        return;
    }
    const double distance_m = cb_length(offset);
    g->count += g->count < g->capacity;
    uint32_t at = g->count - 1;
    for (; at > 0 && g->found[at - 1].distance_m > distance_m; at--) {
        g->found[at] = g->found[at - 1];
    }
    g->found[at] = (cb_bot_near){view, distance_m};
    if (g->count == g->capacity) {
        g->reach_m = g->found[g->count - 1].distance_m;
    }
}

static void search_cell(gathering *g, cell at)
{
    const cb_bot_grid *grid = g->bots->grid;
    const uint32_t bucket = bucket_of(grid, at);
    for (uint32_t i = grid->buckets[bucket]; i < grid->buckets[bucket + 1]; i++) {
        const entry *other = &grid->entries[i];
        if (other->cell.column == at.column && other->cell.row == at.row) {
            consider(g, other);
        }
    }
}

static void search_ring(gathering *g, cell home, int64_t ring)
{
    for (int64_t row = -ring; row <= ring; row++) {
        const int64_t stride = row == -ring || row == ring ? 1 : 2 * ring;
        for (int64_t column = -ring; column <= ring; column += stride) {
            search_cell(g, (cell){home.column + column, home.row + row});
        }
    }
}

uint32_t cb_bots_find_near(const cb_bots *bots, const cb_bot_search *search, cb_bot_near *found,
                           uint32_t capacity)
{
    const cb_bot_grid *grid = bots->grid;
    gathering g = {bots, search, found, 0, capacity, search->radius_m};
    const cell home = cell_of(search->at);
    for (int64_t ring = 0; capacity > 0 && (double)(ring - 1) * CELL_M < g.reach_m; ring++) {
        if (4 * ring * ring >= grid->entry_count) { // Now there are more cells than bots.
            g.count = 0;
            g.reach_m = search->radius_m;
            for (uint32_t i = 0; i < grid->entry_count; i++) {
                consider(&g, &grid->entries[i]);
            }
            break;
        }
        search_ring(&g, home, ring);
    }
    return g.count;
}

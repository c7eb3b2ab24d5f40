#include "runtime/air/air.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "runtime/air/airways.h"

#include <string.h>

// The buckets are taken once, so that showing a cell cannot fail.
enum { LEAST_BUCKETS = 256, MOST_BUCKETS = 1 << 16, BUCKETS_PER_COLUMN = 4 };

static int32_t cell_of(const cb_air *air, double metres)
{
    const double cell = floor(metres / air->voxel_m / CB_CELL_VOXELS);
    return (int32_t)CB_CLAMP(cell, -CB_AIR_CELL_LIMIT, CB_AIR_CELL_LIMIT);
}

static int32_t first_cell_of_tile(const cb_air *air, int64_t tile)
{
    return (int32_t)CB_CLAMP(tile * air->settings.tile_cells, -CB_AIR_CELL_LIMIT,
                             CB_AIR_CELL_LIMIT);
}

static void cover(cb_air *air, cb_cell_key key)
{
    air->low = (cb_cell_key){CB_MIN(air->low.x, key.x), CB_MIN(air->low.y, key.y),
                             CB_MIN(air->low.z, key.z)};
    air->high = (cb_cell_key){CB_MAX(air->high.x, key.x), CB_MAX(air->high.y, key.y),
                              CB_MAX(air->high.z, key.z)};
}

static void add_tile(cb_air *air, const cb_zone_entry *entry, uint32_t zone)
{
    const cb_air_tile tile = {.x = entry->tile_x,
                              .z = entry->tile_z,
                              .low = cell_of(air, entry->bounds.min.y),
                              .high = cell_of(air, entry->bounds.max.y),
                              .zone = zone};
    air->tiles[air->tile_count++] = tile;
    cover(air, (cb_cell_key){first_cell_of_tile(air, tile.x), tile.low,
                             first_cell_of_tile(air, tile.z)});
    cover(air, (cb_cell_key){first_cell_of_tile(air, (int64_t)tile.x + 1) - 1, tile.high,
                             first_cell_of_tile(air, (int64_t)tile.z + 1) - 1});
}

static cb_status set_up(cb_air *air, const cb_store *store, cb_error *error)
{
    const cb_status status = cb_air_settings_read(&air->chunk, &air->settings, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
        return status;
    }
    air->voxel_m = cb_air_voxel_m(&air->settings);
    air->low = (cb_cell_key){CB_AIR_CELL_LIMIT, CB_AIR_CELL_LIMIT, CB_AIR_CELL_LIMIT};
    air->high = (cb_cell_key){-CB_AIR_CELL_LIMIT, -CB_AIR_CELL_LIMIT, -CB_AIR_CELL_LIMIT};
    air->tiles = cb_allocate(air->allocator, store->table.zone_count, sizeof *air->tiles);
    if (!air->tiles) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t zone = 0; zone < store->table.zone_count; zone++) {
        if (strcmp(store->table.zones[zone].kind, CB_ZONE_GAMEPLAY) == 0) {
            add_tile(air, &store->table.zones[zone], zone);
        }
    }
    air->absent_tile_count = air->tile_count;
    const uint64_t columns =
        (uint64_t)air->tile_count * air->settings.tile_cells * air->settings.tile_cells;
    uint32_t buckets = LEAST_BUCKETS;
    while (buckets < MOST_BUCKETS && buckets < columns * BUCKETS_PER_COLUMN) {
        buckets *= 2;
    }
    air->bucket_mask = buckets - 1;
    air->buckets = cb_allocate(air->allocator, buckets, sizeof(cb_air_cell *));
    return air->buckets && cb_airways_create(air) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_air_create(const cb_store *store, cb_air **air, cb_error *error)
{
    *air = NULL;
    cb_chunk chunk = {0};
    cb_status status = cb_store_unpack(store, CB_CHUNK_AIR_SETTINGS, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    cb_air *made = cb_allocate(&store->allocator, 1, sizeof *made);
    if (!made) {
        cb_chunk_free(&store->allocator, &chunk);
        return CB_FAIL_MEMORY(error);
    }
    made->allocator = &store->allocator;
    made->chunk = chunk;
    status = set_up(made, store, error);
    if (status != CB_OK) {
        cb_air_destroy(made);
        return status;
    }
    *air = made;
    return CB_OK;
}

void cb_air_destroy(cb_air *air)
{
    if (!air) {
        return;
    }
    cb_airways_destroy(air);
    cb_chunk_free(air->allocator, &air->chunk);
    cb_release(air->allocator, air->tiles);
    cb_release(air->allocator, air->buckets);
    cb_release(air->allocator, air);
}

static uint32_t bucket_of(const cb_air *air, cb_cell_key key)
{
    const uint64_t packed =
        (uint32_t)key.x ^ (uint64_t)(uint32_t)key.z << 21 ^ (uint64_t)(uint32_t)key.y << 42;
    return (uint32_t)cb_scramble(packed) & air->bucket_mask;
}

const cb_air_cell *cb_air_cell_at(const cb_air *air, cb_cell_key key)
{
    const cb_air_cell *cell = air->buckets[bucket_of(air, key)];
    while (cell && !cb_cell_key_equal(cell->key, key)) {
        cell = cell->chain;
    }
    return cell;
}

static int32_t tile_of(const cb_air *air, int32_t cell)
{
    const int32_t side = (int32_t)air->settings.tile_cells;
    return cell / side - (cell % side < 0);
}

const cb_air_tile *cb_air_tile_at(const cb_air *air, cb_cell_key key)
{
    const int32_t x = tile_of(air, key.x);
    const int32_t z = tile_of(air, key.z);
    uint32_t low = 0;
    for (uint32_t high = air->tile_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const cb_air_tile *tile = &air->tiles[middle];
        if (tile->z == z && tile->x == x) {
            return tile;
        }
        if (tile->z < z || (tile->z == z && tile->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

bool cb_air_is_absent(const cb_air *air, cb_cell_key key)
{
    for (const cb_air_gap *gap = air->gaps; gap; gap = gap->next) {
        if (cb_cell_key_equal(gap->key, key)) {
            return true;
        }
    }
    const cb_air_tile *tile = air->absent_tile_count > 0 ? cb_air_tile_at(air, key) : NULL;
    return tile && !tile->resident && key.y >= tile->low && key.y <= tile->high;
}

const cb_air_cell *cb_air_next_cell(const cb_air *air, const cb_air_cell *cell)
{
    if (cell && cell->chain) {
        return cell->chain;
    }
    for (uint32_t i = cell ? bucket_of(air, cell->key) + 1 : 0; i <= air->bucket_mask; i++) {
        if (air->buckets[i]) {
            return air->buckets[i];
        }
    }
    return NULL;
}

size_t cb_air_resident_bytes(const cb_air *air)
{
    size_t bytes = cb_airways_bytes(air);
    for (const cb_air_cell *cell = cb_air_next_cell(air, NULL); cell;
         cell = cb_air_next_cell(air, cell)) {
        bytes += sizeof *cell + cell->tree->bytes;
    }
    return bytes;
}

cb_status cb_air_cell_create(const cb_air *air, cb_cell_key key, cb_octree *tree,
                             cb_air_cell **cell, cb_error *error)
{
    *cell = cb_allocate(air->allocator, 1, sizeof **cell);
    if (!*cell) {
        cb_release(air->allocator, tree);
        return CB_FAIL_MEMORY(error);
    }
    **cell = (cb_air_cell){.key = key, .tree = tree, .holders = 1};
    if (!cb_airways_prepare_cell(air, *cell)) {
        cb_air_cell_release(air, *cell);
        *cell = NULL;
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}

void cb_air_cell_release(const cb_air *air, cb_air_cell *cell)
{
    if (cell && --cell->holders == 0) {
        cb_airways_free_cell(air, cell);
        cb_release(air->allocator, cell->tree);
        cb_release(air->allocator, cell);
    }
}

void cb_air_show(cb_air *air, cb_air_cell *cell)
{
    cb_air_cell **bucket = &air->buckets[bucket_of(air, cell->key)];
    cell->chain = *bucket;
    *bucket = cell;
    cover(air, cell->key);
    cb_airways_note_cell(air, cell);
    air->cell_count++;
    air->epoch++;
}

void cb_air_hide(cb_air *air, cb_air_cell *cell)
{
    cb_air_cell **link = &air->buckets[bucket_of(air, cell->key)];
    while (*link != cell) {
        link = &(*link)->chain;
    }
    *link = cell->chain;
    cb_airways_note_cell(air, cell);
    air->cell_count--;
    air->epoch++;
}

void cb_air_set_resident(cb_air *air, cb_air_tile *tile, bool resident)
{
    if (tile->resident != resident) {
        tile->resident = resident;
        cb_airways_note_tile(air, tile);
        air->absent_tile_count = resident ? air->absent_tile_count - 1 : air->absent_tile_count + 1;
        air->epoch++;
    }
}

void cb_air_open_gap(cb_air *air, cb_air_gap *gap)
{
    gap->next = air->gaps;
    air->gaps = gap;
    cover(air, gap->key);
    air->epoch++;
}

void cb_air_close_gaps(cb_air *air)
{
    air->epoch += air->gaps != NULL;
    air->gaps = NULL;
}

cb_status cb_air_join(cb_air *air, cb_error *error)
{
    return cb_airways_join(air) ? CB_OK : CB_FAIL_MEMORY(error);
}

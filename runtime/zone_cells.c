#include "runtime/zone_cells.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/edits.h"

typedef struct cb_cell_list {
    uint32_t count;
    cb_air_cell *cells[]; // By key. The list is a holder of each.
} cell_list;

static uint32_t count_of(const cell_list *list)
{
    return list ? list->count : 0;
}

static int compare_cells(const void *a, const void *b)
{
    return cb_cell_key_compare((*(cb_air_cell *const *)a)->key, (*(cb_air_cell *const *)b)->key);
}

static cb_air_cell *find(const cell_list *list, cb_cell_key key)
{
    const cb_air_cell *wanted = &(cb_air_cell){.key = key};
    cb_air_cell *const *found =
        list ? bsearch(&wanted, list->cells, list->count, sizeof(cb_air_cell *), compare_cells)
             : NULL;
    return found ? *found : NULL;
}

static void replace(cb_zone_cells *zone, cell_list **place, cell_list *with)
{
    cell_list *old = *place;
    *place = with;
    if (old != zone->present && old != zone->next && old != zone->proposed) {
        for (uint32_t i = 0; i < count_of(old); i++) {
            cb_air_cell_release(zone->air, old->cells[i]);
        }
        cb_release(zone->air->allocator, old);
    }
}

static cb_status decode(const cb_zone_cells *zone, const cb_chunk *chunk, cb_air_cell **cell,
                        cb_error *error)
{
    const cb_air *air = zone->air;
    cb_cell_key key;
    cb_octree *tree;
    CB_TRY(cb_air_cell_read(chunk, &air->settings, air->allocator, &key, &tree, error));
    if (cb_air_tile_at(air, key) != zone->tile || key.y < zone->tile->low ||
        key.y > zone->tile->high) {
        cb_release(air->allocator, tree);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: cell (%d, %d, %d) lies outside the zone",
                       key.x, key.y, key.z);
    }
    return cb_air_cell_create(air, key, tree, cell, error);
}

static cb_status take_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    const cb_zone_cells *zone = user;
    const cb_digest digest = cb_hash128(chunk->content.data, chunk->content.size);
    const cb_cell_key key = cb_air_cell_key_of(chunk);
    cb_air_cell *cell = find(zone->present, key);
    if (!cell || !cb_digest_equal(cell->digest, digest)) {
        cell = find(zone->next, key);
    }
    if (cell && cb_digest_equal(cell->digest, digest)) {
        cell->holders++;
    } else {
        CB_TRY(decode(zone, chunk, &cell, error));
        cell->digest = digest;
    }
    zone->proposed->cells[zone->proposed->count++] = cell;
    return CB_OK;
}

static cb_status propose(void *holding, cb_zone_file *file, const uint8_t *values, cb_error *error)
{
    cb_zone_cells *zone = holding;
    CB_TRY(cb_zone_file_read(file, error));
    cell_list *list = zone->proposed = cb_allocate(
        zone->air->allocator, 1, sizeof *list + file->bundle.chunk_count * sizeof(cb_air_cell *));
    if (!list) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_zone_file_visit(file, CB_CHUNK_AIR_CELL, values, take_chunk, zone, error));
    cb_sort(list->cells, list->count, sizeof(cb_air_cell *), compare_cells);
    for (uint32_t i = 1; i < list->count; i++) {
        if (cb_cell_key_equal(list->cells[i - 1]->key, list->cells[i]->key)) {
            return CB_FAIL(error, CB_ERR_CORRUPT,
                           "%s, zone %s: damaged: it has two octrees for one cell",
                           file->store->path, file->store->table.zones[file->zone].name);
        }
    }
    return CB_OK;
}

static void settle(void *holding, bool accept)
{
    cb_zone_cells *zone = holding;
    if (accept) {
        replace(zone, &zone->next, zone->proposed);
    }
    replace(zone, &zone->proposed, NULL);
}

static void swap(cb_zone_cells *zone)
{
    for (uint32_t i = 0; i < count_of(zone->present); i++) {
        cb_air_cell *cell = zone->present->cells[i];
        if (find(zone->next, cell->key) != cell) {
            cb_air_retract_baked(zone->air, cell);
        }
    }
    for (uint32_t i = 0; i < count_of(zone->next); i++) {
        cb_air_cell *cell = zone->next->cells[i];
        if (find(zone->present, cell->key) != cell) {
            cb_air_offer_baked(zone->air, cell);
        }
    }
    replace(zone, &zone->present, zone->next);
    cb_air_set_resident(zone->air, zone->tile, zone->present != NULL);
}

static cb_status attach(void *holding, cb_error *error)
{
    (void)error;
    swap(holding);
    return CB_OK;
}

static void clear(void *holding)
{
    cb_zone_cells *zone = holding;
    replace(zone, &zone->next, NULL);
    swap(zone);
}

static cb_status check_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    const cb_zone_cells *zone = user;
    cb_air_cell *cell;
    CB_TRY(decode(zone, chunk, &cell, error));
    cb_air_cell_release(zone->air, cell);
    return CB_OK;
}

static cb_status check(const void *holding, cb_zone_file *file, cb_error *error)
{
    cb_zone_cells copy = *(const cb_zone_cells *)holding;
    return cb_zone_file_visit(file, CB_CHUNK_AIR_CELL, NULL, check_chunk, &copy, error);
}

const cb_zone_product cb_zone_cells_product = {propose, settle, NULL, attach, clear, check};

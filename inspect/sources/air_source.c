#include "inspect/sources/air_source.h"

#include "base/status.h"
#include "inspect/sources/nav_source.h"

#include <string.h>

cb_status cb_air_source_open(const cb_store *store, cb_air_source *source, cb_error *error)
{
    *source = (cb_air_source){.store = store};
    const cb_status found = cb_store_unpack(store, CB_CHUNK_AIR_SETTINGS, &source->chunk, error);
    if (found != CB_OK) {
        return found == CB_NOT_FOUND ? CB_OK : found;
    }
    const cb_status status = cb_air_settings_read(&source->chunk, &source->settings, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
        return status;
    }
    source->voxel_m = cb_air_voxel_m(&source->settings);
    return CB_OK;
}

void cb_air_source_close(cb_air_source *source)
{
    if (source->store) {
        cb_chunk_free(&source->store->allocator, &source->chunk);
    }
    *source = (cb_air_source){0};
}

const cb_air_agent *cb_air_agent_named(const cb_air_settings *settings, const char *name)
{
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        if (strcmp(settings->agents[i].name, name) == 0) {
            return &settings->agents[i];
        }
    }
    return NULL;
}

static cb_box cube_at(cb_vec3 corner, double side_m)
{
    return (cb_box){corner, cb_add(corner, (cb_vec3){side_m, side_m, side_m})};
}

cb_box cb_air_cube_box(const cb_air_source *source, const cb_air_source_cell *cell,
                       cb_octree_cube cube)
{
    const cb_vec3 offset = cb_scale((cb_vec3){cube.x, cube.y, cube.z}, source->voxel_m);
    return cube_at(cb_add(cell->box.min, offset), cube.side * source->voxel_m);
}

// A box holds its lower faces and not its upper ones, so that a plane meets one layer of them.
static bool meets(cb_box box, const cb_box *within)
{
    return !within ||
           (box.min.x <= within->max.x && box.max.x > within->min.x && box.min.y <= within->max.y &&
            box.max.y > within->min.y && box.min.z <= within->max.z && box.max.z > within->min.z);
}

typedef struct visit {
    const cb_air_source *source;
    const cb_box *within;
    cb_air_cell_visitor *visitor;
    void *user;
} visit;

static cb_status visit_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    const visit *v = user;
    cb_cell_key key;
    cb_octree *tree;
    CB_TRY(cb_air_cell_read(chunk, &v->source->settings, NULL, &key, &tree, error));
    const double side_m = CB_CELL_VOXELS * v->source->voxel_m;
    const cb_air_source_cell cell = {
        tree, cube_at(cb_scale((cb_vec3){key.x, key.y, key.z}, side_m), side_m)};
    const cb_status status = meets(cell.box, v->within) ? v->visitor(v->user, &cell, error) : CB_OK;
    cb_release(NULL, tree);
    return status;
}

cb_status cb_air_source_visit(const cb_air_source *source, const cb_box *within,
                              cb_air_cell_visitor *visitor, void *user, cb_error *error)
{
    const cb_table *table = &source->store->table;
    const double size_m = source->settings.tile_size_m;
    visit v = {source, within, visitor, user};
    for (uint32_t i = 0; source->settings.agent_count > 0 && i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        const cb_box column = {
            {zone->tile_x * size_m, -INFINITY, zone->tile_z * size_m},
            {(zone->tile_x + 1.0) * size_m, INFINITY, (zone->tile_z + 1.0) * size_m}};
        if (cb_zone_is_wanted(zone, CB_ZONE_GAMEPLAY, NULL) && meets(column, within)) {
            CB_TRY(
                cb_store_visit_zone(source->store, i, CB_CHUNK_AIR_CELL, visit_chunk, &v, error));
        }
    }
    return CB_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): a tree is four nodes deep at most.
static uint64_t count_leaves(const cb_octree *tree, cb_octree_ref ref)
{
    if (ref & CB_OCTREE_LEAF) {
        return 1;
    }
    uint64_t count = 0;
    for (int i = 0; i < 8; i++) {
        count += count_leaves(tree, tree->nodes[ref][i]);
    }
    return count;
}

static cb_status count_cell(void *user, const cb_air_source_cell *cell, cb_error *error)
{
    (void)error;
    cb_air_totals *totals = user;
    totals->cells++;
    totals->leaves += count_leaves(cell->tree, cell->tree->root);
    totals->bytes += cell->tree->bytes;
    return CB_OK;
}

cb_status cb_air_source_measure(const cb_air_source *source, cb_air_totals *totals, cb_error *error)
{
    *totals = (cb_air_totals){0};
    return cb_air_source_visit(source, NULL, count_cell, totals, error);
}

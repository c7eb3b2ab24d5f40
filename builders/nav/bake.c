#include "builders/nav/bake.h"

#include "base/hash.h"
#include "builders/nav/charts.h"
#include "builders/nav/gather.h"
#include "builders/nav/jump_sites.h"
#include "builders/nav/markers.h"
#include "builders/nav/region_table.h"
#include "builders/nav/routes.h"
#include "builders/nav/summary.h"
#include "runtime/ground/nav_shapes.h"

#include <string.h>

// What a unit has made so far.
typedef struct baking {
    const cb_unit *unit;
    cb_nav_grid grid;
    cb_overlays overlays;
    cb_nav_tile_data tile;
    cb_jumps jumps;
    cb_site_reports sites;
} baking;

// The areas of the whole scene, in an order that adding one does not change.
typedef struct area_table {
    uint64_t names[CB_AREA_BLOCKED];
    size_t end;
} area_table;

// Where the area is in the table, or belongs.
static size_t area_place(const area_table *table, uint64_t name)
{
    size_t place = CB_AREA_GROUND + 1;
    while (place < table->end && table->names[place] < name) {
        place++;
    }
    return place;
}

static void list_areas(const cb_unit *unit, area_table *table)
{
    table->names[CB_AREA_GROUND] = cb_hash_text("");
    table->end = CB_AREA_GROUND + 1;
    for (size_t i = 0; i < unit->scene->materials.count && table->end < CB_AREA_BLOCKED; i++) {
        const uint64_t name = unit->surfaces[i];
        const size_t place = area_place(table, name);
        if (name > CB_SURFACE_WATER && (place == table->end || table->names[place] != name)) {
            memmove(&table->names[place + 1], &table->names[place],
                    (table->end++ - place) * sizeof name);
            table->names[place] = name;
        }
    }
}

static bool add_face(cb_nav_baker *baker, const cb_face *face, uint64_t kind,
                     const area_table *table)
{
    const int first = face->solidity.flipped ? 2 : 0;
    const bool is_surface = !face->is_lid && !face->is_water_volume;
    const cb_voxel_face voxels = {
        .corners = {face->corners[first], face->corners[1], face->corners[2 - first]},
        .blocks = is_surface && kind != CB_SURFACE_WATER,
        .is_water_surface = is_surface && kind == CB_SURFACE_WATER,
        .rank = face->is_water_volume ? CB_RANK_WATER : face->solidity.rank};
    uint8_t area = kind == CB_SURFACE_GROUND ? CB_AREA_GROUND : CB_AREA_BLOCKED;
    if (kind > CB_SURFACE_WATER) {
        area = (uint8_t)area_place(table, kind);
    }
    return cb_nav_baker_add(baker, &voxels, area);
}

static bool add_faces(cb_nav_baker *baker, const cb_unit *unit, const area_table *table)
{
    for (const cb_part *part = unit->parts; part < unit->parts + unit->part_count; part++) {
        cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
        const size_t count =
            part->triangles ? part->triangle_count : cursor.mesh->mesh.triangles.count;
        for (uint32_t i = 0; i < count; i++) {
            cb_face face;
            if (cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face) &&
                !add_face(baker, &face, unit->surfaces[face.material], table)) {
                return false;
            }
        }
    }
    return true;
}

static cb_box include_vertices(cb_box bounds, const cb_nav_tile_data *tile, const cb_nav_grid *grid,
                               const cb_nav_vertex *vertices, uint32_t count, int steps)
{
    const double cells = grid->tile_cells * steps;
    for (uint32_t i = 0; i < count; i++) {
        const cb_vec3 at = {(tile->tile_x + vertices[i].x / cells) * grid->tile_size_m,
                            vertices[i].y * grid->cell_height_m,
                            (tile->tile_z + vertices[i].z / cells) * grid->tile_size_m};
        bounds = cb_box_include(bounds, at);
    }
    return bounds;
}

static cb_status store(const cb_nav_tile_data *tile, const cb_nav_grid *grid, cb_output *output,
                       cb_error *error)
{
    // The runtime would refuse a faulty tile. Better to hear of it now.
    CB_TRY(cb_nav_check_shapes(tile, (uint32_t)grid->tile_cells, error));
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_TILE, CB_NAV_TILE_VERSION);
    if (!content) {
        return CB_FAIL_MEMORY(error);
    }
    cb_nav_tile_write(tile, content);
    output->bounds =
        include_vertices(output->bounds, tile, grid, tile->vertices, tile->vertex_count, 1);
    output->bounds = include_vertices(output->bounds, tile, grid, tile->detail_vertices,
                                      tile->detail_vertex_count, CB_NAV_DETAIL_STEPS);
    return content->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status make_tile(baking *b, cb_error *error)
{
    const cb_unit *unit = b->unit;
    area_table table = {0};
    list_areas(unit, &table);
    cb_nav_baker baker;
    cb_nav_baker_begin(&baker, &b->grid, unit->tile_x, unit->tile_z);
    baker.overlays = &b->overlays;
    baker.jumps = &b->jumps;
    if (!cb_markers_read_regions(unit, &b->overlays) || !add_faces(&baker, unit, &table)) {
        cb_voxelizer_free(&baker.voxelizer);
        return CB_FAIL_MEMORY(error);
    }
    return cb_nav_baker_finish(&baker, table.names, &b->tile, error);
}

static cb_status summarize(baking *b, cb_writer *summary, cb_error *error)
{
    if (!cb_markers_find_sites(b->unit, &b->tile, &b->grid, &b->sites) ||
        !cb_jumps_find_sites(&b->jumps, &b->tile, &b->grid, &b->sites)) {
        return CB_FAIL_MEMORY(error);
    }
    const size_t section = cb_nav_section_begin(summary, CB_SECTION_GROUND);
    cb_writer_u32(summary, b->tile.polygon_count);
    cb_nav_section_end(summary, section);
    cb_overlays_summarize(&b->overlays, &b->tile, summary);
    cb_site_reports_write(&b->sites, summary);
    const cb_nav_settings sizes = {.tile_size_m = b->grid.tile_size_m,
                                   .cell_height_m = b->grid.cell_height_m,
                                   .tile_cells = (uint32_t)b->grid.tile_cells};
    CB_TRY(cb_charts_summarize(&b->tile, &sizes, summary, error));
    const bool routed = cb_routes_summarize(&b->tile, &b->grid, &b->sites, summary);
    return routed && !summary->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status bake(baking *b, cb_output *output, cb_error *error)
{
    CB_TRY(make_tile(b, error));
    if (b->tile.polygon_count == 0) {
        return CB_OK;
    }
    CB_TRY(store(&b->tile, &b->grid, output, error));
    return summarize(b, &output->summary, error);
}

cb_status cb_nav_bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    baking b = {unit, .grid = cb_nav_read_grid(unit->settings)};
    const cb_status status = bake(&b, output, error);
    cb_nav_tile_free(NULL, &b.tile);
    cb_overlays_free(&b.overlays);
    free(b.jumps.items);
    free(b.sites.items);
    return status;
}

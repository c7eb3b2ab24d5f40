#include "builders/nav/nav_builder.h"

#include "base/hash.h"
#include "builders/nav/why_empty.h"
#include "navgen/tile.h"
#include "runtime/ground/nav_shapes.h"

#include <string.h>

// What a material is to the navmesh. Any other value is the hash of an area's name.
enum { SURFACE_GROUND, SURFACE_BLOCKED, SURFACE_WATER };

// The areas of the whole scene, in an order that adding one does not change.
typedef struct area_table {
    uint64_t names[CB_AREA_BLOCKED];
    size_t end;
} area_table;

static uint32_t layer_count(const cb_scene *scene)
{
    uint32_t count = 0;
    for (size_t i = 0; i < scene->agents.count; i++) {
        count += (scene->agents.items[i].media & CB_MEDIUM_GROUND) != 0;
    }
    return count;
}

static cb_nav_agent agent_of(const cb_scene *scene, uint32_t layer)
{
    const cb_agent *agent = scene->agents.items;
    while (!(agent->media & CB_MEDIUM_GROUND) || layer-- > 0) {
        agent++;
    }
    return (cb_nav_agent){agent->name, agent->radius_m, agent->height_m, agent->climb_m,
                          agent->slope_degrees};
}

static cb_nav_grid grid_of(const cb_settings *settings, const cb_nav_agent *agent)
{
    return cb_nav_grid_for(settings->tile_size_m, settings->cell_size_m, settings->cell_height_m,
                           agent);
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    const cb_nav_agent agent = agent_of(scene, layer);
    const cb_nav_grid grid = grid_of(&scene->settings, &agent);
    return cb_nav_grid_reach_m(&grid);
}

static uint64_t surface(const cb_material *material)
{
    if (material->water || !material->walkable) {
        return material->water ? SURFACE_WATER : SURFACE_BLOCKED;
    }
    return material->is_area && material->name[0] ? cb_hash_text(material->name) : SURFACE_GROUND;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    const cb_nav_agent agent = agent_of(scene, layer);
    const cb_nav_grid grid = grid_of(&scene->settings, &agent);
    cb_writer_f64(settings, grid.tile_size_m);
    cb_writer_f64(settings, grid.cell_height_m);
    cb_writer_i32(settings, grid.tile_cells);
    cb_writer_i32(settings, grid.walker.radius);
    cb_writer_i32(settings, grid.walker.height);
    cb_writer_i32(settings, grid.walker.climb);
    cb_writer_f64(settings, grid.min_normal_y);
    cb_writer_text(settings, cb_nav_recast_identity());
}

static cb_nav_grid read_grid(cb_bytes settings)
{
    cb_reader reader = cb_reader_of(settings);
    cb_nav_grid grid;
    grid.tile_size_m = cb_reader_f64(&reader);
    grid.cell_height_m = cb_reader_f64(&reader);
    grid.tile_cells = cb_reader_i32(&reader);
    grid.walker.radius = cb_reader_i32(&reader);
    grid.walker.height = cb_reader_i32(&reader);
    grid.walker.climb = cb_reader_i32(&reader);
    grid.min_normal_y = cb_reader_f64(&reader);
    return grid;
}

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
        if (name > SURFACE_WATER && (place == table->end || table->names[place] != name)) {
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
        .blocks = is_surface && kind != SURFACE_WATER,
        .is_water_surface = is_surface && kind == SURFACE_WATER,
        .rank = face->is_water_volume ? CB_RANK_WATER : face->solidity.rank};
    uint8_t area = kind == SURFACE_GROUND ? CB_AREA_GROUND : CB_AREA_BLOCKED;
    if (kind > SURFACE_WATER) {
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
    cb_writer_u32(&output->summary, tile->polygon_count);
    output->bounds =
        include_vertices(output->bounds, tile, grid, tile->vertices, tile->vertex_count, 1);
    output->bounds = include_vertices(output->bounds, tile, grid, tile->detail_vertices,
                                      tile->detail_vertex_count, CB_NAV_DETAIL_STEPS);
    return content->failed || output->summary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    const cb_nav_grid grid = read_grid(unit->settings);
    area_table table = {0};
    list_areas(unit, &table);
    cb_nav_baker baker;
    cb_nav_baker_begin(&baker, &grid, unit->tile_x, unit->tile_z);
    if (!add_faces(&baker, unit, &table)) {
        cb_voxelizer_free(&baker.voxelizer);
        return CB_FAIL_MEMORY(error);
    }
    cb_nav_tile_data tile;
    CB_TRY(cb_nav_baker_finish(&baker, table.names, &tile, error));
    const cb_status status = tile.polygon_count ? store(&tile, &grid, output, error) : CB_OK;
    cb_nav_tile_free(NULL, &tile);
    return status;
}

static int compare_areas(const void *a, const void *b)
{
    return strcmp(((const cb_nav_area *)a)->name, ((const cb_nav_area *)b)->name);
}

// `settings` has room for every agent, and for an area to each material and one more.
static void describe(const cb_scene *scene, cb_nav_settings *settings)
{
    const cb_nav_agent nobody = {0};
    settings->tile_size_m = scene->settings.tile_size_m;
    settings->cell_height_m = scene->settings.cell_height_m;
    settings->tile_cells = (uint32_t)grid_of(&scene->settings, &nobody).tile_cells;
    for (uint32_t layer = 0; layer < settings->agent_count; layer++) {
        settings->agents[layer] = agent_of(scene, layer);
    }
    cb_nav_area *areas = settings->areas;
    size_t count = 0;
    areas[count++] = (cb_nav_area){"", 1};
    for (size_t i = 0; i < scene->materials.count; i++) {
        const cb_material *material = &scene->materials.items[i];
        if (surface(material) > SURFACE_WATER) {
            areas[count++] = (cb_nav_area){material->name, material->cost};
        }
    }
    cb_sort(areas, count, sizeof *areas, compare_areas);
    settings->area_count = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_areas(&areas[i], &areas[i - 1]) != 0) {
            areas[settings->area_count++] = areas[i];
        }
    }
}

static bool has_ground(const cb_link_input *input, uint32_t layer)
{
    for (size_t i = 0; i < input->unit_count; i++) {
        if (input->units[i].layer == layer && input->units[i].summary.size > 0) {
            return true;
        }
    }
    return false;
}

static cb_status link_tiles(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    const cb_scene *scene = input->scene;
    cb_nav_settings settings = {.agent_count = layer_count(scene)};
    settings.agents = cb_allocate(NULL, settings.agent_count, sizeof *settings.agents);
    settings.areas = cb_allocate(NULL, scene->materials.count + 1, sizeof *settings.areas);
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_SETTINGS, CB_NAV_SETTINGS_VERSION);
    bool ok = settings.agents && settings.areas && content;
    if (ok) {
        describe(scene, &settings);
        cb_nav_settings_write(&settings, content);
        ok = !content->failed;
    }
    for (uint32_t layer = 0; layer < settings.agent_count && ok; layer++) {
        ok = has_ground(input, layer) ||
             cb_strings_add(warnings, "nothing is walkable for agent \"%s\": %s",
                            settings.agents[layer].name,
                            cb_nav_why_empty(scene, &settings.agents[layer]));
    }
    cb_nav_settings_free(NULL, &settings);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_nav_builder = {
    .name = "nav",
    .version = 1,
    .affects = CB_AFFECTS_NAV,
    .layer_count = layer_count,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .bake = bake,
    .link = link_tiles,
};

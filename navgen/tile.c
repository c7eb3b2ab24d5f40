#include "navgen/tile.h"

#include "base/status.h"
#include "navgen/overlays.h"
#include "navgen/polygons.h"

#include <string.h>

// 1.8 / 0.1 is a hair over 18 in doubles, and must not round up to 19.
#define HAIR 1e-6
#define MOST_CELLS 1e8

cb_nav_grid cb_nav_grid_for(double tile_size_m, double cell_size_m, double cell_height_m,
                            const cb_nav_agent *agent)
{
    cb_nav_grid grid = {tile_size_m, cell_height_m,
                        .tile_cells = (int32_t)CB_MAX(ceil(tile_size_m / cell_size_m - HAIR), 1)};
    const double radius = ceil(agent->radius_m * grid.tile_cells / tile_size_m - HAIR);
    const double height = ceil(agent->height_m / cell_height_m - HAIR);
    const double climb = floor(agent->climb_m / cell_height_m + HAIR);

    // One cell of erosion at least, which keeps floors that do not link from touching.
    grid.walker =
        (cb_cell_agent){(int32_t)CB_MAX(radius, 1), (int32_t)CB_CLAMP(height, 1, MOST_CELLS),
                        (int32_t)CB_MIN(climb, MOST_CELLS)};
    double sine;
    cb_sin_cos_degrees(agent->slope_degrees, &sine, &grid.min_normal_y);
    return grid;
}

// Enough to know whether the first cell outside the tile is walkable, which makes an edge a seam.
// Links need that to be known farther out.
static int32_t border_cells(const cb_nav_grid *grid)
{
    return grid->walker.radius + 2 + (grid->jumps.spacing > 0 ? cb_jump_reach(&grid->jumps) : 0);
}

static double cell_size_m(const cb_nav_grid *grid)
{
    return grid->tile_size_m / grid->tile_cells;
}

double cb_nav_grid_reach_m(const cb_nav_grid *grid)
{
    return (border_cells(grid) + 0.01) * cell_size_m(grid);
}

const char *cb_nav_recast_identity(void)
{
    return CB_RECAST_HASH;
}

void cb_nav_baker_begin(cb_nav_baker *baker, const cb_nav_grid *grid, int32_t tile_x,
                        int32_t tile_z)
{
    const double cell = cell_size_m(grid), border = border_cells(grid) * cell;
    const int32_t width = grid->tile_cells + 2 * border_cells(grid);
    *baker = (cb_nav_baker){
        .grid = *grid,
        .tile_x = tile_x,
        .tile_z = tile_z,
        .corner = {tile_x * grid->tile_size_m - border, 0, tile_z * grid->tile_size_m - border},
        .scale = {1 / cell, 1 / grid->cell_height_m, 1 / cell},
        .voxelizer = {width, width, .tag_reach = grid->walker.climb}};
}

static uint16_t tag_for(const cb_nav_baker *baker, const cb_vec3 corners[3], uint8_t area)
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    if (normal.y <= 0 || normal.y < (baker->grid.min_normal_y - HAIR) * cb_length(normal)) {
        return CB_TAG_NONE;
    }
    const double steepness = CB_MAX(fabs(normal.x), fabs(normal.z)) / normal.y;
    const double rise = steepness * baker->scale.y / baker->scale.x;
    return cb_floor_tag(area, (uint8_t)CB_MIN(rise + 0.99, UINT8_MAX));
}

bool cb_nav_baker_add(cb_nav_baker *baker, const cb_voxel_face *face, uint8_t area)
{
    cb_voxel_face local = *face;
    local.tag = tag_for(baker, face->corners, area);
    baker->has_floor |= local.tag != CB_TAG_NONE && area != CB_AREA_BLOCKED;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 offset = cb_sub(face->corners[i], baker->corner), scale = baker->scale;
        local.corners[i] =
            (cb_vec3){offset.x * scale.x,
                      CB_CLAMP(offset.y * scale.y, -(double)CB_NAV_MAX_Y, (double)CB_NAV_MAX_Y),
                      offset.z * scale.z};
    }
    return cb_voxelizer_add(&baker->voxelizer, &local);
}

static bool has_regions(const cb_nav_baker *baker)
{
    return baker->overlays && baker->overlays->boxes.count > 0;
}

static bool find_jumps(const cb_nav_baker *baker, cb_floors *floors)
{
    const cb_nav_grid *grid = &baker->grid;
    const int32_t border = border_cells(grid);
    uint32_t *sets = has_regions(baker) ? cb_overlays_survey(baker->overlays, baker, floors) : NULL;
    const cb_jump_field field = {floors, sets, border,
                                 (int64_t)baker->tile_x * grid->tile_cells - border,
                                 (int64_t)baker->tile_z * grid->tile_cells - border};
    const bool ok =
        (sets || !has_regions(baker)) && cb_jumps_find(&field, &grid->jumps, baker->jumps);
    free(sets);
    return ok;
}

static cb_status find_floors(const cb_nav_baker *baker, cb_columns *columns, cb_floors *floors,
                             uint64_t *area_names, cb_error *error)
{
    const cb_cell_agent walker = baker->grid.walker;
    if (!cb_voxelizer_run(&baker->voxelizer, columns) || !cb_floors_find(columns, walker, floors) ||
        !cb_floors_erode(floors, walker.radius) ||
        (baker->grid.jumps.spacing > 0 && !find_jumps(baker, floors))) {
        return CB_FAIL_MEMORY(error);
    }
    return has_regions(baker) ? cb_overlays_mark(baker->overlays, baker, floors, area_names, error)
                              : CB_OK;
}

static cb_status make_polygons(const cb_nav_baker *baker, const cb_floors *floors,
                               cb_polygons *polygons, cb_nav_vertex *trouble)
{
    const cb_nav_grid *grid = &baker->grid;
    cb_strips strips = {0};
    cb_regions regions = {0};
    cb_outlines outlines = {0};
    cb_status status = CB_ERR_MEMORY;
    if (cb_strips_find(floors, border_cells(grid), &strips) && cb_regions_find(&strips, &regions) &&
        cb_outlines_trace(&regions, &outlines) && cb_outlines_simplify(&outlines)) {
        status = cb_polygons_make(&regions, &outlines, grid->cell_height_m / cell_size_m(grid),
                                  polygons, trouble);
    }
    cb_outlines_free(&outlines);
    cb_regions_free(&regions);
    cb_strips_free(&strips);
    return status;
}

// Lists only the areas that the tile has, so that its bytes do not depend on the others.
static void list_areas(cb_nav_tile_data *tile, const uint64_t *area_names)
{
    uint8_t places[CB_AREA_BLOCKED] = {0}; // Plus one.
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        uint8_t *area = &tile->polygons[i].area;
        if (!places[*area]) {
            tile->areas[tile->area_count++] = area_names[*area];
            places[*area] = (uint8_t)tile->area_count;
        }
        *area = (uint8_t)(places[*area] - 1);
    }
}

static cb_status report(const cb_nav_baker *baker, cb_status status, cb_nav_vertex trouble,
                        cb_error *error)
{
    if (status == CB_ERR_MEMORY) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_nav_grid *grid = &baker->grid;
    return CB_FAIL(error, status,
                   "the floor near %.2f,%.2f,%.2f winds over itself too tightly to be cut into "
                   "polygons; use a smaller cell_size, or a lower climb",
                   baker->tile_x * grid->tile_size_m + trouble.x * cell_size_m(grid),
                   trouble.y * grid->cell_height_m,
                   baker->tile_z * grid->tile_size_m + trouble.z * cell_size_m(grid));
}

static cb_status shape_tile(const cb_nav_baker *baker, uint64_t *area_names, cb_polygons *made,
                            cb_error *error)
{
    cb_columns columns = {0};
    cb_floors floors = {0};
    cb_status status = find_floors(baker, &columns, &floors, area_names, error);
    if (status == CB_OK) {
        cb_nav_vertex trouble = {0};
        status = make_polygons(baker, &floors, made, &trouble);
        status = status == CB_OK ? CB_OK : report(baker, status, trouble, error);
    }
    cb_floors_free(&floors);
    cb_columns_free(&columns);
    return status;
}

cb_status cb_nav_baker_finish(cb_nav_baker *baker, const uint64_t *area_names,
                              cb_nav_tile_data *tile, cb_error *error)
{
    cb_polygons made = {0};
    uint64_t names[CB_AREA_BLOCKED];
    memcpy(names, area_names, sizeof names);
    const cb_status status = baker->has_floor ? shape_tile(baker, names, &made, error) : CB_OK;
    cb_voxelizer_free(&baker->voxelizer);
    *tile = (cb_nav_tile_data){.tile_x = baker->tile_x,
                               .tile_z = baker->tile_z,
                               .vertex_count = (uint32_t)made.vertices.count,
                               .polygon_count = (uint32_t)made.polygons.count,
                               .detail_vertex_count = (uint32_t)made.detail_vertices.count,
                               .detail_triangle_count = (uint32_t)made.detail_triangles.count,
                               .areas = cb_allocate(NULL, CB_AREA_BLOCKED, sizeof(uint64_t)),
                               .vertices = made.vertices.items,
                               .polygons = made.polygons.items,
                               .detail_vertices = made.detail_vertices.items,
                               .detail_triangles = made.detail_triangles.items};
    if (status != CB_OK || !tile->areas) {
        cb_nav_tile_free(NULL, tile);
        return status == CB_OK ? CB_FAIL_MEMORY(error) : status;
    }
    list_areas(tile, names);
    return CB_OK;
}

#include "builders/spawns/footing.h"

#include "base/sets.h"
#include "builders/nav/gather.h"
#include "builders/spawns/buckets.h"

typedef struct triangle {
    cb_vec3 corners[3];
    cb_tile_island *island;
} triangle;

typedef struct cb_footing_tile {
    bool is_decoded;
    CB_ARRAY(triangle) triangles;
    CB_ARRAY(cb_footing_edge) rims;
    cb_tile_island *islands;
    uint32_t island_count;
    cb_buckets triangles_near, rims_near;
} sheet;

bool cb_footing_open(cb_footing *footing, const cb_unit *unit, cb_cases *cases)
{
    const cb_nav_grid grid = cb_nav_read_grid(unit->settings);
    const double cell_m = grid.tile_size_m / grid.tile_cells;
    *footing = (cb_footing){.unit = unit,
                            .cases = cases,
                            .grid = grid,
                            .cell_m = cell_m,
                            .radius_m = grid.walker.radius * cell_m,
                            .height_m = grid.walker.height * grid.cell_height_m,
                            .step_m = (grid.walker.climb + CB_NAV_FLOOR_SLACK) * grid.cell_height_m,
                            .wobble_m = 1.5 * cell_m,
                            .tiles = cb_allocate(NULL, unit->baked_count, sizeof(sheet))};
    return footing->tiles != NULL;
}

void cb_footing_free(cb_footing *footing)
{
    for (size_t i = 0; footing->tiles && i < footing->unit->baked_count; i++) {
        for (uint32_t k = 0; k < footing->tiles[i].island_count; k++) {
            free(footing->tiles[i].islands[k].seams.items);
        }
        free(footing->tiles[i].islands);
        free(footing->tiles[i].triangles.items);
        free(footing->tiles[i].rims.items);
        cb_buckets_free(&footing->tiles[i].triangles_near);
        cb_buckets_free(&footing->tiles[i].rims_near);
    }
    free(footing->tiles);
}

// Numbered as a detail triangle's corners are. Two tiles give a point of their seam the same bits.
static cb_vec3 vertex_of(const cb_footing *footing, const cb_nav_tile_data *tile,
                         const cb_nav_polygon *polygon, uint32_t index)
{
    const bool is_corner = index < polygon->corner_count;
    const cb_nav_vertex v =
        is_corner
            ? tile->vertices[polygon->corners[index]]
            : tile->detail_vertices[polygon->first_detail_vertex + index - polygon->corner_count];
    const cb_nav_grid *grid = &footing->grid;
    const double steps = grid->tile_cells * (is_corner ? 1 : CB_NAV_DETAIL_STEPS);
    return (cb_vec3){(tile->tile_x + v.x / steps) * grid->tile_size_m, v.y * grid->cell_height_m,
                     (tile->tile_z + v.z / steps) * grid->tile_size_m};
}

static bool add_triangles(const cb_footing *footing, const cb_nav_tile_data *tile,
                          const cb_nav_polygon *polygon, cb_tile_island *island, sheet *out)
{
    const bool is_fan = polygon->detail_triangle_count == 0;
    const uint32_t count = is_fan ? polygon->corner_count - 2U : polygon->detail_triangle_count;
    bool kept = true;
    for (uint32_t i = 0; kept && i < count; i++) {
        const uint8_t fan[3] = {0, (uint8_t)(i + 1), (uint8_t)(i + 2)};
        const uint8_t *indices =
            is_fan ? fan : tile->detail_triangles[polygon->first_detail_triangle + i].corners;
        triangle made = {.island = island};
        cb_box bounds = cb_box_empty();
        for (int k = 0; k < 3; k++) {
            made.corners[k] = vertex_of(footing, tile, polygon, indices[k]);
            bounds = cb_box_include(bounds, made.corners[k]);
        }
        island->bounds = cb_box_union(island->bounds, bounds);
        kept = cb_buckets_add(&out->triangles_near, bounds, (uint32_t)out->triangles.count) &&
               CB_PUSH(out->triangles, made);
    }
    return kept;
}

static bool add_rims(const cb_footing *footing, const cb_nav_tile_data *tile,
                     const cb_nav_polygon *polygon, sheet *out)
{
    bool kept = true;
    for (uint32_t i = 0; kept && i < polygon->corner_count; i++) {
        if (polygon->neighbours[i] == CB_NAV_WALL) {
            const cb_footing_edge rim = {
                vertex_of(footing, tile, polygon, i),
                vertex_of(footing, tile, polygon, (i + 1) % polygon->corner_count)};
            const cb_box bounds = cb_box_include((cb_box){rim.from, rim.from}, rim.to);
            kept = cb_buckets_add(&out->rims_near, bounds, (uint32_t)out->rims.count) &&
                   CB_PUSH(out->rims, rim);
        }
    }
    return kept;
}

static bool add_seams(const cb_footing *footing, const cb_nav_tile_data *tile,
                      const cb_nav_polygon *polygon, cb_tile_island *island)
{
    bool kept = true;
    for (uint32_t i = 0; kept && i < polygon->corner_count; i++) {
        if (polygon->neighbours[i] == CB_NAV_SEAM) {
            const cb_vec3 from = vertex_of(footing, tile, polygon, i);
            const cb_vec3 to = vertex_of(footing, tile, polygon, (i + 1) % polygon->corner_count);
            const cb_vec3 out = {from.z - to.z, 0, to.x - from.x};
            const cb_vec3 nudge = cb_scale(out, footing->cell_m / 16 / cb_length(out));
            kept =
                CB_PUSH(island->seams, (cb_footing_edge){cb_add(from, nudge), cb_add(to, nudge)});
        }
    }
    return kept;
}

// Gives each polygon the number of its island.
static bool add_islands(const cb_nav_tile_data *tile, uint32_t *numbers, sheet *out)
{
    cb_sets_reset(numbers, tile->polygon_count);
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        for (uint32_t k = 0; k < tile->polygons[i].corner_count; k++) {
            if (tile->polygons[i].neighbours[k] < tile->polygon_count) {
                cb_sets_join(numbers, i, tile->polygons[i].neighbours[k]);
            }
        }
    }
    const uint32_t count = cb_sets_number(numbers, tile->polygon_count);
    out->islands = cb_allocate(NULL, count, sizeof *out->islands);
    for (; out->islands && out->island_count < count; out->island_count++) {
        out->islands[out->island_count].bounds = cb_box_empty();
    }
    return out->islands != NULL;
}

static cb_status decode(const cb_footing *footing, const cb_baked *baked, sheet *out,
                        cb_error *error)
{
    const cb_nav_settings settings = {.tile_cells = (uint32_t)footing->grid.tile_cells};
    const double size_m = footing->grid.tile_size_m;
    const cb_vec3 corner = {baked->tile_x * size_m, 0, baked->tile_z * size_m};
    out->triangles_near.area = out->rims_near.area =
        (cb_box){corner, cb_add(corner, (cb_vec3){size_m, 0, size_m})};
    cb_nav_tile_data tile;
    CB_TRY(cb_nav_tile_read(&baked->chunk, &settings, NULL, &tile, error));
    uint32_t *numbers = cb_allocate_raw(NULL, tile.polygon_count, sizeof *numbers);
    bool kept = numbers && add_islands(&tile, numbers, out);
    for (uint32_t i = 0; kept && i < tile.polygon_count; i++) {
        cb_tile_island *island = &out->islands[numbers[i]];
        kept = add_triangles(footing, &tile, &tile.polygons[i], island, out) &&
               add_rims(footing, &tile, &tile.polygons[i], out) &&
               add_seams(footing, &tile, &tile.polygons[i], island);
    }
    free(numbers);
    cb_nav_tile_free(NULL, &tile);
    return kept ? CB_OK : CB_FAIL_MEMORY(error);
}

static int32_t tile_at(const cb_footing *footing, double metres)
{
    return (int32_t)floor(metres / footing->grid.tile_size_m);
}

// NULL if the tile has no ground in this case.
static const sheet *sheet_of(cb_footing *footing, int32_t tile_x, int32_t tile_z)
{
    for (size_t i = 0; i < footing->unit->baked_count; i++) {
        const cb_baked *baked = &footing->unit->baked[i];
        if (baked->tile_x != tile_x || baked->tile_z != tile_z ||
            (baked->when &&
             !cb_cases_when(footing->cases, baked->when->items, baked->when->count))) {
            continue;
        }
        sheet *found = &footing->tiles[i];
        if (!found->is_decoded && footing->status == CB_OK) {
            found->is_decoded = true;
            footing->status = decode(footing, baked, found, &footing->error);
        }
        return footing->status == CB_OK ? found : NULL;
    }
    return NULL;
}

static const triangle *settle(cb_footing *footing, cb_vec3 *point, double down_m, double up_m)
{
    const sheet *tile = sheet_of(footing, tile_at(footing, point->x), tile_at(footing, point->z));
    const cb_bucket near = tile ? cb_buckets_at(&tile->triangles_near, *point) : (cb_bucket){0};
    const triangle *found = NULL;
    double best = INFINITY, y;
    for (size_t i = 0; i < near.count; i++) {
        if (cb_height_over(tile->triangles.items[near.items[i]].corners, *point, &y) &&
            y >= point->y - down_m && y <= point->y + up_m &&
            fabs(y - point->y) < fabs(best - point->y)) {
            best = y;
            found = &tile->triangles.items[near.items[i]];
        }
    }
    point->y = found ? best : point->y;
    return found;
}

bool cb_footing_settle(cb_footing *footing, cb_vec3 *point, double down_m, double up_m)
{
    return settle(footing, point, down_m, up_m) != NULL;
}

const cb_tile_island *cb_footing_island(cb_footing *footing, cb_vec3 point)
{
    const triangle *found = settle(footing, &point, footing->step_m, footing->step_m);
    return found ? found->island : NULL;
}

bool cb_footing_rise(cb_footing *footing, cb_vec3 *point)
{
    return cb_footing_settle(footing, point, 0, INFINITY);
}

// An edge is of the point's floor if it is within the agent's height, or a gentle slope beyond.
static void consider_rim(const cb_footing *footing, const cb_footing_edge *rim, cb_vec3 point,
                         cb_nearest_rim *best)
{
    const cb_vec3 along = cb_sub(rim->to, rim->from), offset = cb_sub(point, rim->from);
    const double share =
        (offset.x * along.x + offset.z * along.z) / (along.x * along.x + along.z * along.z);
    const cb_vec3 gap = cb_sub(offset, cb_scale(along, CB_CLAMP(share, 0, 1)));
    const double distance_m = sqrt(gap.x * gap.x + gap.z * gap.z);
    if (distance_m < best->distance_m && fabs(gap.y) < footing->height_m + distance_m / 8) {
        *best = (cb_nearest_rim){distance_m, along};
    }
}

static void search_rims(const cb_footing *footing, const sheet *tile, cb_box box, cb_vec3 point,
                        cb_nearest_rim *best)
{
    const cb_bucket_range range = cb_buckets_under(&tile->rims_near, box);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            const cb_bucket near = cb_buckets_get(&tile->rims_near, x, z);
            for (size_t i = 0; i < near.count; i++) {
                consider_rim(footing, &tile->rims.items[near.items[i]], point, best);
            }
        }
    }
}

static cb_nearest_rim rim_within(cb_footing *footing, cb_vec3 point, double within_m)
{
    const cb_vec3 reach = {within_m, 0, within_m};
    const cb_box box = {cb_sub(point, reach), cb_add(point, reach)};
    cb_nearest_rim best = {.distance_m = INFINITY};
    for (int32_t z = tile_at(footing, box.min.z); z <= tile_at(footing, box.max.z); z++) {
        for (int32_t x = tile_at(footing, box.min.x); x <= tile_at(footing, box.max.x); x++) {
            const sheet *tile = sheet_of(footing, x, z);
            if (tile) {
                search_rims(footing, tile, box, point, &best);
            }
        }
    }
    return best.distance_m <= within_m ? best : (cb_nearest_rim){.distance_m = INFINITY};
}

// From near to far, since a wall is seldom far.
cb_nearest_rim cb_footing_rim(cb_footing *footing, cb_vec3 point, double within_m)
{
    cb_nearest_rim best = {.distance_m = INFINITY};
    double searched_m = 0;
    while (best.distance_m == INFINITY && searched_m < within_m) {
        searched_m = CB_MIN(2 * searched_m + 8, within_m);
        best = rim_within(footing, point, searched_m);
    }
    return best;
}

#include "inspect/report/heat.h"

#include "inspect/sources/nav_marks.h"

// Cells along the longer side.
enum { FEWEST_CELLS = 12, MOST_CELLS = 128 };

// Small cells would hold one site or none, which shows no density.
#define WANTED_CELL_M 64.0

#define ROOF_RISE_M 1.0

cb_heat_grid cb_heat_grid_over(cb_box bounds)
{
    const double longer_m = fmax(fmax(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z), 1);
    cb_heat_grid grid = {.cell_m = WANTED_CELL_M};
    while (grid.cell_m * FEWEST_CELLS > longer_m) {
        grid.cell_m /= 2;
    }
    while (grid.cell_m * MOST_CELLS < longer_m) {
        grid.cell_m *= 2;
    }
    grid.left_m = floor(bounds.min.x / grid.cell_m) * grid.cell_m;
    grid.top_m = floor(bounds.min.z / grid.cell_m) * grid.cell_m;
    grid.width = (int)fmax(ceil((bounds.max.x - grid.left_m) / grid.cell_m), 1);
    grid.height = (int)fmax(ceil((bounds.max.z - grid.top_m) / grid.cell_m), 1);
    return grid;
}

size_t cb_heat_cell_at(const cb_heat_grid *grid, cb_vec3 point)
{
    const double x = fmin(fmax((point.x - grid->left_m) / grid->cell_m, 0), grid->width - 1);
    const double z = fmin(fmax((point.z - grid->top_m) / grid->cell_m, 0), grid->height - 1);
    return (size_t)z * (size_t)grid->width + (size_t)x;
}

// Quarters a triangle that crosses cells, until its parts are small beside them.
static void spread(const cb_heat_grid *grid, cb_vec3 a, cb_vec3 b, cb_vec3 c, double area_m2,
                   double *cells)
{
    const size_t cell = cb_heat_cell_at(grid, a);
    const double reach_m = fmax(hypot(a.x - b.x, a.z - b.z), hypot(a.x - c.x, a.z - c.z));
    const cb_vec3 ab = cb_lerp(a, b, 0.5), bc = cb_lerp(b, c, 0.5), ca = cb_lerp(c, a, 0.5);
    if ((cell == cb_heat_cell_at(grid, b) && cell == cb_heat_cell_at(grid, c)) ||
        reach_m < grid->cell_m / 8) {
        cells[cb_heat_cell_at(grid, cb_lerp(ab, c, 1.0 / 3))] += area_m2;
        return;
    }
    spread(grid, a, ab, ca, area_m2 / 4, cells);
    spread(grid, b, bc, ab, area_m2 / 4, cells);
    spread(grid, c, ca, bc, area_m2 / 4, cells);
    spread(grid, ab, bc, ca, area_m2 / 4, cells);
}

typedef struct island_visit {
    const cb_heat_grid *grid;
    const cb_nav_source *source;
    const cb_network *network;
    double *cells;
} island_visit;

// Infinite if the tile has none of the chosen piece.
static double roof_height(const cb_nav_surface *surface, const uint32_t *sets, uint32_t chosen)
{
    double highest = -INFINITY;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        for (int j = 0; j < 3 && sets[triangle->polygon] == chosen; j++) {
            highest = fmax(highest, surface->points.items[triangle->corners[j]].y);
        }
    }
    return isinf(highest) ? INFINITY : highest + ROOF_RISE_M;
}

static cb_status add_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    (void)error;
    const island_visit *visit = user;
    const uint32_t *sets = cb_network_sets(visit->network, &surface->tile);
    const cb_vec3 *points = surface->points.items;
    const double roof_m = sets ? roof_height(surface, sets, visit->network->chosen) : 0;
    for (size_t i = 0; sets && i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        const uint32_t *at = triangle->corners;
        if (sets[triangle->polygon] != visit->network->chosen && points[at[0]].y <= roof_m &&
            !cb_nav_is_closed(visit->source, surface, triangle->polygon)) {
            spread(visit->grid, points[at[0]], points[at[1]], points[at[2]],
                   cb_nav_triangle_area(surface, triangle), visit->cells);
        }
    }
    return CB_OK;
}

cb_status cb_heat_add_islands(const cb_heat_grid *grid, const cb_nav_source *source,
                              const cb_network *network, double *cells, cb_error *error)
{
    island_visit visit = {grid, source, network, NULL};
    visit.cells = cells;
    return cb_nav_source_visit(source, NULL, add_tile, &visit, error);
}

// The yardstick: Recast and Detour used as their own samples use them, with none of our code
// between the triangles and the navmesh.
#ifndef CB_TESTS_BENCH_STOCK_H
#define CB_TESTS_BENCH_STOCK_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stock_def {
    const float *corners; // X, Y and Z of three corners for each triangle.
    size_t triangle_count;
    float cell_size_m, cell_height_m;
    float radius_m, height_m, climb_m, slope_degrees;
    int tile_cells, threads;
} stock_def;

typedef struct stock_totals {
    size_t tiles, polygons;
    size_t lost_tiles; // That Recast refused, or that did not fit Detour's references.
} stock_totals;

typedef struct stock_navmesh stock_navmesh;

// Returns NULL if there are no triangles.
stock_navmesh *stock_bake(const stock_def *def, stock_totals *totals);
void stock_free(stock_navmesh *navmesh);

#ifdef __cplusplus
}

// For a shim that queries it. The handle still owns it.
class dtNavMesh;
const dtNavMesh *stock_detour(const stock_navmesh *navmesh);
#endif

#endif

// The yardstick for paths: Detour's own search and funnel, as its samples call them. It gets our
// polygons, which spares it the floors that Recast would lay inside buildings.
#ifndef CB_TESTS_BENCH_STOCK_PATHS_H
#define CB_TESTS_BENCH_STOCK_PATHS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A tile as rcPolyMesh has it, with six corners to a polygon.
typedef struct stock_tile {
    int tile_x, tile_z;
    float floor_m; // The height from which its vertices count.
    const uint16_t *vertices, *polygons;
    int vertex_count, polygon_count;
} stock_tile;

typedef struct stock_paths_def {
    float tile_size_m, cell_size_m, cell_height_m, climb_m;
    int max_tiles, max_polygons; // The second is in one tile.
} stock_paths_def;

typedef struct stock_paths stock_paths;

// NULL if that is more than Detour's references can hold. The search has Detour's most nodes.
stock_paths *stock_paths_create(const stock_paths_def *def);
void stock_paths_free(stock_paths *paths);
bool stock_paths_add(stock_paths *paths, const stock_tile *tile);

// The path's length, or less than zero if it is not complete.
double stock_paths_find(stock_paths *paths, const float from[3], const float to[3]);

#ifdef __cplusplus
}
#endif

#endif

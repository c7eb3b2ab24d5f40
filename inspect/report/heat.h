// Amounts summed over a coarse grid that covers the world.
#ifndef CB_INSPECT_REPORT_HEAT_H
#define CB_INSPECT_REPORT_HEAT_H

#include "inspect/sources/network.h"

typedef struct cb_heat_grid {
    double left_m, top_m, cell_m;
    int width, height;
} cb_heat_grid;

cb_heat_grid cb_heat_grid_over(cb_box bounds);

static inline size_t cb_heat_cell_count(const cb_heat_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

// Cells go by row. A point outside belongs to the nearest.
size_t cb_heat_cell_at(const cb_heat_grid *grid, cb_vec3 point);

// Adds to `cells` the square metres of navmesh that are cut off from the network's chosen piece.
// Roofs would hide the rest, so it leaves out what is above all of that piece in its tile.
cb_status cb_heat_add_islands(const cb_heat_grid *grid, const cb_nav_source *source,
                              const cb_network *network, double *cells, cb_error *error);

#endif

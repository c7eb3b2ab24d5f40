// The light at a point: a weighted mean of what the eight nodes around it let it see.
#ifndef CB_RUNTIME_SCENERY_LIGHT_BLEND_H
#define CB_RUNTIME_SCENERY_LIGHT_BLEND_H

#include "runtime/scenery/light/grid_format.h"

// The nodes around a point. Each index is 0 for the lower along that axis, and 1 for the higher.
typedef struct cb_light_cell {
    cb_light_node low;
    double x[2], y[2], z[2]; // A node's weight is the product of its three.
} cb_light_cell;

// Its sums start at zero.
typedef struct cb_light_blend {
    cb_vec3 at;
    cb_light_cell cell;
    double spacing_m, tile_size_m;
    uint32_t lighting;
    const cb_sky *sky;

    float sums[18];
    double weight;
} cb_light_blend;

cb_light_cell cb_light_cell_at(cb_vec3 at, double spacing_m);

// A node's index is 4z + 2x + y.
static inline cb_light_node cb_light_cell_node(const cb_light_cell *cell, int index)
{
    return (cb_light_node){cell->low.x + (index >> 1 & 1), cell->low.y + (index & 1),
                           cell->low.z + (index >> 2)};
}

static inline double cb_light_cell_weight(const cb_light_cell *cell, int index)
{
    return cell->z[index >> 2] * cell->x[index >> 1 & 1] * cell->y[index & 1];
}

// Adds the cell's columns that one tile owns: bit 2z + x of `columns` stands for each. A NULL grid
// is all sky.
void cb_light_blend_add(cb_light_blend *blend, const cb_light_grid *grid, unsigned columns);

// For a point that sees none of its cell's probes: adds those of the grid's that are one node
// farther off. The grid must own one of the cell's columns, so that its walls reach the point.
void cb_light_blend_widen(cb_light_blend *blend, const cb_light_grid *grid);

// Black if every node was hidden or dropped.
void cb_light_blend_finish(const cb_light_blend *blend, cb_light_cube *cube);

#endif

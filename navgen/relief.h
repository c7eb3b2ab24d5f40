// One region's floors, as a grid of heights.
#ifndef CB_NAVGEN_RELIEF_H
#define CB_NAVGEN_RELIEF_H

#include "navgen/regions.h"

#define CB_NO_HEIGHT INT32_MIN

// It starts zeroed, serves one region after another, and ends with free(relief.heights.items).
typedef struct cb_relief {
    int32_t x, z, width, depth; // In the tile's cells.
    int32_t min_y, max_y;
    CB_ARRAY(int32_t) heights;
} cb_relief;

// Measuring gives all but the heights, and comes first. Painting returns false if memory ran out.
void cb_relief_measure(cb_relief *relief, const cb_regions *regions, uint32_t region);
bool cb_relief_paint(cb_relief *relief, const cb_regions *regions, uint32_t region);

// CB_NO_HEIGHT if the cell is not the region's.
static inline int32_t cb_relief_at(const cb_relief *relief, int32_t x, int32_t z)
{
    x -= relief->x;
    z -= relief->z;
    return x >= 0 && x < relief->width && z >= 0 && z < relief->depth
               ? relief->heights.items[z * relief->width + x]
               : CB_NO_HEIGHT;
}

// The height of the region's cell that is nearest to a point of its outline, or CB_NO_HEIGHT.
int32_t cb_relief_near(const cb_relief *relief, double x, double z);

#endif

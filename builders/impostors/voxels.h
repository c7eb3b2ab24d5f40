// A building as voxels that know their triangles, and the skin around them.
#ifndef CB_BUILDERS_IMPOSTORS_VOXELS_H
#define CB_BUILDERS_IMPOSTORS_VOXELS_H

#include "base/maths.h"
#include "base/memory.h"

// Three corners to a triangle, in the building's own coordinates. Every triangle has area.
typedef struct cb_loose_triangles {
    const cb_vec3 *corners;
    size_t count;
    cb_box box;
} cb_loose_triangles;

typedef struct cb_voxel_entry {
    uint32_t triangle, next;
} cb_voxel_entry;

// Cell (x, y, z) is number x * strides[0] + y * strides[1] + z * strides[2], and fills the unit
// cube from that point of the grid. The outermost cells are always empty.
typedef struct cb_building_voxels {
    int sizes[3], strides[3];
    cb_vec3 origin, cell_m; // Where the grid lies.
    cb_vec3 *corners;       // The triangles', in cells.
    uint32_t *firsts;       // By cell: the first of the entries that touch it. Zero ends a list.
    CB_ARRAY(cb_voxel_entry) entries;
    bool *empty; // By cell.
} cb_building_voxels;

// A cube would get `resolution` cells a side, and other shapes about as many on their surface. A
// cell is empty if it can be seen along an axis from outside, but not from below, so rooms are
// filled whatever doors, gaps or missing floors they have. `voxels` starts zeroed, and is freed
// even after a failure. False if memory ran out.
bool cb_building_voxels_fill(const cb_loose_triangles *source, int resolution,
                             cb_building_voxels *voxels);
void cb_building_voxels_free(cb_building_voxels *voxels);

#endif

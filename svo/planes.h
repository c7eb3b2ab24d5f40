// A cell's voxels as dense planes of bits, and the conservative voxelizer that marks them.
//
// Lengths are in voxels, from the cell's lowest corner: voxel (x, y, z) is the closed cube from
// (x, y, z) to (x + 1, y + 1, z + 1). Nothing here allocates, and the bits depend on neither the
// order of the calls nor the instruction set.
#ifndef CB_SVO_PLANES_H
#define CB_SVO_PLANES_H

#include "base/maths.h"

enum { CB_CELL_VOXELS = 64 }; // Along each side.

typedef struct cb_plane {
    uint64_t rows[CB_CELL_VOXELS][CB_CELL_VOXELS]; // Voxel (x, y, z) is bit x of rows[y][z].
} cb_plane;

static inline bool cb_plane_has(const cb_plane *plane, int x, int y, int z)
{
    return plane->rows[y][z] >> x & 1;
}

// Marks every voxel that is nearer to the triangle than `margin`, or that touches the triangle
// itself. So a sphere of that radius, centred anywhere in an unmarked voxel, does not cut it. A
// face of a voxel that is exactly `margin` from a parallel wall leaves the voxel unmarked.
//
// Beside edges and corners a few more are marked: none farther than sqrt(3) margins plus 1/256.
// The triangle may have no area and may reach far outside the cell. Its corners must be finite.
void cb_plane_mark_triangle(cb_plane *plane, const cb_vec3 corners[3], double margin);

// The same for a filled box: the cube from -1 to 1 under `box`, whose x, y and z are therefore its
// half sides and whose origin is its centre.
void cb_plane_mark_box(cb_plane *plane, const cb_transform *box, double margin);

// Marks in `plane` all that is marked in `other`.
void cb_plane_include(cb_plane *plane, const cb_plane *other);

bool cb_plane_is_empty(const cb_plane *plane);

#endif

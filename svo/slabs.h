// The inner loop of svo/planes.h. A convex shape, grown by a margin, lies within one slab for each
// direction. A row of voxels meets a slab in one run, so a row is marked with one mask.
//
// Any direction is safe, however it was rounded: more of them only make the fit tighter. Those of
// the separating axis test (Akenine-Moller, "Fast 3D Triangle-Box Overlap Testing", 2001) make it
// exact when there is no margin.
#ifndef CB_SVO_SLABS_H
#define CB_SVO_SLABS_H

#include "svo/planes.h"

enum { CB_MAX_SLABS = 36 }; // A multiple of four, which the AVX2 kernel takes at a time.

// Rows are worked in floats, on values of a few hundred. This covers their rounding, and the tilt.
#define CB_SLAB_PADDING 0x1p-11
// A slab that is parallel to the rows is tilted this much, so that it needs no case of its own.
#define CB_SLAB_TILT 0x1p-20
// Farther from the cell's corner than any voxel.
#define CB_SLAB_FAR 256.0

typedef struct cb_slab_shape {
    const cb_vec3 *corners;
    int corner_count;
    double margin;
    int first[4], last[4]; // The voxels within its bounds, along x, y and z, and a spare lane.
    double x[CB_MAX_SLABS], y[CB_MAX_SLABS], z[CB_MAX_SLABS]; // Directions, with x >= 0.
    int count; // Of directions. The last is repeated up to a multiple of four.
} cb_slab_shape;

// In row (y, z), slab i runs from (low[i] - t) * per_x[i] to (high[i] - t) * per_x[i], where t is
// y * y[i] + z * z[i].
typedef struct cb_slabs {
    float low[CB_MAX_SLABS], high[CB_MAX_SLABS];
    float per_x[CB_MAX_SLABS], y[CB_MAX_SLABS], z[CB_MAX_SLABS];
} cb_slabs;

typedef struct cb_slab_kernel {
    // Sets `first` and `last`. False if all within them is marked already, as it is for most of a
    // fine mesh, or if the shape misses the cell. It needs no directions.
    bool (*bound)(const cb_plane *plane, cb_slab_shape *shape);
    void (*mark)(cb_plane *plane, const cb_slab_shape *shape);
} cb_slab_kernel;

const cb_slab_kernel *cb_slabs_portable(void);

// The AVX2 kernel, which gives the same bits, or NULL if this processor lacks AVX2.
const cb_slab_kernel *cb_slabs_avx2(void);

// cb_plane_mark_triangle and cb_plane_mark_box with the kernel of one's choice.
void cb_slabs_mark_triangle(const cb_slab_kernel *kernel, cb_plane *plane, const cb_vec3 corners[3],
                            double margin);
void cb_slabs_mark_box(const cb_slab_kernel *kernel, cb_plane *plane, const cb_transform *box,
                       double margin);

// Bits `first` to `last`, both from 0 to 63.
static inline uint64_t cb_row_bits(int first, int last)
{
    return UINT64_MAX << first & UINT64_MAX >> (63 - last);
}

#endif

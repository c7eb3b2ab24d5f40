// The voxelizer's inner loop: the heights that one row's slice of a triangle reaches in each cell.
#ifndef CB_SVO_SLICE_H
#define CB_SVO_SLICE_H

#include <stdbool.h>
#include <stdint.h>

// Heights this close to a whole number count as that number, so rounding noise adds no layer.
#define CB_HEIGHT_SLACK 0x1p-10

// The kernels may write this many results past the count.
enum { CB_SLICE_PADDING = 3 };

typedef struct cb_slice_edge {
    double x0, x1; // x0 < x1.
    double y0, slope;
} cb_slice_edge;

// A convex polygon, seen along Z.
typedef struct cb_slice {
    cb_slice_edge edges[5];
    int edge_count;
    double min_y, max_y;
} cb_slice;

typedef void cb_slice_kernel(const cb_slice *slice, int32_t first_x, int32_t count, int32_t *lows,
                             int32_t *highs);

cb_slice_kernel cb_slice_portable;

// The AVX2 kernel, which gives the same bits, or NULL if this processor lacks AVX2.
cb_slice_kernel *cb_slice_avx2(void);

// libm's floor and ceil are calls on plain x86-64. These need a value that fits 32 bits.
static inline int32_t cb_floor(double value)
{
    const int32_t whole = (int32_t)value;
    return whole - (whole > value);
}

static inline int32_t cb_ceil(double value)
{
    const int32_t whole = (int32_t)value;
    return whole + (whole < value);
}

#endif

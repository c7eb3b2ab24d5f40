// Which pixels of a grid a triangle covers, a row at a time. X and Z count pixels, and a pixel is
// covered when its centre is. Triangles that share an edge leave no gap and do not overlap.
#ifndef CB_BUILDERS_MAP_SCAN_H
#define CB_BUILDERS_MAP_SCAN_H

#include "base/maths.h"

typedef struct cb_scan {
    cb_vec3 corners[3]; // By Z.
    int width;
    int row, end_row;
} cb_scan;

typedef struct cb_scan_row {
    int row, first, end; // Covers the columns from `first` to `end - 1`: at least one.
    double y, y_step;    // At the first column, and the change to each next one.
} cb_scan_row;

cb_scan cb_scan_begin(const cb_vec3 corners[3], int width, int height);

// Returns false after the last row.
bool cb_scan_next(cb_scan *scan, cb_scan_row *row);

// The first pixel whose centre is at or after `position`, from 0 to `count`.
static inline int cb_first_pixel_from(double position, int count)
{
    const double clamped = CB_CLAMP(position - 0.5, 0, count);
    const int whole = (int)clamped;
    return whole + (whole < clamped);
}

#endif

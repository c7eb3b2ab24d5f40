// Stock Recast, as the reference for the voxelizer and for finding floors. Units are cells.
#ifndef CB_TESTS_SVO_REFERENCE_H
#define CB_TESTS_SVO_REFERENCE_H

#include "citybake/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct reference_span {
    int32_t x, z, low, high;
    uint8_t area;
} reference_span;

// Fills side * side spans, row by row. A column that the triangle misses has area zero.
bool reference_rasterize(const cb_vec3 corners[3], int32_t side, reference_span *columns);

// Filters and erodes, and leaves each span the area that survives.
bool reference_floors(reference_span *spans, size_t count, int32_t side, int32_t height,
                      int32_t climb, int32_t radius);

#ifdef __cplusplus
}
#endif

#endif

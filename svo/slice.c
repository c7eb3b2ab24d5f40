#include "svo/slice.h"

#include "base/maths.h"

// slice_avx2.c does the same operations in the same order. Change both or neither.
void cb_slice_portable(const cb_slice *slice, int32_t first_x, int32_t count, int32_t *lows,
                       int32_t *highs)
{
    for (int32_t i = 0; i < count; i++) {
        const double left = first_x + i, right = left + 1;
        double low = slice->max_y, high = slice->min_y;
        for (int e = 0; e < slice->edge_count; e++) {
            const cb_slice_edge *edge = &slice->edges[e];
            const double from = CB_MAX(left, edge->x0), to = CB_MIN(right, edge->x1);
            if (from <= to) {
                const double a = edge->y0 + edge->slope * (from - edge->x0);
                const double b = edge->y0 + edge->slope * (to - edge->x0);
                low = CB_MIN(low, CB_MIN(a, b));
                high = CB_MAX(high, CB_MAX(a, b));
            }
        }
        lows[i] = cb_floor(CB_MAX(low, slice->min_y) + CB_HEIGHT_SLACK);
        highs[i] = cb_ceil(CB_MIN(high, slice->max_y) - CB_HEIGHT_SLACK);
    }
}

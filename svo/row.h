// One row of columns while the voxelizer fills it. A row fits in the processor's nearest caches.
#ifndef CB_SVO_ROW_H
#define CB_SVO_ROW_H

#include "svo/voxelize.h"

typedef struct cb_row_span {
    int32_t low, high;
    int64_t mark; // From cb_row_mark, or CB_NO_MARK. Merging keeps the greater, in any order.
} cb_row_span;

#define CB_NO_MARK INT64_MIN

static inline int64_t cb_row_mark(int32_t height, uint16_t tag)
{
    return tag == CB_TAG_NONE ? CB_NO_MARK : (int64_t)height * 65536 + tag;
}

// Where a face crosses the vertical line through the middle of a cell.
typedef struct cb_crossing {
    int32_t y;
    int16_t turn; // Going down: 1 enters a volume, -1 leaves one, and 0 meets a water surface.
    uint16_t rank;
} cb_crossing;

// Item i of column x is at [i * width + x], so that making room moves nothing.
typedef struct cb_row {
    size_t width;
    uint32_t *span_counts, *crossing_counts;
    CB_ARRAY(cb_row_span) spans;
    CB_ARRAY(cb_crossing) crossings;
    int32_t windings[CB_RANK_WATER + 1]; // All zero between columns.
    bool failed;                         // Memory ran out.
} cb_row;

// The caller frees the row even if this fails.
bool cb_row_create(cb_row *row, int32_t width);
void cb_row_free(cb_row *row);

void cb_row_merge_span(cb_row *row, size_t x, cb_row_span span);

static inline void cb_row_add_span(cb_row *row, size_t x, cb_row_span span)
{
    if (row->span_counts[x] == 0) {
        row->span_counts[x] = 1;
        row->spans.items[x] = span;
    } else {
        cb_row_merge_span(row, x, span);
    }
}

// Keeps each column's crossings in order, downward.
static inline void cb_row_add_crossing(cb_row *row, size_t x, cb_crossing crossing)
{
    size_t at = row->crossing_counts[x] * row->width + x;
    if (!CB_RESERVE(row->crossings, at + 1)) {
        row->failed = true;
        return;
    }
    cb_crossing *items = row->crossings.items;
    for (; at > x && items[at - row->width].y < crossing.y; at -= row->width) {
        items[at] = items[at - row->width];
    }
    items[at] = crossing;
    row->crossing_counts[x]++;
}

// Fills the volumes, appends the row to the columns as row `z`, and empties it.
void cb_row_flush(cb_row *row, int32_t z, int32_t tag_reach, cb_columns *columns);

#endif

// One row of columns while the voxelizer fills it. A row fits in the processor's nearest caches.
//
// Faces are drawn as strokes, each the same over a range of cells. Their ends cut the row into
// stretches of equal columns, and one column is worked out for each, so level ground and all that
// is buried in it cost little.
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
typedef struct cb_face_crossing {
    int32_t y;
    int16_t turn; // Going down: 1 enters a volume, -1 leaves one, and 0 meets a water surface.
    uint16_t rank;
} cb_face_crossing;

// Each covers the cells from `first` up to `end`, which is greater.
typedef struct cb_span_stroke {
    int32_t first, end;
    cb_row_span span;
} cb_span_stroke;

typedef struct cb_crossing_stroke {
    int32_t first, end;
    cb_face_crossing crossing;
} cb_crossing_stroke;

typedef struct cb_row {
    size_t width;
    CB_ARRAY(cb_span_stroke) span_strokes;
    CB_ARRAY(cb_crossing_stroke) crossing_strokes;
    bool failed; // Memory ran out.

    // While it is flushed. Item i of stretch s is at [i * stretch_count + s], so that making room
    // moves nothing.
    size_t stretch_count;
    uint32_t *stretch_at, *stretch_starts; // By the cell where it starts, and the other way round.
    uint32_t *span_counts, *crossing_counts;
    CB_ARRAY(cb_row_span) spans;
    CB_ARRAY(cb_face_crossing) crossings;
    int32_t windings[CB_RANK_WATER + 1]; // All zero between columns.
} cb_row;

// The caller frees the row even if this fails.
bool cb_row_create(cb_row *row, int32_t width);
void cb_row_free(cb_row *row);

static inline cb_row_span cb_row_joined(cb_row_span a, cb_row_span b)
{
    return (cb_row_span){CB_MIN(a.low, b.low), CB_MAX(a.high, b.high), CB_MAX(a.mark, b.mark)};
}

static inline void cb_row_add_spans(cb_row *row, int32_t first, int32_t end, cb_row_span span)
{
    // The faces of a wall or a post come one after another, and make one stroke.
    if (row->span_strokes.count > 0) {
        cb_span_stroke *last = &row->span_strokes.items[row->span_strokes.count - 1];
        if ((last->first == first) & (last->end == end) & (span.low <= last->span.high) &
            (span.high >= last->span.low)) {
            last->span = cb_row_joined(last->span, span);
            return;
        }
    }
    if (!CB_PUSH(row->span_strokes, (cb_span_stroke){first, end, span})) {
        row->failed = true;
    }
}

static inline void cb_row_add_crossings(cb_row *row, int32_t first, int32_t end,
                                        cb_face_crossing crossing)
{
    if (!CB_PUSH(row->crossing_strokes, (cb_crossing_stroke){first, end, crossing})) {
        row->failed = true;
    }
}

// Fills the volumes, appends the row to the columns as row `z`, and empties it.
void cb_row_flush(cb_row *row, int32_t z, int32_t tag_reach, cb_columns *columns);

#endif

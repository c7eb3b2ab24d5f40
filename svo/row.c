#include "svo/row.h"

#include "base/bits.h"

bool cb_row_create(cb_row *row, int32_t width)
{
    *row = (cb_row){.width = (size_t)width};
    row->stretch_at = cb_allocate(NULL, row->width + 1, sizeof(uint32_t));
    row->stretch_starts = cb_allocate(NULL, row->width + 1, sizeof(uint32_t));
    row->span_counts = cb_allocate(NULL, row->width, sizeof(uint32_t));
    row->crossing_counts = cb_allocate(NULL, row->width, sizeof(uint32_t));
    return row->stretch_at && row->stretch_starts && row->span_counts && row->crossing_counts &&
           CB_RESERVE(row->spans, 4 * row->width);
}

void cb_row_free(cb_row *row)
{
    free(row->span_strokes.items);
    free(row->crossing_strokes.items);
    free(row->stretch_at);
    free(row->stretch_starts);
    free(row->span_counts);
    free(row->crossing_counts);
    free(row->spans.items);
    free(row->crossings.items);
}

static void merge_span(cb_row *row, size_t s, cb_row_span span)
{
    const size_t stride = row->stretch_count, count = row->span_counts[s];
    if (!CB_RESERVE(row->spans, (count + 1) * stride)) {
        row->failed = true;
        return;
    }
    cb_row_span *column = row->spans.items + s;
    size_t end = count;
    while (end > 0 && column[(end - 1) * stride].low > span.high) {
        end--;
    }
    size_t first = end;
    for (; first > 0 && column[(first - 1) * stride].high >= span.low; first--) {
        span = cb_row_joined(span, column[(first - 1) * stride]);
    }

    // The new span takes the place of those from `first` to `end`.
    if (first == end) {
        for (size_t i = count; i > end; i--) {
            column[i * stride] = column[(i - 1) * stride];
        }
    } else if (first + 1 < end) {
        for (size_t i = end; i < count; i++) {
            column[(first + 1 + i - end) * stride] = column[i * stride];
        }
    }
    column[first * stride] = span;
    row->span_counts[s] = (uint32_t)(count + 1 - (end - first));
}

static inline void add_span(cb_row *row, size_t s, cb_row_span span)
{
    const size_t count = row->span_counts[s];
    if (count == 0) {
        row->span_counts[s] = 1;
        row->spans.items[s] = span;
        return;
    }
    cb_row_span *top = &row->spans.items[(count - 1) * row->stretch_count + s];
    if (span.low <= top->high && span.high >= top->low && (count == 1 || span.low >= top->low)) {
        *top = cb_row_joined(*top, span);
    } else {
        merge_span(row, s, span);
    }
}

// Keeps each column's crossings in order, downward.
static void add_crossing(cb_row *row, size_t s, cb_face_crossing crossing)
{
    const size_t stride = row->stretch_count;
    size_t at = row->crossing_counts[s] * stride + s;
    if (!CB_RESERVE(row->crossings, at + 1)) {
        row->failed = true;
        return;
    }
    cb_face_crossing *items = row->crossings.items;
    for (; at > s && items[at - stride].y < crossing.y; at -= stride) {
        items[at] = items[at - stride];
    }
    items[at] = crossing;
    row->crossing_counts[s]++;
}

// Adds a span for each part that is inside a solid. One that never closes, under a crack in a
// floor, is left out: it would reach down through everything. Returns whether there is water.
static bool fill_solids(cb_row *row, size_t s)
{
    const size_t stride = row->stretch_count, end = row->crossing_counts[s] * stride;
    const cb_face_crossing *column = row->crossings.items + s;
    uint64_t open_ranks = 0;
    bool was_inside = false, has_water = false;
    int32_t top = 0;
    for (size_t i = 0; i < end; i += stride) {
        const cb_face_crossing crossing = column[i];
        if (crossing.rank == CB_RANK_WATER) {
            has_water = true;
        } else {
            const int32_t winding = row->windings[crossing.rank] += crossing.turn;
            const uint64_t bit = UINT64_C(1) << crossing.rank;
            open_ranks = winding ? open_ranks | bit : open_ranks & ~bit;
        }
        if (i + stride < end && column[i + stride].y == crossing.y) {
            continue;
        }
        const bool inside = open_ranks && row->windings[cb_lowest_bit(open_ranks)] > 0;
        if (was_inside && !inside) {
            add_span(row, s, (cb_row_span){crossing.y, top, CB_NO_MARK});
        }
        top = was_inside ? top : crossing.y;
        was_inside = inside;
    }
    for (; open_ranks; open_ranks &= open_ranks - 1) {
        row->windings[cb_lowest_bit(open_ranks)] = 0;
    }
    return has_water;
}

// Water reaches down to the next solid, even if its volume was drawn short of the bed.
static void submerge(cb_span *spans, size_t count, int32_t bottom, int32_t top)
{
    for (size_t i = count; i-- > 0;) {
        if (spans[i].high <= top) {
            spans[i].tag = CB_TAG_SUBMERGED;
        }
        if (spans[i].low <= bottom) {
            return;
        }
    }
}

static void flood(const cb_row *row, size_t s, cb_span *spans, size_t span_count)
{
    const size_t stride = row->stretch_count, end = row->crossing_counts[s] * stride;
    const cb_face_crossing *column = row->crossings.items + s;
    for (size_t i = 0; i < end; i += stride) {
        if (column[i].rank != CB_RANK_WATER) {
            continue;
        }
        // How deep in water volumes the line is just below this height.
        int32_t winding = 0, bottom = column[i].y;
        for (size_t k = 0; k < end && (column[k].y >= column[i].y || winding > 0); k += stride) {
            if (column[k].rank == CB_RANK_WATER) {
                winding += column[k].turn;
                bottom = CB_MIN(bottom, column[k].y);
            }
        }
        submerge(spans, span_count, bottom, column[i].y);
    }
}

static cb_span finish_span(const cb_row_span *span, int32_t tag_reach)
{
    const bool tagged = span->mark >= ((int64_t)span->high - tag_reach) * 65536;
    return (cb_span){span->low, span->high, tagged ? (uint16_t)span->mark : CB_TAG_NONE};
}

static void note_ends(uint64_t *changes, int32_t first, int32_t end)
{
    changes[(uint32_t)first / 64] |= UINT64_C(1) << (uint32_t)first % 64;
    changes[(uint32_t)end / 64] |= UINT64_C(1) << (uint32_t)end % 64;
}

static void find_stretches(cb_row *row, uint64_t *changes)
{
    note_ends(changes, 0, (int32_t)row->width);
    for (size_t i = 0; i < row->span_strokes.count; i++) {
        note_ends(changes, row->span_strokes.items[i].first, row->span_strokes.items[i].end);
    }
    for (size_t i = 0; i < row->crossing_strokes.count; i++) {
        note_ends(changes, row->crossing_strokes.items[i].first,
                  row->crossing_strokes.items[i].end);
    }
    uint32_t count = 0;
    for (uint32_t word = 0; word < cb_change_words((int32_t)row->width); word++) {
        for (uint64_t bits = changes[word]; bits; bits &= bits - 1) {
            const uint32_t x = 64 * word + (uint32_t)cb_lowest_bit(bits);
            row->stretch_starts[count] = x;
            row->stretch_at[x] = count++;
        }
    }
    row->stretch_count = count - 1;
}

static void apply_strokes(cb_row *row)
{
    const uint32_t *stretch_at = row->stretch_at;
    for (size_t i = 0; i < row->span_strokes.count; i++) {
        const cb_span_stroke stroke = row->span_strokes.items[i];
        for (size_t s = stretch_at[stroke.first], end = stretch_at[stroke.end]; s < end; s++) {
            add_span(row, s, stroke.span);
        }
    }
    for (size_t i = 0; i < row->crossing_strokes.count; i++) {
        const cb_crossing_stroke stroke = row->crossing_strokes.items[i];
        for (size_t s = stretch_at[stroke.first], end = stretch_at[stroke.end]; s < end; s++) {
            add_crossing(row, s, stroke.crossing);
        }
    }
    row->span_strokes.count = row->crossing_strokes.count = 0;
}

// `ends` is where the stretch's columns note their ends.
static bool append_stretch(cb_row *row, size_t s, int32_t tag_reach, uint32_t *ends,
                           cb_columns *columns)
{
    const bool has_water = row->crossing_counts[s] > 0 && fill_solids(row, s);
    const uint32_t length = row->stretch_starts[s + 1] - row->stretch_starts[s];
    const uint32_t count = row->span_counts[s], first = (uint32_t)columns->spans.count;
    const size_t total = (size_t)count * length;
    if (first + total >= UINT32_MAX || !CB_RESERVE(columns->spans, first + total + 1)) {
        return false;
    }
    cb_span *spans = columns->spans.items + first;
    for (size_t i = 0; i < count; i++) {
        spans[i] = finish_span(&row->spans.items[i * row->stretch_count + s], tag_reach);
    }
    if (has_water) {
        flood(row, s, spans, count);
    }
    for (size_t i = 0; i < count; i++) {
        const cb_span span = spans[i];
        for (size_t at = i + count; at < total; at += count) {
            spans[at] = span;
        }
    }
    for (uint32_t i = 0; i < length; i++) {
        ends[i] = first + (i + 1) * count;
    }
    columns->spans.count += total;
    row->span_counts[s] = row->crossing_counts[s] = 0;
    return true;
}

// Whether the column that ends at ends[0] has the same spans as the one before it.
static bool repeats(const cb_span *spans, const uint32_t *ends)
{
    const uint32_t count = ends[0] - ends[-1];
    bool same = ends[-1] - ends[-2] == count;
    for (uint32_t i = ends[-1]; i < ends[0] && same; i++) {
        const cb_span a = spans[i], b = spans[i - count];
        same = a.low == b.low && a.high == b.high && a.tag == b.tag;
    }
    return same;
}

void cb_row_flush(cb_row *row, int32_t z, int32_t tag_reach, cb_columns *columns)
{
    uint64_t *changes = columns->changes + (size_t)z * cb_change_words(columns->width);
    find_stretches(row, changes);
    apply_strokes(row);
    uint32_t *ends = columns->starts + (size_t)z * row->width + 1;
    for (size_t s = 0; s < row->stretch_count && !row->failed; s++) {
        const uint32_t x = row->stretch_starts[s];
        if (!append_stretch(row, s, tag_reach, ends + x, columns)) {
            row->failed = true;
        } else if (x > 0 && repeats(columns->spans.items, ends + x)) {
            changes[x / 64] &=
                ~(UINT64_C(1) << x % 64); // Only faces meet here, or buried ones end.
        }
    }
}

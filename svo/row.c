#include "svo/row.h"

#include "base/bits.h"
bool cb_row_create(cb_row *row, int32_t width)
{
    *row = (cb_row){.width = (size_t)width};
    row->span_counts = cb_allocate(NULL, row->width, sizeof(uint32_t));
    row->crossing_counts = cb_allocate(NULL, row->width, sizeof(uint32_t));
    return row->span_counts && row->crossing_counts && CB_RESERVE(row->spans, 4 * row->width);
}

void cb_row_free(cb_row *row)
{
    free(row->span_counts);
    free(row->crossing_counts);
    free(row->spans.items);
    free(row->crossings.items);
}

void cb_row_merge_span(cb_row *row, size_t x, cb_row_span span)
{
    const size_t width = row->width, count = row->span_counts[x];
    if (!CB_RESERVE(row->spans, (count + 1) * width)) {
        row->failed = true;
        return;
    }
    cb_row_span *column = row->spans.items + x;
    size_t end = count;
    while (end > 0 && column[(end - 1) * width].low > span.high) {
        end--;
    }
    size_t first = end;
    for (; first > 0 && column[(first - 1) * width].high >= span.low; first--) {
        const cb_row_span *met = &column[(first - 1) * width];
        span = (cb_row_span){CB_MIN(span.low, met->low), CB_MAX(span.high, met->high),
                             CB_MAX(span.mark, met->mark)};
    }

    // The new span takes the place of those from `first` to `end`.
    if (first == end) {
        for (size_t i = count; i > end; i--) {
            column[i * width] = column[(i - 1) * width];
        }
    } else if (first + 1 < end) {
        for (size_t i = end; i < count; i++) {
            column[(first + 1 + i - end) * width] = column[i * width];
        }
    }
    column[first * width] = span;
    row->span_counts[x] = (uint32_t)(count + 1 - (end - first));
}

// Adds a span for each stretch that is inside a solid. One that never closes, under a crack in a
// floor, is left out: it would reach down through everything. Returns whether there is water.
static bool fill_solids(cb_row *row, size_t x)
{
    const size_t width = row->width, end = row->crossing_counts[x] * width;
    const cb_crossing *column = row->crossings.items + x;
    uint64_t open_ranks = 0;
    bool was_inside = false, has_water = false;
    int32_t top = 0;
    for (size_t i = 0; i < end; i += width) {
        const cb_crossing crossing = column[i];
        if (crossing.rank == CB_RANK_WATER) {
            has_water = true;
        } else {
            const int32_t winding = row->windings[crossing.rank] += crossing.turn;
            const uint64_t bit = UINT64_C(1) << crossing.rank;
            open_ranks = winding ? open_ranks | bit : open_ranks & ~bit;
        }
        if (i + width < end && column[i + width].y == crossing.y) {
            continue;
        }
        const bool inside = open_ranks && row->windings[cb_lowest_bit(open_ranks)] > 0;
        if (was_inside && !inside) {
            cb_row_add_span(row, x, (cb_row_span){crossing.y, top, CB_NO_MARK});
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

static void flood(const cb_row *row, size_t x, cb_span *spans, size_t span_count)
{
    const size_t width = row->width, end = row->crossing_counts[x] * width;
    const cb_crossing *column = row->crossings.items + x;
    for (size_t i = 0; i < end; i += width) {
        if (column[i].rank != CB_RANK_WATER) {
            continue;
        }
        // How deep in water volumes the line is just below this height.
        int32_t winding = 0, bottom = column[i].y;
        for (size_t k = 0; k < end && (column[k].y >= column[i].y || winding > 0); k += width) {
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

void cb_row_flush(cb_row *row, int32_t z, int32_t tag_reach, cb_columns *columns)
{
    uint32_t *starts = columns->starts + (size_t)z * row->width;
    for (size_t x = 0; x < row->width; x++) {
        const bool has_water = row->crossing_counts[x] > 0 && fill_solids(row, x);
        const size_t first = columns->spans.count, count = row->span_counts[x];
        if (first + count >= UINT32_MAX || !CB_RESERVE(columns->spans, first + count + 1)) {
            row->failed = true;
            return;
        }
        cb_span *spans = columns->spans.items + first;
        for (size_t i = 0; i < count; i++) {
            spans[i] = finish_span(&row->spans.items[i * row->width + x], tag_reach);
        }
        if (has_water) {
            flood(row, x, spans, count);
        }
        columns->spans.count += count;
        starts[x + 1] = (uint32_t)columns->spans.count;
        row->span_counts[x] = row->crossing_counts[x] = 0;
    }
}

// A voxel is wet if water meets any of its column's lines there, and submerged if it covers all.
#include "builders/svo/flood.h"
#include "svo/slice.h"

typedef struct edge {
    int32_t y;
    int32_t wet, submerged; // How the number of lines that are so changes, going up.
} edge;

typedef struct wetter {
    cb_soundings soundings;
    cb_flood flood;
    cb_depths depths;     // Of one line.
    CB_ARRAY(edge) edges; // Of one column, upward.
} wetter;

static bool add_edge(wetter *self, edge added)
{
    size_t at = self->edges.count;
    while (at > 0 && self->edges.items[at - 1].y > added.y) {
        at--;
    }
    if (at > 0 && self->edges.items[at - 1].y == added.y) {
        self->edges.items[at - 1].wet += added.wet;
        self->edges.items[at - 1].submerged += added.submerged;
        return true;
    }
    if (!CB_PUSH(self->edges, added)) {
        return false;
    }
    for (size_t i = self->edges.count - 1; i > at; i--) {
        self->edges.items[i] = self->edges.items[i - 1];
    }
    self->edges.items[at] = added;
    return true;
}

static bool add_stretch(wetter *self, double low, double high)
{
    const int32_t first = cb_ceil(low), end = cb_floor(high);
    return (low >= high || (add_edge(self, (edge){cb_floor(low), 1, 0}) &&
                            add_edge(self, (edge){cb_ceil(high), -1, 0}))) &&
           (first >= end ||
            (add_edge(self, (edge){first, 0, 1}) && add_edge(self, (edge){end, 0, -1})));
}

static int compare_lows(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_sounding *)a)->low, ((const cb_sounding *)b)->low);
}

static bool add_line(wetter *self, size_t line)
{
    bool ok = true;
    self->depths.count = 0;
    for (size_t i = self->soundings.starts[line]; ok && i < self->soundings.starts[line + 1]; i++) {
        const cb_sounding *sounding = &self->soundings.list.items[i];
        ok = sounding->is_open ? cb_flood_add_depths(&self->flood, line / CB_LINES_PER_COLUMN,
                                                     sounding->high, &self->depths)
                               : CB_PUSH(self->depths, *sounding);
    }
    cb_sounding *depths = self->depths.items;
    const size_t count = self->depths.count;
    if (count > 1) {
        cb_sort(depths, count, sizeof *depths, compare_lows);
    }
    for (size_t i = 0; ok && i < count;) {
        cb_sounding joined = depths[i];
        for (i++; i < count && depths[i].low <= joined.high; i++) {
            joined.high = CB_MAX(joined.high, depths[i].high);
        }
        ok = add_stretch(self, joined.low, joined.high);
    }
    return ok;
}

// Begins or ends a span, if `holds` differs from `held`.
static bool follow(cb_columns *columns, int32_t y, bool held, bool holds)
{
    if (held && !holds) {
        columns->spans.items[columns->spans.count - 1].high = y;
    }
    return held || !holds || CB_PUSH(columns->spans, (cb_span){y, y, CB_TAG_NONE});
}

static bool has_equal_lines(const cb_soundings *soundings, size_t column)
{
    const size_t *starts = soundings->starts + column * CB_LINES_PER_COLUMN;
    const size_t count = starts[1] - starts[0];
    bool equal = true;
    for (size_t k = 1; k < CB_LINES_PER_COLUMN; k++) {
        equal = equal && starts[k + 1] - starts[k] == count;
    }
    for (size_t i = starts[1]; equal && i < starts[CB_LINES_PER_COLUMN]; i++) {
        const cb_sounding *a = &soundings->list.items[i], *b = a - count;
        equal = a->low == b->low && a->high == b->high && a->is_open == b->is_open;
    }
    return equal;
}

static bool add_column(wetter *self, size_t column, cb_columns *wet, cb_columns *submerged)
{
    bool ok = true;
    self->edges.count = 0;
    // Under level water all the lines are alike, and the first stands for the rest.
    const int32_t all = has_equal_lines(&self->soundings, column) ? 1 : CB_LINES_PER_COLUMN;
    for (int32_t k = 0; ok && k < all; k++) {
        ok = add_line(self, column * CB_LINES_PER_COLUMN + (size_t)k);
    }
    edge below = {0};
    for (size_t i = 0; ok && i < self->edges.count; i++) {
        const edge *at = &self->edges.items[i];
        const edge above = {at->y, below.wet + at->wet, below.submerged + at->submerged};
        ok = follow(wet, at->y, below.wet > 0, above.wet > 0) &&
             follow(submerged, at->y, below.submerged == all, above.submerged == all);
        below = above;
    }
    wet->starts[column + 1] = (uint32_t)wet->spans.count;
    submerged->starts[column + 1] = (uint32_t)submerged->spans.count;
    return ok;
}

static bool create_columns(const cb_voxel_patch *patch, size_t count, cb_columns *columns)
{
    *columns = (cb_columns){patch->width, patch->depth,
                            .starts = cb_allocate(NULL, count + 1, sizeof(uint32_t))};
    return columns->starts;
}

bool cb_patch_find_water(const cb_voxel_patch *patch, cb_columns *wet, cb_columns *submerged)
{
    const size_t count = (size_t)patch->width * (size_t)patch->depth;
    bool ok = create_columns(patch, count, wet) && create_columns(patch, count, submerged);
    if (!ok || patch->water.count == 0) {
        return ok;
    }
    wetter self = {0};
    ok = cb_soundings_take(patch, &self.soundings) &&
         (!self.soundings.has_open || cb_flood_spread(patch, &self.soundings, &self.flood));
    for (size_t column = 0; ok && column < count; column++) {
        ok = add_column(&self, column, wet, submerged);
    }
    cb_soundings_free(&self.soundings);
    cb_flood_free(&self.flood);
    free(self.depths.items);
    free(self.edges.items);
    return ok;
}

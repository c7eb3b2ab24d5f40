#include "builders/svo/flood.h"

typedef struct gap {
    size_t column, index;
} gap;

typedef struct front {
    gap gap;
    double level;
} front;

typedef struct spreader {
    cb_flood *flood;
    const cb_soundings *soundings;
    double *levels; // For each gap, the highest level that has reached it.
    CB_ARRAY(front) fronts;
} spreader;

static size_t barrier_count(const cb_flood *flood, size_t column)
{
    return flood->barriers.starts[column + 1] - flood->barriers.starts[column];
}

static const cb_span *barriers_of(const cb_flood *flood, size_t column)
{
    return flood->barriers.spans.items + flood->barriers.starts[column];
}

static size_t number_of(const cb_flood *flood, gap at)
{
    return flood->barriers.starts[at.column] + at.column + at.index;
}

static double floor_of(const cb_flood *flood, gap at)
{
    return at.index > 0 ? barriers_of(flood, at.column)[at.index - 1].high : flood->patch->abyss;
}

static double ceiling_of(const cb_flood *flood, gap at)
{
    return at.index < barrier_count(flood, at.column)
               ? (double)barriers_of(flood, at.column)[at.index].low
               : HUGE_VAL;
}

// The gap that holds the height, or else the one above the barrier that does.
static gap gap_at(const cb_flood *flood, size_t column, double y)
{
    gap at = {column, 0};
    while (ceiling_of(flood, at) <= y) {
        at.index++;
    }
    return at;
}

static double highest_surface(const cb_soundings *soundings, size_t column)
{
    const size_t *starts = soundings->starts + column * CB_LINES_PER_COLUMN;
    double highest = -INFINITY;
    for (size_t i = starts[0]; i < starts[CB_LINES_PER_COLUMN]; i++) {
        const cb_sounding *sounding = &soundings->list.items[i];
        highest = sounding->is_open ? CB_MAX(highest, sounding->high) : highest;
    }
    return highest;
}

static bool raise_level(spreader *self, gap at, double level)
{
    double *known = &self->levels[number_of(self->flood, at)];
    if (level <= *known) {
        return true;
    }
    *known = level;
    return CB_PUSH(self->fronts, (front){at, level});
}

static bool run_into(spreader *self, front from, size_t column)
{
    cb_flood *flood = self->flood;
    const double low = floor_of(flood, from.gap), high = ceiling_of(flood, from.gap);
    const double limit = CB_MIN(from.level, highest_surface(self->soundings, column));
    for (gap at = gap_at(flood, column, low);
         ceiling_of(flood, at) <= limit && floor_of(flood, at) < high; at.index++) {
        flood->filled[number_of(flood, at)] = true;
        if (!raise_level(self, at, from.level)) {
            return false;
        }
    }
    return true;
}

static bool drain_fronts(spreader *self)
{
    const size_t width = (size_t)self->flood->patch->width;
    const size_t columns = width * (size_t)self->flood->patch->depth;
    bool ok = true;
    while (ok && self->fronts.count > 0) {
        const front from = self->fronts.items[--self->fronts.count];
        const size_t column = from.gap.column, x = column % width;
        ok = (x == 0 || run_into(self, from, column - 1)) &&
             (x + 1 == width || run_into(self, from, column + 1)) &&
             (column < width || run_into(self, from, column - width)) &&
             (column + width >= columns || run_into(self, from, column + width));
    }
    return ok;
}

static bool pour(spreader *self, size_t column)
{
    const size_t *starts = self->soundings->starts + column * CB_LINES_PER_COLUMN;
    for (size_t i = starts[0]; i < starts[CB_LINES_PER_COLUMN]; i++) {
        const cb_sounding *sounding = &self->soundings->list.items[i];
        const gap at = gap_at(self->flood, column, sounding->high);
        if (sounding->is_open && sounding->high > floor_of(self->flood, at) &&
            !raise_level(self, at, sounding->high)) {
            return false;
        }
    }
    return drain_fronts(self);
}

bool cb_flood_spread(const cb_voxel_patch *patch, const cb_soundings *soundings, cb_flood *flood)
{
    flood->patch = patch;
    if (!cb_patch_find_barriers(patch, &flood->barriers)) {
        return false;
    }
    const size_t columns = (size_t)patch->width * (size_t)patch->depth;
    const size_t gaps = columns + flood->barriers.spans.count;
    flood->filled = cb_allocate(NULL, gaps, sizeof *flood->filled);
    spreader self = {flood, soundings, .levels = cb_allocate_raw(NULL, gaps, sizeof(double))};
    bool ok = flood->filled && self.levels;
    for (size_t i = 0; ok && i < gaps; i++) {
        self.levels[i] = -INFINITY;
    }
    for (size_t column = 0; ok && column < columns; column++) {
        ok = pour(&self, column);
    }
    free(self.levels);
    free(self.fronts.items);
    return ok;
}

void cb_flood_free(cb_flood *flood)
{
    cb_columns_free(&flood->barriers);
    free(flood->filled);
}

// Takes in the barrier below, which is blocked in any case, so that stretches join.
static double bed_of(const cb_flood *flood, gap at)
{
    return at.index > 0 ? barriers_of(flood, at.column)[at.index - 1].low : flood->patch->abyss;
}

bool cb_flood_add_depths(const cb_flood *flood, size_t column, double surface, cb_depths *depths)
{
    gap at = gap_at(flood, column, surface);
    bool ok = CB_PUSH(*depths, (cb_sounding){bed_of(flood, at), surface, false});
    while (ok && at.index-- > 0) {
        ok = !flood->filled[number_of(flood, at)] ||
             CB_PUSH(*depths, (cb_sounding){bed_of(flood, at), ceiling_of(flood, at), false});
    }
    return ok;
}

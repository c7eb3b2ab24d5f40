// A grid is laid over the facade. A cell is good if its corners are on faces and have air in front,
// and rectangles are cut from the good cells, from the top down.
#include "builders/markup/facade.h"

#include <string.h>

#define STEP_M 0.5
#define INSET_M 0.02 // The outermost corners are tested this far in, and cracks this wide are shut.
#define NEAR_M (CB_RELIEF_M + 0.05) // The air is tested here and at FAR_M, out from the plane.
#define FAR_M 0.9

enum { MOST_STEPS = 2048 };

typedef struct axis {
    double low, high, step;
    int32_t steps;
} axis;

typedef struct sheet {
    const cb_facade *facade;
    cb_markup_finding *finding;
    axis across, up;

    // By column and then row of the grid's corners. First it says whether a face covers the corner,
    // then whether the line from it to the one above is good, and at last how many good cells run
    // down from the cell above and to the right of it.
    uint16_t *grid;
} sheet;

static axis axis_of(double low, double high)
{
    const int32_t steps = (int32_t)CB_CLAMP(ceil((high - low) / STEP_M - 1e-6), 1, MOST_STEPS);
    return (axis){low, high, (high - low) / steps, steps};
}

static double line_at(const axis *a, int32_t index)
{
    return a->low + index * a->step;
}

static double test_at(const axis *a, int32_t index)
{
    return CB_CLAMP(line_at(a, index), a->low + INSET_M, a->high - INSET_M);
}

// The lines from `low` to `high`. There are none if the first is past the last.
static void lines_within(const axis *a, double low, double high, int32_t range[2])
{
    range[0] = (int32_t)CB_CLAMP(ceil((low - INSET_M - a->low) / a->step), 0, a->steps + 1);
    range[1] = (int32_t)CB_CLAMP(floor((high + INSET_M - a->low) / a->step), -1, a->steps);
}

static uint16_t *column_of(const sheet *self, int32_t index)
{
    return self->grid + (size_t)index * (size_t)(self->up.steps + 1);
}

static cb_vec3 point_at(const cb_facade *facade, double x, double y, double out_m)
{
    return cb_add(cb_add(facade->origin, cb_scale(facade->normal, out_m)),
                  cb_add(cb_scale(facade->right, x), cb_scale(facade->up, y)));
}

static void cover(const sheet *self, const cb_markup_face *face)
{
    cb_vec3 p[3];
    cb_box box = cb_box_empty();
    for (int i = 0; i < 3; i++) {
        p[i] = cb_facade_measure(self->facade, face->corners[i]);
        p[i].z = p[i].x; // Strips are cut along z.
        box = cb_box_include(box, p[i]);
    }
    int32_t columns[2], rows[2];
    lines_within(&self->across, box.min.x, box.max.x, columns);
    for (int32_t column = columns[0]; column <= columns[1]; column++) {
        const double x = line_at(&self->across, column);
        const cb_box strip = cb_markup_strip_bounds(p, x - INSET_M, x + INSET_M);
        lines_within(&self->up, strip.min.y, strip.max.y, rows);
        for (int32_t row = rows[0]; row <= rows[1]; row++) {
            column_of(self, column)[row] = 1;
        }
    }
}

// One sounding serves a whole column, unless the wall leans away from it.
static void keep_open(const sheet *self, int32_t column, double out_m)
{
    cb_markup_space *space = &self->finding->space;
    const cb_facade *facade = self->facade;
    const cb_vec3 base = point_at(facade, test_at(&self->across, column), 0, out_m);
    const double lean = fabs(facade->normal.y);
    double sounded = -INFINITY;
    const cb_opening *air = NULL;
    uint16_t *lines = column_of(self, column);
    for (int32_t row = 0; row < self->up.steps; row++) {
        if (!lines[row]) {
            continue;
        }
        const double y = test_at(&self->up, row);
        if (sounded == -INFINITY || (y - sounded) * lean > INSET_M) {
            cb_markup_space_sound(space, cb_add(base, cb_scale(facade->up, y)));
            sounded = y;
            air = NULL;
        }
        const double low = base.y + facade->up.y * y;
        const double high = base.y + facade->up.y * test_at(&self->up, row + 1);
        if (!air || high > air->ceiling) {
            air = cb_markup_space_opening(space, low, high);
        }
        lines[row] = air != NULL;
    }
}

static void find_good_cells(const sheet *self)
{
    for (size_t i = 0; i < self->facade->faces.count; i++) {
        cover(self, self->facade->faces.items[i]);
    }
    for (int32_t column = 0; column <= self->across.steps; column++) {
        uint16_t *lines = column_of(self, column);
        for (int32_t row = 0; row < self->up.steps; row++) {
            lines[row] &= lines[row + 1];
        }
        keep_open(self, column, NEAR_M);
        keep_open(self, column, FAR_M);
    }
    for (int32_t column = 0; column < self->across.steps; column++) {
        uint16_t *cells = column_of(self, column), run = 0;
        const uint16_t *next = column_of(self, column + 1);
        for (int32_t row = 0; row < self->up.steps; row++) {
            cells[row] = run = cells[row] && next[row] ? (uint16_t)(run + 1) : 0;
        }
    }
}

// Takes the largest rectangle that has this cell at its top left, if any is large enough.
static void cut_rectangle(const sheet *self, int32_t left, int32_t top)
{
    const cb_markup_settings *settings = &self->finding->settings;
    int32_t width = 0, height = 0, depth = top + 1;
    for (int32_t column = left; column < self->across.steps; column++) {
        depth = CB_MIN(depth, column_of(self, column)[top]);
        const int32_t across = column - left + 1;
        if (depth * self->up.step < settings->wall_height_m - 1e-6) {
            break;
        }
        if (across * self->across.step >= settings->wall_width_m - 1e-6 &&
            across * depth > width * height) {
            width = across;
            height = depth;
        }
    }
    if (width == 0) {
        return;
    }
    for (int32_t column = left; column < left + width; column++) {
        memset(column_of(self, column) + top + 1 - height, 0, (size_t)height * sizeof *self->grid);
    }
    const cb_facade *facade = self->facade;
    const double y = line_at(&self->up, top + 1 - height);
    cb_finding_add(self->finding, &self->finding->marks,
                   (cb_mark){.kind = CB_MARK_WALL,
                             .a = point_at(facade, line_at(&self->across, left), y, 0),
                             .b = point_at(facade, line_at(&self->across, left + width), y, 0),
                             .rise = cb_scale(facade->up, height * self->up.step),
                             .normal = facade->normal});
}

// The extent of its faces, without what lies far beyond the tile. False if it is too small.
static bool lay_grid(sheet *self)
{
    const cb_facade *facade = self->facade;
    const cb_markup_settings *settings = &self->finding->settings;
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < 3 * facade->faces.count; i++) {
        box = cb_box_include(box,
                             cb_facade_measure(facade, facade->faces.items[i / 3]->corners[i % 3]));
    }
    double range[2] = {box.min.x, box.max.x};
    const cb_vec3 base = point_at(facade, 0, box.min.y, 0);
    if (box.max.y - box.min.y < settings->wall_height_m - 1e-6 ||
        !cb_finding_clip(self->finding, settings->wall_width_m + STEP_M, base,
                         cb_add(base, facade->right), range) ||
        range[1] - range[0] < settings->wall_width_m - 1e-6) {
        return false;
    }
    self->across = axis_of(range[0], range[1]);
    self->up = axis_of(box.min.y, box.max.y);
    return true;
}

void cb_facade_mark(const cb_facade *facade, cb_markup_finding *finding)
{
    sheet self = {.facade = facade, .finding = finding};
    if (!lay_grid(&self)) {
        return;
    }
    self.grid = cb_allocate(NULL, (size_t)(self.across.steps + 1) * (size_t)(self.up.steps + 1),
                            sizeof *self.grid);
    if (!self.grid) {
        finding->space.failed = true;
        return;
    }
    find_good_cells(&self);
    for (int32_t row = self.up.steps - 1; row >= 0; row--) {
        for (int32_t column = 0; column < self.across.steps; column++) {
            if (column_of(&self, column)[row]) {
                cut_rectangle(&self, column, row);
            }
        }
    }
    free(self.grid);
}

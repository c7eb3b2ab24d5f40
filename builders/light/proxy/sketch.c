#include "builders/light/proxy/sketch.h"

#include "base/memory.h"

#define HORIZON_M 2048.0
#define HORIZON_TILES 32
#define CLOSE_M 120.0       // So at the usual size of tile, the eight neighbours.
#define SHADOW_LENGTH 16.0  // For each metre of height: a sun 3.6 degrees up.
#define LOWEST_OCTAVE_M 8.0 // The shadow of anything lower ends about where the close sketch does.
#define OUTLINE_STEP_M 0.5
#define SHEET_STEP_M 2.0

enum { OCTAVES = 6, SHEET_SIDE = 4, COLOR_BITS = 5, MAX_CELLS = 64 * 64 };

typedef struct sketcher {
    cb_proxy_relief *relief;
    int32_t tile_x, tile_z;
    double tile_size_m;
    double base_m; // The level of the tile's streets.
    cb_writer *out;
    cb_writer boxes; // Of the sketch in hand.
    double top_m;    // Of those boxes.
} sketcher;

// Which masses of a layer go in a sketch, and how their heights are rounded.
typedef struct selection {
    const cb_mass *masses;
    double above_m, below_m, step_m;
} selection;

double cb_sketch_horizon_m(double tile_size_m)
{
    return CB_MAX(CB_MIN(HORIZON_M, HORIZON_TILES * tile_size_m), CLOSE_M);
}

// Adding zero turns -0 into 0, whose bytes differ.
static double snap(double value, double step)
{
    return round(value / step) * step + 0.0;
}

static double rough_color(double color)
{
    int exponent;
    const double fraction = frexp(color, &exponent);
    return ldexp(snap(fraction, 1.0 / (1 << COLOR_BITS)), exponent);
}

static void add_box(sketcher *self, cb_box box, const double colors[CB_TINT_CHANNELS])
{
    const double sides[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    for (size_t i = 0; i < CB_COUNT_OF(sides); i++) {
        cb_writer_f32(&self->boxes, (float)sides[i]);
    }
    for (int i = 0; i < CB_TINT_CHANNELS; i++) {
        cb_writer_f32(&self->boxes, (float)rough_color(colors[i]));
    }
    self->top_m = CB_MAX(self->top_m, box.max.y);
}

static void add_mass(sketcher *self, cb_mass mass, double step_m)
{
    const cb_box box = mass.box;
    cb_box rough = {{snap(box.min.x, OUTLINE_STEP_M), floor(box.min.y / step_m) * step_m + 0.0,
                     snap(box.min.z, OUTLINE_STEP_M)},
                    {snap(box.max.x, OUTLINE_STEP_M), snap(box.max.y, step_m),
                     snap(box.max.z, OUTLINE_STEP_M)}};
    rough.min.y = CB_MIN(rough.min.y, rough.max.y - step_m);
    double colors[CB_TINT_CHANNELS];
    for (int i = 0; i < CB_TINT_CHANNELS; i++) {
        colors[i] = cb_tint_mean(&mass.tint, i);
    }
    add_box(self, rough, colors);
}

static void end_sketch(sketcher *self, cb_light_mark mark, double reach_m)
{
    enum { HEADER_SIZE = 1 + 4 + 4 + 4 };
    if (self->boxes.size > 0) {
        cb_writer_u32(self->out, (uint32_t)(HEADER_SIZE + self->boxes.size));
        cb_writer_u8(self->out, (uint8_t)mark);
        cb_writer_i32(self->out, self->tile_x);
        cb_writer_i32(self->out, self->tile_z);
        cb_writer_f32(self->out, (float)CB_MIN(reach_m, cb_sketch_horizon_m(self->tile_size_m)));
        cb_writer_put(self->out, self->boxes.data, self->boxes.size);
    }
    self->out->failed |= self->boxes.failed;
    self->boxes.size = 0;
    self->top_m = -INFINITY;
}

static bool is_selected(const selection *from, int cell)
{
    const cb_box box = from->masses[cell].box;
    return !cb_box_is_empty(box) && box.max.y >= from->above_m && box.max.y < from->below_m;
}

// Whether `cell` can share a box with `first`, and leaves no gap to `before`, the cell in its row
// or column that the box already has.
static bool continues(const selection *from, int first, int before, int cell)
{
    const cb_box a = from->masses[first].box, b = from->masses[cell].box;
    const cb_box last = from->masses[before].box;
    return is_selected(from, cell) && snap(a.max.y, from->step_m) == snap(b.max.y, from->step_m) &&
           floor(a.min.y / from->step_m) == floor(b.min.y / from->step_m) &&
           b.min.x - last.max.x < OUTLINE_STEP_M && b.min.z - last.max.z < OUTLINE_STEP_M;
}

// Grows a rectangle of cells along X and then along Z, and marks them as taken.
static cb_mass take_rectangle(const selection *from, int side, int first, bool *taken)
{
    int width = 1, end = first + side;
    while ((first + width) % side != 0 && !taken[first + width] &&
           continues(from, first, first + width - 1, first + width)) {
        width++;
    }
    for (bool fits = true; fits && end < side * side; end += fits ? side : 0) {
        for (int cell = end; fits && cell < end + width; cell++) {
            fits = !taken[cell] && continues(from, first, cell - side, cell);
        }
    }
    cb_mass all = {.box = cb_box_empty()};
    for (int row = first; row < end; row += side) {
        for (int cell = row; cell < row + width; cell++) {
            taken[cell] = true;
            all.box = cb_box_union(all.box, from->masses[cell].box);
            cb_tint_add(&all.tint, &from->masses[cell].tint);
        }
    }
    return all;
}

static void add_layers(sketcher *self, double above_m, double below_m, double step_m)
{
    const int side = self->relief->side;
    const cb_mass *layers[] = {self->relief->ground, self->relief->blocks};
    for (size_t layer = 0; layer < CB_COUNT_OF(layers); layer++) {
        const selection from = {layers[layer], above_m, below_m, step_m};
        bool taken[MAX_CELLS] = {false};
        for (int cell = 0; cell < side * side; cell++) {
            if (!taken[cell] && is_selected(&from, cell)) {
                add_mass(self, take_rectangle(&from, side, cell, taken), step_m);
            }
        }
    }
}

// The lowest ground, unless there is so little that it may be only the roof of a lone tower.
static double base_of(const cb_proxy_relief *relief)
{
    const int cells = relief->side * relief->side;
    int covered = 0;
    double lowest_m = INFINITY;
    for (int i = 0; i < cells; i++) {
        if (!cb_box_is_empty(relief->ground[i].box)) {
            covered++;
            lowest_m = CB_MIN(lowest_m, relief->ground[i].box.max.y);
        }
    }
    return 2 * covered >= cells || lowest_m < relief->floor_m + LOWEST_OCTAVE_M ? lowest_m
                                                                                : relief->floor_m;
}

// Unlike a mean, it stays put when a little of the ground is repainted.
static double median_of_ground(const cb_proxy_relief *relief, int channel)
{
    double colors[MAX_CELLS];
    size_t count = 0;
    for (int i = 0; i < relief->side * relief->side; i++) {
        if (relief->ground[i].tint.area > 0) {
            colors[count++] = cb_tint_mean(&relief->ground[i].tint, channel);
        }
    }
    cb_sort(colors, count, sizeof *colors, cb_compare_f64);
    return count > 0 ? colors[count / 2] : 0;
}

// The squares of the tile that are at least half ground, at the level of its streets. They hang
// down far enough to meet those of a lower neighbour.
static void add_sheet(sketcher *self)
{
    const cb_proxy_relief *relief = self->relief;
    const int side = CB_MIN(SHEET_SIDE, relief->side), span = relief->side / side;
    const double size_m = span * relief->cell_m;
    const double top_m = floor(self->base_m / SHEET_STEP_M) * SHEET_STEP_M + 0.0;
    int covered[SHEET_SIDE * SHEET_SIDE] = {0};
    for (int i = 0; i < relief->side * relief->side; i++) {
        covered[i / relief->side / span * side + i % relief->side / span] +=
            !cb_box_is_empty(relief->ground[i].box);
    }
    cb_mass squares[SHEET_SIDE * SHEET_SIDE] = {0};
    for (int i = 0; i < side * side; i++) {
        const int column = i % side, row = i / side;
        const cb_box box = {{column * size_m, top_m - size_m, row * size_m},
                            {(column + 1) * size_m, top_m, (row + 1) * size_m}};
        squares[i].box = 2 * covered[i] >= span * span ? box : cb_box_empty();
    }
    double colors[CB_TINT_CHANNELS];
    for (int i = 0; i < CB_TINT_CHANNELS; i++) {
        colors[i] = median_of_ground(relief, i);
    }
    const selection from = {squares, -INFINITY, INFINITY, SHEET_STEP_M};
    bool taken[SHEET_SIDE * SHEET_SIDE] = {false};
    for (int i = 0; i < side * side; i++) {
        if (!taken[i] && is_selected(&from, i)) {
            add_box(self, take_rectangle(&from, side, i, taken).box, colors);
        }
    }
}

void cb_sketches_write(cb_proxy_relief *relief, int32_t tile_x, int32_t tile_z, cb_writer *sketches)
{
    sketcher self = {.relief = relief,
                     .tile_x = tile_x,
                     .tile_z = tile_z,
                     .tile_size_m = relief->side * relief->cell_m,
                     .base_m = base_of(relief),
                     .out = sketches};
    add_layers(&self, -INFINITY, INFINITY, 1);
    end_sketch(&self, CB_MARK_CLOSE_SKETCH, CLOSE_M);
    if (isfinite(self.base_m)) {
        add_sheet(&self);
        end_sketch(&self, CB_MARK_FAR_SKETCH, INFINITY);
    }
    cb_relief_halve(relief);
    for (int octave = 0; octave < OCTAVES; octave++) {
        const double height_m = ldexp(LOWEST_OCTAVE_M, octave);
        add_layers(&self, self.base_m + height_m,
                   octave + 1 < OCTAVES ? self.base_m + 2 * height_m : INFINITY,
                   CB_MAX(height_m / 8, 2));
        end_sketch(&self, CB_MARK_FAR_SKETCH, SHADOW_LENGTH * ceil(self.top_m - self.base_m));
    }
    cb_writer_free(&self.boxes);
}

cb_sketch cb_sketch_open(cb_bytes bytes)
{
    cb_sketch sketch = {.boxes = cb_reader_of(bytes)};
    sketch.mark = (cb_light_mark)cb_reader_u8(&sketch.boxes);
    sketch.tile_x = cb_reader_i32(&sketch.boxes);
    sketch.tile_z = cb_reader_i32(&sketch.boxes);
    sketch.reach_m = cb_reader_f32(&sketch.boxes);
    return sketch;
}

bool cb_sketch_next(cb_sketch *sketch, cb_sketch_box *box)
{
    double sides[6];
    for (size_t i = 0; i < CB_COUNT_OF(sides); i++) {
        sides[i] = cb_reader_f32(&sketch->boxes);
    }
    box->box = (cb_box){{sides[0], sides[1], sides[2]}, {sides[3], sides[4], sides[5]}};
    for (int i = 0; i < CB_TINT_CHANNELS; i++) {
        box->colors[i] = cb_reader_f32(&sketch->boxes);
    }
    return !sketch->boxes.failed;
}

#include "inspect/draw/air_slice.h"

#include "base/status.h"
#include "inspect/draw/annotate.h"

#include <stdio.h>

// Cubes narrower than this many pixels get no outline, which would hide their colour.
enum { LEAST_OUTLINED = 6 };

static const cb_color line_color = {40, 60, 80}, small_leaf_color = {150, 196, 170};
static const cb_color expanded_edge_color = {200, 120, 0};

typedef struct slicer {
    const cb_air_source *source;
    const cb_slice_def *slice;
    cb_view view;
    cb_picture map;
    bool shows_water, shows_outside, shows_inside;
} slicer;

// The pixels whose centres lie in a box, the ends left out.
typedef struct pixel_range {
    int x0, y0, x1, y1;
} pixel_range;

static int first_pixel_from(double position, int count)
{
    return (int)CB_CLAMP(ceil(position - 0.5), 0, count);
}

static pixel_range pixels_of(const cb_view *view, cb_box box)
{
    const cb_spot low = cb_view_spot(view, box.min), high = cb_view_spot(view, box.max);
    return (pixel_range){
        first_pixel_from(low.x, view->width), first_pixel_from(low.y, view->height),
        first_pixel_from(high.x, view->width), first_pixel_from(high.y, view->height)};
}

static cb_vec3 point_at(const slicer *s, int x, int y)
{
    return (cb_vec3){s->view.left_m + (x + 0.5) * s->view.pixel_m, s->slice->height_m,
                     s->view.top_m + (y + 0.5) * s->view.pixel_m};
}

// Whether the pixel is the first of a cube of this many voxels, along either axis.
static bool is_on_outline(const slicer *s, cb_vec3 at, uint32_t side)
{
    const double side_m = side * s->source->voxel_m, pixel_m = s->view.pixel_m;
    return side_m >= LEAST_OUTLINED * pixel_m && (at.x - floor(at.x / side_m) * side_m < pixel_m ||
                                                  at.z - floor(at.z / side_m) * side_m < pixel_m);
}

// Smaller leaves are darker, so that their size shows even where they are too small to outline.
static cb_color free_color(uint32_t side, bool wet)
{
    const float smallness = (float)(1 - log2(side) / log2(CB_CELL_VOXELS));
    return wet ? cb_color_scale(CB_COLOR_WATER, 1.12F - 0.3F * smallness)
               : cb_color_mix(CB_COLOR_FREE, small_leaf_color, smallness);
}

static void paint_pixel(slicer *s, int x, int y, cb_color color, uint32_t side)
{
    const cb_vec3 at = point_at(s, x, y);
    const float ink = is_on_outline(s, at, CB_CELL_VOXELS) ? 0.6F
                      : is_on_outline(s, at, side)         ? (side > 1 ? 0.33F : 0.12F)
                                                           : 0;
    const bool brick_edge = side == 1 && is_on_outline(s, at, CB_BRICK_SIDE);
    color = cb_color_mix(color, line_color, brick_edge ? fmaxf(ink, 0.33F) : ink);
    const bool outside = cb_box_distance(s->source->settings.bounds, at) > 0;
    s->shows_outside |= outside;
    s->shows_inside |= !outside;
    cb_picture_blend(&s->map, x, y, outside ? cb_color_mix(color, CB_COLOR_NOTHING, 0.95F) : color,
                     1);
}

static uint32_t voxel_of(const slicer *s, double from_corner_m)
{
    return (uint32_t)CB_CLAMP(from_corner_m / s->source->voxel_m, 0, CB_CELL_VOXELS - 1);
}

static void paint_voxel(slicer *s, const cb_air_source_cell *cell, int column, int row)
{
    const cb_vec3 within = cb_sub(point_at(s, column, row), cell->box.min);
    const uint32_t x = voxel_of(s, within.x), y = voxel_of(s, within.y), z = voxel_of(s, within.z);
    const cb_sieve blocked = {.plane = (uint8_t)(CB_OCTREE_BLOCKED + s->slice->agent->radius)};
    const cb_octree_cube leaf = cb_octree_find(cell->tree, blocked, x, y, z);
    const uint32_t side = leaf.closed == 0 || leaf.closed == UINT64_MAX ? leaf.side : 1;
    cb_color color = CB_COLOR_BLOCKED;
    if (cb_octree_is_closed(cell->tree, (cb_sieve){.plane = CB_OCTREE_SOLID}, x, y, z)) {
        color = CB_COLOR_SOLID;
    } else if (!(leaf.closed & cb_brick_bit(x, y, z))) {
        const bool wet =
            cb_octree_is_closed(cell->tree, (cb_sieve){.plane = CB_OCTREE_WET}, x, y, z);
        s->shows_water |= wet;
        color = free_color(side, wet);
    }
    paint_pixel(s, column, row, color, side);
}

static cb_status paint_cell(void *user, const cb_air_source_cell *cell, cb_error *error)
{
    (void)error;
    slicer *s = user;
    const pixel_range range = pixels_of(&s->view, cell->box);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            paint_voxel(s, cell, x, y);
        }
    }
    return CB_OK;
}

static cb_status paint_slice(slicer *s, cb_error *error)
{
    const cb_color open_air = free_color(CB_CELL_VOXELS, false);
    for (int y = 0; y < s->view.height; y++) {
        for (int x = 0; x < s->view.width; x++) {
            paint_pixel(s, x, y, open_air, CB_CELL_VOXELS);
        }
    }
    const cb_box seen = {point_at(s, 0, 0), point_at(s, s->view.width - 1, s->view.height - 1)};
    return cb_air_source_visit(s->source, &seen, paint_cell, s, error);
}

// Nodes that the plane cuts are filled, and those above and below it are outlined.
static void draw_expanded(const slicer *s)
{
    const cb_air_trace *trace = s->slice->trace;
    for (size_t i = 0; i < trace->expanded.count; i++) {
        const cb_box box = trace->expanded.items[i];
        const bool cut = box.min.y <= s->slice->height_m && s->slice->height_m < box.max.y;
        const pixel_range r = pixels_of(&s->view, box);
        for (int y = r.y0; y < r.y1; y++) {
            for (int x = r.x0; x < r.x1; x++) {
                if (x == r.x0 || x == r.x1 - 1 || y == r.y0 || y == r.y1 - 1) {
                    cb_picture_blend(&s->map, x, y, expanded_edge_color, 0.7F);
                } else if (cut) {
                    cb_picture_blend(&s->map, x, y, CB_COLOR_EXPANDED, 0.4F);
                }
            }
        }
    }
}

static void draw_polyline(const slicer *s, const cb_polyline *line, double pen, double dot,
                          cb_color color)
{
    for (size_t i = 0; i < line->count; i++) {
        const cb_spot at = cb_view_spot(&s->view, line->items[i]);
        cb_picture_line(&s->map, cb_view_spot(&s->view, line->items[i - (i > 0)]), at, pen, color);
        cb_picture_line(&s->map, at, at, dot, color);
    }
}

static void annotate(const slicer *s, const cb_render_def *def, const cb_picture *picture)
{
    const cb_air_trace *trace = s->slice->trace;
    char title[64], blocked[80];
    snprintf(title, sizeof title, "Octree at y = %.6g", s->slice->height_m);
    snprintf(blocked, sizeof blocked, "Blocked for %.40s", s->slice->agent->name);
    const cb_legend_key keys[] = {
        {NULL, title},
        {&CB_COLOR_PATH, def->route ? def->route->caption : NULL},
        {&CB_COLOR_SOLID, "Solid"},
        {&CB_COLOR_BLOCKED, blocked},
        {&CB_COLOR_WATER, s->shows_water ? "Water" : NULL},
        {&CB_COLOR_FREE, "Large free leaf"},
        {&small_leaf_color, "Small free leaf"},
        {&CB_COLOR_RAW_PATH, trace->raw.count > 0 ? "Raw path" : NULL},
        {&CB_COLOR_PULLED_PATH, trace->corners.count > 0 ? "Pulled path" : NULL},
        {&CB_COLOR_EXPANDED, trace->expanded.count > 0 ? "Expanded (hollow: off the slice)" : NULL},
        {&CB_COLOR_NOTHING, s->shows_outside ? "Out of bounds" : NULL}};
    cb_annotate_with_keys(s->source->store, def, &s->view, keys, CB_COUNT_OF(keys), picture);
}

cb_status cb_render_slice(const cb_air_source *source, const cb_render_def *def,
                          const cb_slice_def *slice, const char *path, cb_render_report *report,
                          cb_error *error)
{
    slicer s = {source, slice, .view = cb_view_of(source->settings.bounds, def)};
    cb_picture picture = {s.view.width, s.view.height + cb_annotation_height(def), NULL};
    picture.rgb = calloc((size_t)picture.width * (size_t)picture.height, 3);
    if (!picture.rgb) {
        return CB_FAIL_MEMORY(error);
    }
    s.map = (cb_picture){s.view.width, s.view.height, picture.rgb};
    cb_status status = paint_slice(&s, error);
    if (status == CB_OK) {
        const int unit = cb_pen_unit(def);
        draw_expanded(&s);
        draw_polyline(&s, &slice->trace->raw, 0.6 * unit, 1.6 * unit, CB_COLOR_RAW_PATH);
        draw_polyline(&s, &slice->trace->corners, 0.6 * unit, 3.2 * unit, CB_COLOR_PULLED_PATH);
        annotate(&s, def, &picture);
        status = cb_picture_write(&picture, path, error);
    }
    *report = (cb_render_report){s.view, picture.height, !s.shows_inside};
    free(picture.rgb);
    return status;
}

#include "navgen/detail.h"

#include <string.h>

// As in Recast's demo: a sample every six cells, and detail wherever one is a cell's height off.
enum { SAMPLE_CELLS = 6, LEAST_SAMPLE_CELLS = 4, SAMPLE_ERROR = 1 };

// A simplified outline strays less than this many cells from the region's own.
enum { MARGIN = 2 };

enum { UNSET = UINT16_MAX, MAX_DETAIL_VERTICES = 128 };

// The region's own grid, whose heights count `scale` cell heights each so as to fit 16 bits.
typedef struct frame {
    cb_detailer *detailer;
    cb_polygons *out;
    cb_nav_vertex min, max;
    int32_t width, depth, scale;
    bool has_fold;
} frame;

static void include(frame *f, cb_nav_vertex at)
{
    f->min =
        (cb_nav_vertex){CB_MIN(f->min.x, at.x), CB_MIN(f->min.y, at.y), CB_MIN(f->min.z, at.z)};
    f->max =
        (cb_nav_vertex){CB_MAX(f->max.x, at.x), CB_MAX(f->max.y, at.y), CB_MAX(f->max.z, at.z)};
}

// Steps through a region's runs. Start with *strip at the region, and no run.
static const cb_run *next_run(const cb_regions *regions, uint32_t region, uint32_t *strip,
                              const cb_run *run)
{
    const cb_strips *s = regions->strips;
    if (run && run->next != CB_NO_RUN) {
        return &s->runs.items[run->next];
    }
    if (run && (*strip = regions->next[*strip]) == region) {
        return NULL;
    }
    return &s->runs.items[s->strips.items[*strip].first_run];
}

static void measure(frame *f, const cb_cut_region *cut)
{
    const cb_regions *regions = f->detailer->regions;
    f->min = f->max = cut->corners[0].at;
    for (uint32_t i = 1; i < cut->corner_count; i++) {
        include(f, cut->corners[i].at);
    }
    uint32_t strip = cut->region;
    for (const cb_run *run = NULL; (run = next_run(regions, cut->region, &strip, run));) {
        include(f, (cb_nav_vertex){run->x, run->min_y, run->z});
        include(f, (cb_nav_vertex){run->x + run->length, run->max_y, run->z + 1});
    }
    f->width = f->max.x - f->min.x;
    f->depth = f->max.z - f->min.z;
    f->scale = 1 + (f->max.y - f->min.y) / (UNSET - 1);
}

static uint16_t local_height(const frame *f, int32_t y)
{
    return (uint16_t)(f->scale == 1 ? y - f->min.y : (y - f->min.y) / f->scale);
}

static void paint_floors(const frame *f, uint32_t region, uint16_t *heights)
{
    const cb_regions *regions = f->detailer->regions;
    const cb_floors *floors = regions->strips->floors;
    uint32_t strip = region;
    for (const cb_run *run = NULL; (run = next_run(regions, region, &strip, run));) {
        uint16_t *row = heights + (run->z - f->min.z) * f->width + (run->x - f->min.x);
        uint32_t floor = run->first_floor;
        for (int32_t i = 0; i < run->length; i++) {
            row[i] = local_height(f, cb_floor_height(floors, floor));
            floor = floors->links[floor].to[CB_EAST];
        }
    }
}

// Gives each unset cell the height of the cell `step` before it, as that was before this call.
static void smear(uint16_t *heights, int32_t count, int32_t step)
{
    for (int32_t i = count - 1; i >= step; i--) {
        heights[i] = heights[i] == UNSET ? heights[i - step] : heights[i];
    }
    for (int32_t i = 0; i + step < count; i++) {
        heights[i] = heights[i] == UNSET ? heights[i + step] : heights[i];
    }
}

static bool paint(const frame *f, uint32_t region)
{
    const size_t count = (size_t)f->width * (size_t)f->depth;
    if (!CB_RESERVE(f->detailer->heights, count)) {
        return false;
    }
    uint16_t *heights = memset(f->detailer->heights.items, 0xFF, count * sizeof *heights);
    paint_floors(f, region, heights);
    for (int pass = 0; pass < MARGIN; pass++) {
        smear(heights, f->width * f->depth, f->width);
        for (int32_t z = 0; z < f->depth; z++) {
            smear(heights + z * f->width, f->width, 1);
        }
    }
    return true;
}

// Where the polygon lies in the row of cells at `z`, as first and last cell.
static void row_range(const cb_recast_point *points, const cb_recast_polygon *shape, int count,
                      int32_t z, int32_t range[2])
{
    double left = INFINITY, right = -INFINITY;
    for (int k = 0, last = count - 1; k < count; last = k++) {
        const cb_recast_point a = points[shape->corners[last]], b = points[shape->corners[k]];
        if ((a.z <= z) != (b.z <= z)) {
            const double x = a.x + (b.x - a.x) * (z + 0.5 - a.z) / (b.z - a.z);
            left = CB_MIN(left, x);
            right = CB_MAX(right, x);
        }
    }
    range[0] = (int32_t)left;
    range[1] = (int32_t)right;
}

static bool is_level(const frame *f, const cb_recast_polygon *shape, int count)
{
    const cb_recast_point *points = f->detailer->points.items;
    int32_t low = UNSET, high = 0, first_row = f->depth, end_row = 0;
    for (int k = 0; k < count; k++) {
        const cb_recast_point corner = points[shape->corners[k]];
        low = CB_MIN(low, corner.y);
        high = CB_MAX(high, corner.y);
        first_row = CB_MIN(first_row, corner.z);
        end_row = CB_MAX(end_row, corner.z);
    }
    for (int32_t z = first_row; z < end_row && high - low <= SAMPLE_ERROR; z++) {
        int32_t range[2];
        row_range(points, shape, count, z, range);
        const uint16_t *row = f->detailer->heights.items + z * f->width;
        for (int32_t x = range[0], last = CB_MIN(range[1], f->width - 1); x <= last; x++) {
            low = CB_MIN(low, row[x]);
            high = CB_MAX(high, row[x]);
        }
    }
    return high - low <= SAMPLE_ERROR;
}

// Recast's own flags come from distances in floats, and miss edges.
static void mark_outer_edges(cb_nav_detail_triangle *triangles, uint32_t count)
{
    uint64_t seen[MAX_DETAIL_VERTICES][MAX_DETAIL_VERTICES / 64] = {{0}};
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint8_t from = triangles[i / 3].corners[i % 3];
        const uint8_t to = triangles[i / 3].corners[(i + 1) % 3];
        seen[CB_MIN(from, to)][CB_MAX(from, to) / 64] ^= UINT64_C(1) << CB_MAX(from, to) % 64;
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint8_t from = triangles[i / 3].corners[i % 3];
        const uint8_t to = triangles[i / 3].corners[(i + 1) % 3];
        if (seen[CB_MIN(from, to)][CB_MAX(from, to) / 64] >> CB_MAX(from, to) % 64 & 1) {
            triangles[i / 3].outer_edges |= (uint8_t)(1 << i % 3);
        }
    }
}

static int32_t nearest(float value, int32_t most)
{
    return (int32_t)(CB_CLAMP(value, 0, (float)most) +
                     0.5F); // NOLINT(bugprone-incorrect-roundings)
}

static cb_nav_vertex detail_vertex(const frame *f, const float *at)
{
    const int32_t steps = CB_NAV_DETAIL_STEPS;
    return (cb_nav_vertex){f->min.x * steps + nearest(at[0] * (float)steps, f->width * steps),
                           f->min.y + nearest(at[1], local_height(f, f->max.y)) * f->scale,
                           f->min.z * steps + nearest(at[2] * (float)steps, f->depth * steps)};
}

static double plan_area(const float *vertices, size_t a, size_t b, size_t c)
{
    const float *p = vertices + 3 * a, *q = vertices + 3 * b, *r = vertices + 3 * c;
    return fabs((double)(q[0] - p[0]) * (r[2] - p[2]) - (double)(q[2] - p[2]) * (r[0] - p[0])) / 2;
}

// Recast's triangulation can overlap itself or leave a hole, and does not always say so.
static bool tiles_polygon(const cb_recast_detail *detail, size_t corner_count)
{
    double excess = 0; // In square cells.
    for (size_t i = 0; i < detail->triangle_count; i++) {
        const uint8_t *t = detail->triangles + 4 * i;
        excess += plan_area(detail->vertices, t[0], t[1], t[2]);
    }
    for (size_t k = 2; k < corner_count; k++) {
        excess -= plan_area(detail->vertices, 0, k - 1, k);
    }
    return fabs(excess) < 0.25;
}

static bool take_detail(void *user, uint32_t index, const cb_recast_detail *detail)
{
    frame *f = user;
    cb_polygons *out = f->out;
    cb_nav_polygon *polygon = f->detailer->rough_polygons.items[index];
    polygon->detail_vertex_count = polygon->detail_triangle_count = 0;
    if (detail->vertex_count == 3 || detail->triangle_count == 0 ||
        detail->vertex_count > MAX_DETAIL_VERTICES) {
        return true;
    }
    if (!tiles_polygon(detail, polygon->corner_count)) {
        f->has_fold = true;
        return true;
    }
    polygon->first_detail_vertex = (uint32_t)out->detail_vertices.count;
    polygon->first_detail_triangle = (uint32_t)out->detail_triangles.count;
    polygon->detail_vertex_count = (uint8_t)(detail->vertex_count - polygon->corner_count);
    polygon->detail_triangle_count = (uint8_t)detail->triangle_count;
    bool ok = true;
    for (size_t i = polygon->corner_count; i < detail->vertex_count && ok; i++) {
        ok = CB_PUSH(out->detail_vertices, detail_vertex(f, detail->vertices + 3 * i));
    }
    for (size_t i = 0; i < detail->triangle_count && ok; i++) {
        const uint8_t *t = detail->triangles + 4 * i;
        ok = CB_PUSH(out->detail_triangles, (cb_nav_detail_triangle){{t[0], t[1], t[2]}, 0});
    }
    if (ok) {
        mark_outer_edges(out->detail_triangles.items + polygon->first_detail_triangle,
                         detail->triangle_count);
    }
    return ok;
}

static bool list_rough_polygons(const frame *f, const cb_cut_region *cut)
{
    cb_detailer *d = f->detailer;
    d->points.count = d->rough_shapes.count = d->rough_polygons.count = 0;
    bool ok = true;
    for (uint32_t i = 0; i < cut->corner_count && ok; i++) {
        const cb_nav_vertex at = cut->corners[i].at;
        ok =
            CB_PUSH(d->points, (cb_recast_point){(uint16_t)(at.x - f->min.x), local_height(f, at.y),
                                                 (uint16_t)(at.z - f->min.z)});
    }
    cb_nav_polygon *polygons = f->out->polygons.items + f->out->polygons.count - cut->shape_count;
    for (uint32_t i = 0; i < cut->shape_count && ok; i++) {
        if (!is_level(f, &cut->shapes[i], polygons[i].corner_count)) {
            ok = CB_PUSH(d->rough_shapes, cut->shapes[i]) &&
                 CB_PUSH(d->rough_polygons, &polygons[i]);
        }
    }
    return ok;
}

// A fold comes of where the samples happen to fall, so other spacings get a try. A polygon that
// folds at the last is left with its corners' heights.
static bool sample(frame *f, cb_recast_terrain terrain)
{
    const size_t vertex_count = f->out->detail_vertices.count;
    const size_t triangle_count = f->out->detail_triangles.count;
    int spacing = SAMPLE_CELLS;
    do {
        f->out->detail_vertices.count = vertex_count;
        f->out->detail_triangles.count = triangle_count;
        f->has_fold = false;
        terrain.sample_spacing = (float)spacing;
        if (!cb_recast_details(&terrain, take_detail, f)) {
            return false;
        }
    } while (f->has_fold && --spacing >= LEAST_SAMPLE_CELLS);
    return true;
}

bool cb_detail_add(cb_detailer *detailer, const cb_cut_region *cut, cb_polygons *out)
{
    frame f = {.detailer = detailer, .out = out};
    measure(&f, cut);
    if (f.max.y - f.min.y <= SAMPLE_ERROR) {
        return true;
    }
    if (!paint(&f, cut->region) || !list_rough_polygons(&f, cut)) {
        return false;
    }
    const float step = (float)(detailer->height_step * f.scale);
    const cb_recast_terrain terrain = {.outline = detailer->points.items,
                                       .outline_count = cut->corner_count,
                                       .polygons = detailer->rough_shapes.items,
                                       .polygon_count = (uint32_t)detailer->rough_shapes.count,
                                       .heights = detailer->heights.items,
                                       .width = f.width,
                                       .depth = f.depth,
                                       .height_step = step,
                                       .sample_error = SAMPLE_ERROR * step};
    return terrain.polygon_count == 0 || sample(&f, terrain);
}

void cb_detailer_free(cb_detailer *detailer)
{
    free(detailer->heights.items);
    free(detailer->points.items);
    free(detailer->rough_shapes.items);
    free(detailer->rough_polygons.items);
}

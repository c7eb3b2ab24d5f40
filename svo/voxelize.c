// A scan from row to row, over the faces that reach each.
#include "svo/voxelize.h"

#include "svo/row.h"
#include "svo/slice.h"

// Corners snap to this fraction of a cell, so geometry drawn on a cell's border lies exactly on it.
#define SNAP 256.0
#define EDGE_SLACK 0x1p-20
#define END_OF_LIST UINT32_MAX

typedef struct cb_queued_face {
    cb_vec3 top, middle, bottom; // By rising Z.
    int32_t first_row, last_row;
    uint16_t tag;
    uint8_t rank;
    int8_t turn; // 1 if top, middle, bottom is the face's own winding, else -1.
    bool blocks, is_water_surface;
} queued_face;

typedef struct scan {
    cb_row row;
    cb_slice_kernel *kernel;
    int32_t *lows, *highs;
} scan;

static double snap(double value)
{
    const double magic = 0x1.8p52; // Adding it leaves no bits for a fraction.
    return (value * SNAP + magic - magic) / SNAP;
}

// A wall exactly between two cells belongs to the one behind it, so a box fills only its own.
static void nudge(double *a, double *b, double *c, double facing)
{
    if (*a == *b && *b == *c) {
        *a = *b = *c = *a + (facing > 0 ? -0.5 : 0.5) / SNAP;
    }
}

static bool has_area(const cb_vec3 corners[3], cb_vec3 normal)
{
    const cb_vec3 a = cb_sub(corners[1], corners[0]), b = cb_sub(corners[2], corners[0]);
    return cb_dot(normal, normal) > 1e-18 * cb_dot(a, a) * cb_dot(b, b);
}

// Keeps corners of equal Z in the order that they came in.
static void sort_corners(const cb_vec3 p[3], queued_face *face)
{
    const int a = p[0].z > p[1].z, b = p[1].z > p[2].z, c = p[0].z > p[2].z;
    cb_vec3 *places[3] = {&face->top, &face->middle, &face->bottom};
    *places[a + c] = p[0];
    *places[1 - a + b] = p[1];
    *places[2 - b - c] = p[2];
    face->turn = (a ^ b ^ c) ? -1 : 1;
}

static bool is_plumb(cb_vec3 a, cb_vec3 b)
{
    return (a.x == b.x) & (a.z == b.z);
}

// Whether a vertical line through the middle of some cell can cross the face.
static bool may_be_crossed(const cb_vec3 p[3], cb_box box)
{
    return !(is_plumb(p[0], p[1]) | is_plumb(p[1], p[2]) | is_plumb(p[2], p[0])) &&
           cb_ceil(CB_MAX(box.min.x, 0) - 0.5) <= box.max.x - 0.5;
}

bool cb_voxelizer_add(cb_voxelizer *voxelizer, const cb_voxel_face *face)
{
    const cb_vec3 *corners = face->corners;
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    cb_vec3 p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = (cb_vec3){snap(corners[i].x), snap(corners[i].y), snap(corners[i].z)};
    }
    nudge(&p[0].x, &p[1].x, &p[2].x, normal.x);
    nudge(&p[0].z, &p[1].z, &p[2].z, normal.z);
    const cb_box box = cb_triangle_box(p);
    if (!cb_is_finite(normal) || box.max.z <= 0 || box.min.z >= voxelizer->depth ||
        box.max.x <= 0 || box.min.x >= voxelizer->width) {
        return true;
    }
    const size_t count = voxelizer->faces.count;
    if (count == END_OF_LIST || !CB_RESERVE(voxelizer->faces, count + 1)) {
        return false;
    }
    queued_face *queued = &voxelizer->faces.items[voxelizer->faces.count++];
    sort_corners(p, queued);
    queued->first_row = cb_floor(CB_MAX(box.min.z, 0));
    queued->last_row = cb_ceil(CB_MIN(box.max.z, voxelizer->depth)) - 1;
    queued->tag = face->tag;
    queued->rank = may_be_crossed(p, box) ? face->rank : 0;
    // A sliver of no area blocks nothing, but once snapped it may still close a crack in a volume.
    queued->blocks = face->blocks && has_area(corners, normal);
    queued->is_water_surface = face->is_water_surface;
    return true;
}

// Always from the lower Z, so that the two faces of an edge find the same bits.
static cb_vec3 edge_at(const cb_vec3 *from, const cb_vec3 *to, double z)
{
    const double t = (z - from->z) / (to->z - from->z);
    return (cb_vec3){from->x + (to->x - from->x) * t, from->y + (to->y - from->y) * t, z};
}

static cb_vec3 short_side_at(const queued_face *face, double z)
{
    return z < face->middle.z ? edge_at(&face->top, &face->middle, z)
                              : edge_at(&face->middle, &face->bottom, z);
}

// The part of the face between z and z + 1, as up to five corners in order.
static int clip_to_row(const queued_face *face, double z, cb_vec3 corners[5])
{
    int count = 0;
    if (face->top.z >= z) {
        corners[count++] = face->top;
    } else {
        corners[count++] = edge_at(&face->top, &face->bottom, z);
        corners[count++] = short_side_at(face, z);
    }
    if (face->middle.z >= z && face->middle.z <= z + 1) {
        corners[count++] = face->middle;
    }
    if (face->bottom.z <= z + 1) {
        corners[count++] = face->bottom;
    } else {
        corners[count++] = short_side_at(face, z + 1);
        corners[count++] = edge_at(&face->top, &face->bottom, z + 1);
    }
    return count;
}

static void list_edges(const cb_vec3 *corners, int count, cb_slice *slice)
{
    slice->edge_count = 0;
    for (int i = 0, last = count - 1; i < count; last = i++) {
        const cb_vec3 *left = &corners[corners[i].x < corners[last].x ? i : last];
        const cb_vec3 *right = &corners[corners[i].x < corners[last].x ? last : i];
        if (left->x < right->x) {
            slice->edges[slice->edge_count++] = (cb_slice_edge){
                left->x, right->x, left->y, (right->y - left->y) / (right->x - left->x)};
        }
    }
}

static void draw_spans(scan *s, const queued_face *face, int32_t z)
{
    cb_vec3 corners[5];
    const int corner_count = clip_to_row(face, z, corners);
    cb_box bounds = {corners[0], corners[0]};
    for (int i = 1; i < corner_count; i++) {
        bounds = cb_box_include(bounds, corners[i]);
    }
    const double width = (double)s->row.width;
    const int32_t left = cb_floor(CB_CLAMP(bounds.min.x + EDGE_SLACK, -2, width));
    const int32_t right = cb_ceil(CB_CLAMP(bounds.max.x - EDGE_SLACK, -2, width + 1));
    const int32_t first = CB_MAX(left, 0);
    const int32_t end = CB_MIN(CB_MAX(right, left + 1), (int32_t)s->row.width);
    if (first >= end) {
        return;
    }
    const int32_t low = cb_floor(bounds.min.y + CB_HEIGHT_SLACK);
    const int32_t high = cb_ceil(bounds.max.y - CB_HEIGHT_SLACK);
    if (right - left <= 1 || bounds.min.y == bounds.max.y) {
        cb_row_add_spans(&s->row, first, end,
                         (cb_row_span){low, high, cb_row_mark(high, face->tag)});
        return;
    }
    cb_slice slice;
    slice.min_y = bounds.min.y;
    slice.max_y = bounds.max.y;
    list_edges(corners, corner_count, &slice);
    s->kernel(&slice, first, end - first, s->lows, s->highs);
    for (int32_t i = 0, next; i < end - first; i = next) {
        const cb_row_span span = {s->lows[i], s->highs[i], cb_row_mark(s->highs[i], face->tag)};
        for (next = i + 1;
             next < end - first && s->lows[next] == span.low && s->highs[next] == span.high;
             next++) {
        }
        cb_row_add_spans(&s->row, first + i, first + next, span);
    }
}

// A cell's middle that lies exactly on an edge goes to one of its two faces, and never to both.
static void draw_crossings(cb_row *row, const queued_face *face, double z, uint16_t rank, int turn)
{
    if (z < face->top.z || z >= face->bottom.z) {
        return;
    }
    const cb_vec3 a = edge_at(&face->top, &face->bottom, z), b = short_side_at(face, z);
    const cb_vec3 left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    const int32_t first = cb_ceil(CB_CLAMP(left.x - 0.5, 0, (double)row->width));
    const int32_t end = cb_ceil(CB_CLAMP(right.x - 0.5, 0, (double)row->width));
    if (first >= end) {
        return;
    }
    // Water rounds up, as floors do, so that water drawn on a floor covers it.
    const double bias = rank == CB_RANK_WATER ? CB_HEIGHT_SLACK : 0.5;
    const double slope = (right.y - left.y) / (right.x - left.x);
    cb_face_crossing crossing = {.turn = (int16_t)(b.x < a.x ? turn : -turn), .rank = rank};
    crossing.y = cb_ceil(left.y + slope * (first + 0.5 - left.x) - bias);
    int32_t from = first;
    for (int32_t x = first + 1; x < end && slope != 0; x++) {
        const int32_t y = cb_ceil(left.y + slope * (x + 0.5 - left.x) - bias);
        if (y != crossing.y) {
            cb_row_add_crossings(row, from, x, crossing);
            from = x;
            crossing.y = y;
        }
    }
    cb_row_add_crossings(row, from, end, crossing);
}

static void draw(scan *s, const queued_face *face, int32_t z)
{
    if (face->blocks) {
        draw_spans(s, face, z);
    }
    if (face->rank) {
        draw_crossings(&s->row, face, z + 0.5, face->rank, face->turn);
    }
    if (face->is_water_surface) {
        draw_crossings(&s->row, face, z + 0.5, CB_RANK_WATER, 0);
    }
}

// `heads` and `next` list the faces by their first row. `active` has room for them all.
static void scan_rows(const cb_voxelizer *voxelizer, scan *s, uint32_t *heads, uint32_t *next,
                      uint32_t *active, cb_columns *columns)
{
    const queued_face *faces = voxelizer->faces.items;
    for (int32_t z = 0; z < voxelizer->depth; z++) {
        heads[z] = END_OF_LIST;
    }
    for (uint32_t i = (uint32_t)voxelizer->faces.count; i-- > 0;) {
        next[i] = heads[faces[i].first_row];
        heads[faces[i].first_row] = i;
    }
    size_t count = 0;
    for (int32_t z = 0; z < voxelizer->depth && !s->row.failed; z++) {
        for (uint32_t i = heads[z]; i != END_OF_LIST; i = next[i]) {
            active[count++] = i;
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const queued_face *face = &faces[active[i]];
            draw(s, face, z);
            active[kept] = active[i];
            kept += face->last_row > z;
        }
        count = kept;
        cb_row_flush(&s->row, z, voxelizer->tag_reach, columns);
    }
}

bool cb_voxelizer_run(const cb_voxelizer *voxelizer, cb_columns *columns)
{
    const size_t width = (size_t)voxelizer->width, depth = (size_t)voxelizer->depth;
    const size_t face_count = voxelizer->faces.count, padded = width + CB_SLICE_PADDING;
    *columns = (cb_columns){
        voxelizer->width, voxelizer->depth,
        .starts = cb_allocate(NULL, width * depth + 1, sizeof(uint32_t)),
        .changes = cb_allocate(NULL, depth * cb_change_words(voxelizer->width), sizeof(uint64_t))};
    cb_slice_kernel *fast = voxelizer->portable ? NULL : cb_slice_avx2();
    scan s = {.kernel = fast ? fast : cb_slice_portable,
              .lows = cb_allocate(NULL, 2 * padded, sizeof(int32_t))};
    uint32_t *lists = cb_allocate(NULL, depth + 2 * face_count, sizeof *lists);
    bool ok = cb_row_create(&s.row, voxelizer->width) && columns->starts && columns->changes &&
              s.lows && lists && CB_RESERVE(columns->spans, width * depth * 3 / 2 + 1);
    if (ok) {
        s.highs = s.lows + padded;
        scan_rows(voxelizer, &s, lists, lists + depth, lists + depth + face_count, columns);
        ok = !s.row.failed;
    }
    cb_row_free(&s.row);
    free(s.lows);
    free(lists);
    return ok;
}

void cb_voxelizer_free(cb_voxelizer *voxelizer)
{
    free(voxelizer->faces.items);
    *voxelizer = (cb_voxelizer){0};
}

void cb_columns_free(cb_columns *columns)
{
    free(columns->starts);
    free(columns->changes);
    free(columns->spans.items);
    *columns = (cb_columns){0};
}

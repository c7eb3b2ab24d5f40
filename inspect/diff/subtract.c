#include "inspect/diff/subtract.h"

#include "runtime/ground/convex.h"

#include <string.h>

enum { BINS = 32, FACES = 5 };

// Anything smaller is rounding, where two triangles share an edge.
#define LEAST_M2 1e-6

static int compare_triangles(const void *left, const void *right)
{
    const cb_vec3 *a = ((const cb_floor_triangle *)left)->corners;
    const cb_vec3 *b = ((const cb_floor_triangle *)right)->corners;
    int order = 0;
    for (int i = 0; order == 0 && i < 3; i++) {
        order = 4 * CB_COMPARE(a[i].x, b[i].x) + 2 * CB_COMPARE(a[i].z, b[i].z) +
                CB_COMPARE(a[i].y, b[i].y);
    }
    return order;
}

void cb_floors_drop_common(cb_floors *a, cb_floors *b)
{
    cb_sort(a->items, a->count, sizeof *a->items, compare_triangles);
    cb_sort(b->items, b->count, sizeof *b->items, compare_triangles);
    size_t i = 0, k = 0, a_kept = 0, b_kept = 0;
    while (i < a->count || k < b->count) {
        const int order = i < a->count && k < b->count
                              ? compare_triangles(&a->items[i], &b->items[k])
                              : CB_COMPARE(i == a->count, k == b->count);
        if (order < 0) {
            a->items[a_kept++] = a->items[i];
        } else if (order > 0) {
            b->items[b_kept++] = b->items[k];
        }
        i += order <= 0;
        k += order >= 0;
    }
    a->count = a_kept;
    b->count = b_kept;
}

static cb_box bounds_of(const cb_vec3 *corners, uint32_t count)
{
    cb_box bounds = cb_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        bounds = cb_box_include(bounds, corners[i]);
    }
    return bounds;
}

static double area_of(const cb_facet *facet)
{
    double twice = 0;
    for (uint32_t i = 2; i < facet->count; i++) {
        twice += cb_triangle_normal(facet->corners[0], facet->corners[i - 1], facet->corners[i]).y;
    }
    return twice / 2;
}

static void set_facet(cb_facet *facet, const cb_vec3 *corners, uint32_t count)
{
    facet->count = count;
    memcpy(facet->corners, corners, count * sizeof *corners);
}

// Keeps the facet unless it has no area.
static bool add_remnant(cb_remnants *list, const cb_facet *facet)
{
    const cb_remnant piece = {(uint32_t)list->corners.count, facet->count, area_of(facet),
                              bounds_of(facet->corners, facet->count)};
    if (piece.area_m2 < LEAST_M2) {
        return true;
    }
    if (!CB_RESERVE(list->corners, list->corners.count + facet->count)) {
        return false;
    }
    memcpy(list->corners.items + list->corners.count, facet->corners,
           facet->count * sizeof(cb_vec3));
    list->corners.count += facet->count;
    return CB_PUSH(list->pieces, piece);
}

// The space within a step above and below a triangle.
typedef struct slab {
    cb_vec3 points[FACES], inward[FACES];
    cb_box bounds;
    size_t last_taker; // Keeps a slab that lies in many bins from being taken twice.
} slab;

static slab slab_of(const cb_floor_triangle *triangle, double step_m)
{
    const cb_vec3 *at = triangle->corners, step = {0, step_m, 0};
    const cb_vec3 up = cb_triangle_normal(at[0], at[1], at[2]);
    const cb_box bounds = bounds_of(at, 3);
    slab made = {.points = {at[0], at[1], at[2], cb_sub(at[0], step), cb_add(at[0], step)},
                 .inward = {[3] = up, [4] = cb_scale(up, -1)},
                 .bounds = {cb_sub(bounds.min, step), cb_add(bounds.max, step)}};
    for (int i = 0; i < 3; i++) {
        made.inward[i] = cb_cross((cb_vec3){0, 1, 0}, cb_sub(at[(i + 1) % 3], at[i]));
    }
    return made;
}

static bool may_overlap(cb_box a, cb_box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.z < b.max.z && b.min.z < a.max.z &&
           a.min.y <= b.max.y && b.min.y <= a.max.y;
}

typedef struct subtraction {
    cb_box square;
    slab *slabs;
    CB_ARRAY(uint32_t) bins[BINS][BINS];
    cb_remnants parts; // What is left of the triangle in hand.
    cb_facet inside, outside;
} subtraction;

static int bin_of(double at, double low, double high)
{
    return (int)CB_CLAMP((at - low) / (high - low) * BINS, 0, BINS - 1);
}

typedef struct bin_range {
    int low_x, high_x, low_z, high_z;
} bin_range;

static bin_range bins_of(cb_box square, cb_box box)
{
    return (bin_range){bin_of(box.min.x, square.min.x, square.max.x),
                       bin_of(box.max.x, square.min.x, square.max.x),
                       bin_of(box.min.z, square.min.z, square.max.z),
                       bin_of(box.max.z, square.min.z, square.max.z)};
}

static bool bin_slab(subtraction *self, uint32_t index)
{
    const bin_range range = bins_of(self->square, self->slabs[index].bounds);
    bool added = true;
    for (int z = range.low_z; z <= range.high_z; z++) {
        for (int x = range.low_x; added && x <= range.high_x; x++) {
            added = CB_PUSH(self->bins[z][x], index);
        }
    }
    return added;
}

static void load_part(subtraction *self, cb_remnant part)
{
    set_facet(&self->inside, self->parts.corners.items + part.first_corner, part.corner_count);
}

static bool is_cut_by(subtraction *self, cb_remnant part, const slab *cutter)
{
    if (!may_overlap(part.bounds, cutter->bounds)) {
        return false;
    }
    load_part(self, part);
    for (int face = 0; face < FACES; face++) {
        cb_facet_clip(&self->inside, cutter->points[face], cutter->inward[face]);
    }
    return area_of(&self->inside) >= LEAST_M2;
}

// A part that lies flat in a face belongs to the slab, and must not also be kept as beyond it.
static bool reaches_beyond(const cb_facet *facet, cb_vec3 point, cb_vec3 inward)
{
    for (uint32_t i = 0; i < facet->count; i++) {
        if (cb_dot(cb_sub(facet->corners[i], point), inward) < 0) {
            return true;
        }
    }
    return false;
}

// Replaces each part that the slab cuts by what lies beyond each of its faces.
static bool cut_parts(subtraction *self, const slab *cutter)
{
    bool added = true;
    for (size_t i = self->parts.pieces.count; added && i-- > 0;) {
        const cb_remnant part = self->parts.pieces.items[i];
        if (!is_cut_by(self, part, cutter)) {
            continue;
        }
        self->parts.pieces.items[i] = self->parts.pieces.items[--self->parts.pieces.count];
        load_part(self, part);
        for (int face = 0; added && face < FACES; face++) {
            const cb_vec3 point = cutter->points[face], inward = cutter->inward[face];
            if (reaches_beyond(&self->inside, point, inward)) {
                set_facet(&self->outside, self->inside.corners, self->inside.count);
                cb_facet_clip(&self->outside, point, cb_scale(inward, -1));
                cb_facet_clip(&self->inside, point, inward);
                added = add_remnant(&self->parts, &self->outside);
            }
        }
    }
    return added;
}

static bool begin_parts(subtraction *self, const cb_floor_triangle *triangle)
{
    set_facet(&self->inside, triangle->corners, 3);
    cb_facet_clip(&self->inside, self->square.min, (cb_vec3){1, 0, 0});
    cb_facet_clip(&self->inside, self->square.min, (cb_vec3){0, 0, 1});
    cb_facet_clip(&self->inside, self->square.max, (cb_vec3){-1, 0, 0});
    cb_facet_clip(&self->inside, self->square.max, (cb_vec3){0, 0, -1});
    self->parts.pieces.count = self->parts.corners.count = 0;
    return add_remnant(&self->parts, &self->inside);
}

// `taker` is above zero, and differs for each triangle.
static bool cut_triangle(subtraction *self, const cb_floor_triangle *triangle, size_t taker)
{
    const cb_box bounds = bounds_of(triangle->corners, 3);
    const bin_range range = bins_of(self->square, bounds);
    bool ok = begin_parts(self, triangle);
    for (int z = range.low_z; z <= range.high_z; z++) {
        for (int x = range.low_x; x <= range.high_x && self->parts.pieces.count > 0; x++) {
            for (size_t i = 0; ok && i < self->bins[z][x].count; i++) {
                slab *cutter = &self->slabs[self->bins[z][x].items[i]];
                if (cutter->last_taker != taker && may_overlap(bounds, cutter->bounds)) {
                    cutter->last_taker = taker;
                    ok = cut_parts(self, cutter);
                }
            }
        }
    }
    return ok;
}

static bool subtract(subtraction *self, const cb_floors *floors, const cb_floors *others,
                     double step_m, cb_remnants *left)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < others->count; i++) {
        self->slabs[i] = slab_of(&others->items[i], step_m);
        ok = bin_slab(self, i);
    }
    for (size_t i = 0; ok && i < floors->count; i++) {
        ok = cut_triangle(self, &floors->items[i], i + 1);
        for (size_t k = 0; ok && k < self->parts.pieces.count; k++) {
            load_part(self, self->parts.pieces.items[k]);
            ok = add_remnant(left, &self->inside);
        }
    }
    return ok;
}

bool cb_floors_subtract(const cb_floors *floors, const cb_floors *others, cb_box square,
                        double step_m, cb_remnants *left)
{
    subtraction self = {.square = square,
                        .slabs = cb_allocate_raw(NULL, others->count, sizeof *self.slabs)};
    const bool ok = self.slabs && subtract(&self, floors, others, step_m, left);
    for (int i = 0; i < BINS * BINS; i++) {
        free(self.bins[i / BINS][i % BINS].items);
    }
    free(self.slabs);
    cb_remnants_free(&self.parts);
    return ok;
}

void cb_remnants_free(cb_remnants *remnants)
{
    free(remnants->pieces.items);
    free(remnants->corners.items);
    *remnants = (cb_remnants){0};
}

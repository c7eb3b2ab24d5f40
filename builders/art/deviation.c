// Hausdorff distance by branch and bound. Points that are tried give a lower bound. A triangle is
// cleared once it is shown to lie within SLACK times that, and is halved until then.
#include "builders/art/deviation.h"

#include "base/memory.h"

#define SLACK 1.25

// Where two surfaces coincide but are cut into other triangles, halving would go on for ever. This
// share of the extent is the least distance that is ever claimed.
#define FLOOR 0.002

enum { LEAF_SIZE = 4 };

typedef struct facet {
    cb_vec3 corners[3];
} facet;

typedef struct gauge {
    facet *facets; // A node holds a range of them, and its children, 2n and 2n + 1, half each.
    cb_box *boxes; // By node, from 1.
    size_t count;
    const facet *near; // The last that a search found. The next point is often near it too.
    double found;      // The greatest distance of any point yet.
    double enough;     // The search ends once that is more than this.
} gauge;

static double squared_to_segment(cb_vec3 from_start, cb_vec3 along)
{
    const double reach = cb_dot(from_start, along), whole = cb_dot(along, along);
    const cb_vec3 off = cb_sub(from_start, cb_scale(along, reach <= 0       ? 0
                                                           : reach >= whole ? 1
                                                                            : reach / whole));
    return cb_dot(off, off);
}

static double squared_to_facet(const facet *to, cb_vec3 point)
{
    const cb_vec3 *c = to->corners;
    const cb_vec3 normal = cb_triangle_normal(c[0], c[1], c[2]);
    const double area = cb_dot(normal, normal);
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 along = cb_sub(c[(i + 1) % 3], c[i]), off = cb_sub(point, c[i]);
        if (area == 0 || cb_dot(cb_cross(along, off), normal) < 0) {
            const double squared = squared_to_segment(off, along);
            least = CB_MIN(least, squared);
        }
    }
    const double height = cb_dot(cb_sub(point, c[0]), normal);
    return least < INFINITY ? least : height * height / area;
}

static cb_vec3 centre_of(const facet *f)
{
    return cb_scale(cb_add(f->corners[0], cb_add(f->corners[1], f->corners[2])), 1.0 / 3);
}

// Hoare's selection: afterwards no facet of the first half lies beyond one of the second.
static void split(facet *facets, ptrdiff_t count, cb_vec3 axis)
{
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const double pivot = cb_dot(centre_of(&facets[count / 2]), axis);
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            if (cb_dot(centre_of(&facets[i]), axis) < pivot) {
                i++;
            } else if (cb_dot(centre_of(&facets[j]), axis) > pivot) {
                j--;
            } else {
                const facet swap = facets[i];
                facets[i++] = facets[j];
                facets[j--] = swap;
            }
        }
        low = j < count / 2 ? i : low;
        high = count / 2 < i ? j : high;
    }
}

static void build(gauge *self, size_t node, facet *facets, size_t count)
{
    cb_box box = cb_box_empty();
    if (count <= LEAF_SIZE) {
        for (size_t i = 0; i < 3 * count; i++) {
            box = cb_box_include(box, facets[i / 3].corners[i % 3]);
        }
        self->boxes[node] = box;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        box = cb_box_include(box, centre_of(&facets[i]));
    }
    const cb_vec3 size = cb_sub(box.max, box.min);
    const bool x = size.x >= size.y && size.x >= size.z, y = !x && size.y >= size.z;
    split(facets, (ptrdiff_t)count, (cb_vec3){x, y, !x && !y});
    build(self, 2 * node, facets, count / 2);
    build(self, 2 * node + 1, facets + count / 2, count - count / 2);
    self->boxes[node] = cb_box_union(self->boxes[2 * node], self->boxes[2 * node + 1]);
}

static void search(gauge *self, size_t node, const facet *facets, size_t count, cb_vec3 point,
                   double *least)
{
    if (count <= LEAF_SIZE) {
        for (size_t i = 0; i < count; i++) {
            const double squared = squared_to_facet(&facets[i], point);
            if (squared < *least) {
                *least = squared;
                self->near = &facets[i];
            }
        }
        return;
    }
    const double gaps[] = {cb_box_distance(self->boxes[2 * node], point),
                           cb_box_distance(self->boxes[2 * node + 1], point)};
    for (size_t i = 0; i < 2; i++) {
        const size_t side = i ^ (gaps[1] < gaps[0]);
        if (gaps[side] * gaps[side] < *least) {
            search(self, 2 * node + side, facets + side * (count / 2), (count + side) / 2, point,
                   least);
        }
    }
}

static double measure(gauge *self, cb_vec3 point)
{
    double least = squared_to_facet(self->near, point);
    search(self, 1, self->facets, self->count, point, &least);
    self->found = CB_MAX(self->found, sqrt(least));
    return sqrt(least);
}

// The distance to one facet is convex, so it is greatest at a corner.
static bool near_covers(const gauge *self, const facet *f)
{
    const double limit = SLACK * SLACK * self->found * self->found;
    return squared_to_facet(self->near, f->corners[0]) <= limit &&
           squared_to_facet(self->near, f->corners[1]) <= limit &&
           squared_to_facet(self->near, f->corners[2]) <= limit;
}

static void clear(gauge *self, const facet *f)
{
    if (self->found > self->enough || near_covers(self, f)) {
        return;
    }
    const cb_vec3 *c = f->corners;
    const double gap = measure(self, centre_of(f));
    const double sides[] = {cb_distance(c[0], c[1]), cb_distance(c[1], c[2]),
                            cb_distance(c[2], c[0])};
    const int i = sides[0] >= sides[1] && sides[0] >= sides[2] ? 0 : sides[1] >= sides[2] ? 1 : 2;

    // No point of a triangle is farther from its centre than two thirds of its longest side.
    if (gap + sides[i] * 2 / 3 <= SLACK * self->found || near_covers(self, f)) {
        return;
    }
    const cb_vec3 middle = cb_lerp(c[i], c[(i + 1) % 3], 0.5);
    clear(self, &(facet){{c[i], middle, c[(i + 2) % 3]}});
    clear(self, &(facet){{middle, c[(i + 1) % 3], c[(i + 2) % 3]}});
}

static bool gauge_create(gauge *self, const cb_point3f *points, const uint32_t *indices,
                         size_t count)
{
    self->count = count / 3;
    self->near = self->facets = cb_allocate(NULL, self->count, sizeof *self->facets);
    self->boxes = cb_allocate(NULL, self->count + 2, sizeof *self->boxes);
    if (!self->facets || !self->boxes) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        self->facets[i / 3].corners[i % 3] = cb_point3f_widen(points[indices[i]]);
    }
    build(self, 1, self->facets, self->count);
    return true;
}

static double farthest(const gauge *from, gauge *to, double at_least)
{
    // Corners first: they are often the farthest, and a high bound clears triangles sooner.
    to->found = at_least;
    for (size_t i = 0; i < 3 * from->count && to->found <= to->enough; i++) {
        const cb_vec3 corner = from->facets[i / 3].corners[i % 3];
        if (squared_to_facet(to->near, corner) > to->found * to->found) {
            measure(to, corner);
        }
    }
    for (size_t i = 0; i < from->count; i++) {
        clear(to, &from->facets[i]);
    }
    return to->found;
}

// Finds the distance over SLACK or, given a limit, only on which side of that the distance lies.
static bool compare(const cb_point3f *points, const uint32_t *a, size_t a_count, const uint32_t *b,
                    size_t b_count, double limit, double *found)
{
    gauge first = {0}, second = {0};
    const bool ok =
        gauge_create(&first, points, a, a_count) && gauge_create(&second, points, b, b_count);
    if (ok) {
        const cb_box box = cb_box_union(first.boxes[1], second.boxes[1]);
        const cb_vec3 size = cb_sub(box.max, box.min);
        const double least = FLOOR * CB_MAX(size.x, CB_MAX(size.y, size.z));
        first.enough = second.enough = limit > 0 ? limit / SLACK : INFINITY;
        *found = farthest(&second, &first, farthest(&first, &second, CB_MAX(least, limit) / SLACK));
    }
    free(first.facets);
    free(first.boxes);
    free(second.facets);
    free(second.boxes);
    return ok;
}

bool cb_deviation(const cb_point3f *points, const uint32_t *a, size_t a_count, const uint32_t *b,
                  size_t b_count, double *distance)
{
    double found = 0;
    const bool ok = compare(points, a, a_count, b, b_count, 0, &found);
    *distance = SLACK * found;
    return ok;
}

bool cb_deviation_is_within(const cb_point3f *points, const uint32_t *a, size_t a_count,
                            const uint32_t *b, size_t b_count, double limit, bool *is_within)
{
    double found = INFINITY;
    const bool ok = compare(points, a, a_count, b, b_count, limit, &found);
    *is_within = found <= limit / SLACK;
    return ok;
}

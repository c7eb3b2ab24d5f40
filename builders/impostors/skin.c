// Each square between a full cell and an empty one finds the nearest triangle of its cell. A vertex
// starts at the nearest point of its squares' triangles, which puts it on any outer edge or corner,
// and then slides to where their planes meet, which finds ridges and inner edges.
#include "builders/impostors/skin.h"

#include "builders/impostors/flatten.h"
#include "builders/impostors/footprint.h"

enum { MAX_PLANES = 6, SLIDES = 3 };
#define HAIR 0.01
#define SAME_FACING 0.9 // A cosine. Such planes are steps of one wall, and have no edge in common.
#define MAX_SLIDE_CELLS 1.5

typedef struct plane {
    cb_vec3 normal;
    double offset;
} plane;

typedef struct knot {
    cb_vec3 lattice, nearest;
    double distance2;
    plane planes[MAX_PLANES]; // The first is that of `nearest`.
    int plane_count;
} knot;

typedef struct wrapper {
    cb_building_voxels voxels;
    uint32_t *numbers; // By cell: one more than the knot at its lowest corner, or zero.
    CB_ARRAY(knot) knots;
    cb_skin *skin;
} wrapper;

static double distance2(cb_vec3 a, cb_vec3 b)
{
    return cb_dot(cb_sub(a, b), cb_sub(a, b));
}

static cb_vec3 nearest_on_triangle(const cb_vec3 corners[3], cb_vec3 to)
{
    const cb_vec3 normal = cb_corners_normal(corners);
    const double height = cb_dot(cb_sub(to, corners[0]), normal) / cb_dot(normal, normal);
    cb_vec3 best = cb_sub(to, cb_scale(normal, height));
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i]),
                      from = cb_sub(to, corners[i]);
        if (cb_dot(cb_cross(edge, from), normal) < 0) {
            const double along = cb_dot(from, edge) / cb_dot(edge, edge);
            const cb_vec3 on = cb_add(corners[i], cb_scale(edge, CB_CLAMP(along, 0, 1)));
            if (distance2(on, to) < least) {
                least = distance2(on, to);
                best = on;
            }
        }
    }
    return best;
}

// The cell's triangle that is nearest to the point, and the plane that touches it there. NULL for
// a cell that is full only because it is hidden.
static const cb_vec3 *nearest_in_cell(const cb_building_voxels *voxels, int cell, cb_vec3 to,
                                      plane *touching)
{
    const cb_vec3 *best = NULL;
    cb_vec3 best_on = to;
    double least = INFINITY;
    for (uint32_t i = voxels->firsts[cell]; i != 0; i = voxels->entries.items[i].next) {
        const cb_vec3 *corners = voxels->corners + 3 * (size_t)voxels->entries.items[i].triangle;
        const cb_vec3 on = nearest_on_triangle(corners, to);
        if (distance2(on, to) < least) {
            least = distance2(on, to);
            best = corners;
            best_on = on;
        }
    }
    touching->normal = cb_scale(cb_sub(to, best_on), least > 0 ? 1 / sqrt(least) : 0);
    touching->offset = cb_dot(touching->normal, best_on);
    return best;
}

static void offer(knot *k, const cb_vec3 corners[3], plane touching)
{
    int slot = 0;
    while (slot < k->plane_count && cb_dot(k->planes[slot].normal, touching.normal) < SAME_FACING) {
        slot++;
    }
    const cb_vec3 on = nearest_on_triangle(corners, k->lattice);
    if (slot == k->plane_count && slot < MAX_PLANES) {
        k->planes[k->plane_count++] = touching;
    }
    if (distance2(on, k->lattice) < k->distance2) {
        k->distance2 = distance2(on, k->lattice);
        k->nearest = on;
        slot = CB_MIN(slot, MAX_PLANES - 1);
        k->planes[slot] = k->planes[0];
        k->planes[0] = touching;
    }
}

static cb_vec3 lattice_point(const cb_building_voxels *voxels, int cell)
{
    const int row = cell / voxels->sizes[0], layer = row / voxels->sizes[1];
    return (cb_vec3){cell % voxels->sizes[0], row % voxels->sizes[1], layer};
}

static bool add_square(wrapper *self, int cell, int axis, bool is_upper)
{
    const cb_building_voxels *voxels = &self->voxels;
    const int across = voxels->strides[axis], base = cell + (is_upper ? across : 0);
    const int u = voxels->strides[(axis + (is_upper ? 1 : 2)) % 3];
    const int v = voxels->strides[(axis + (is_upper ? 2 : 1)) % 3];
    const int points[4] = {base, base + u, base + u + v, base + v};
    const cb_vec3 outside = cb_add(lattice_point(voxels, cell + (is_upper ? across : -across)),
                                   (cb_vec3){0.5, 0.5, 0.5});
    plane touching;
    const cb_vec3 *triangle = nearest_in_cell(voxels, cell, outside, &touching);
    for (int i = 0; i < 4; i++) {
        if (self->numbers[points[i]] == 0) {
            const cb_vec3 at = lattice_point(voxels, points[i]);
            if (!CB_PUSH(self->knots,
                         (knot){.lattice = at, .nearest = at, .distance2 = INFINITY})) {
                return false;
            }
            self->numbers[points[i]] = (uint32_t)self->knots.count;
        }
        if (triangle) {
            offer(&self->knots.items[self->numbers[points[i]] - 1], triangle, touching);
        }
    }
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        if (!CB_PUSH(self->skin->indices, self->numbers[points[order[i]]] - 1)) {
            return false;
        }
    }
    return true;
}

static bool add_squares(wrapper *self, int cells)
{
    const bool *empty = self->voxels.empty;
    for (int cell = 0; cell < cells; cell++) {
        for (int axis = 0; axis < 3 && !empty[cell]; axis++) {
            const int step = self->voxels.strides[axis];
            if ((empty[cell - step] && !add_square(self, cell, axis, false)) ||
                (empty[cell + step] && !add_square(self, cell, axis, true))) {
                return false;
            }
        }
    }
    return true;
}

static cb_vec3 settle(const knot *k)
{
    cb_vec3 at = k->nearest;
    for (int round = 0; round < SLIDES && k->plane_count > 1; round++) {
        for (int i = k->plane_count - 1; i >= 0; i--) {
            const plane *p = &k->planes[i];
            at = cb_add(at, cb_scale(p->normal, p->offset - cb_dot(p->normal, at)));
        }
    }
    return distance2(at, k->nearest) <= MAX_SLIDE_CELLS * MAX_SLIDE_CELLS ? at : k->nearest;
}

static cb_vec3 in_metres(const cb_building_voxels *voxels, cb_vec3 at)
{
    const cb_vec3 cell = voxels->cell_m;
    return cb_add(voxels->origin, (cb_vec3){at.x * cell.x, at.y * cell.y, at.z * cell.z});
}

static bool flatten(wrapper *self, cb_box box)
{
    cb_vec3 *normals = cb_allocate(NULL, self->knots.count, sizeof *normals);
    if (!normals) {
        return false;
    }
    for (size_t i = 0; i < self->knots.count; i++) {
        normals[i] = self->knots.items[i].planes[0].normal;
    }
    cb_flatten(self->skin->vertices.items, normals, self->knots.count, box);
    free(normals);
    return true;
}

static bool add_vertices(wrapper *self, cb_box box, bool flat)
{
    cb_skin *skin = self->skin;
    const size_t count = self->knots.count;
    if (!CB_RESERVE(skin->vertices, count) || !CB_RESERVE(skin->apart, count)) {
        return false;
    }
    skin->vertices.count = skin->apart.count = count;
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 at = in_metres(&self->voxels, settle(&self->knots.items[i]));
        skin->vertices.items[i] = cb_box_nearest(box, at);
    }
    if (flat && !flatten(self, box)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 lattice = in_metres(&self->voxels, self->knots.items[i].lattice);
        const cb_vec3 at = cb_lerp(skin->vertices.items[i], lattice, HAIR);
        skin->apart.items[i] = (cb_point3f){{(float)at.x, (float)at.y, (float)at.z}};
    }
    return true;
}

bool cb_skin_make(const cb_loose_triangles *source, int resolution, bool flat, cb_skin *skin)
{
    wrapper self = {.skin = skin};
    bool ok = cb_building_voxels_fill(source, resolution, &self.voxels);
    const int cells = self.voxels.strides[2] * self.voxels.sizes[2];
    self.numbers = cb_allocate(NULL, (size_t)cells, sizeof *self.numbers);
    ok = ok && self.numbers && add_squares(&self, cells) && add_vertices(&self, source->box, flat);
    cb_building_voxels_free(&self.voxels);
    free(self.numbers);
    free(self.knots.items);
    return ok;
}

void cb_skin_free(cb_skin *skin)
{
    free(skin->vertices.items);
    free(skin->indices.items);
    free(skin->apart.items);
}

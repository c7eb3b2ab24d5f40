#include "svo/planes.h"

#include "svo/slabs.h"

// Makes a wall that lies between two voxels, or two cells, mark both however it was rounded.
#define LEAST_MARGIN 0x1p-20

// From this margin up, edges and corners are rounded off with more slabs. Below it, what they
// would free is less than a voxel deep.
#define ROUNDED_MARGIN 1.0

static bool begin(const cb_slab_kernel *kernel, cb_slab_shape *shape, const cb_vec3 *corners,
                  int corner_count, double margin, const cb_plane *plane)
{
    shape->corners = corners;
    shape->corner_count = corner_count;
    shape->margin = CB_MAX(margin, LEAST_MARGIN);
    shape->count = 0;
    return kernel->bound(plane, shape);
}

// Leaves out the axes, which the bounds stand for, and what is too short to be normalized.
static inline void add_direction(cb_slab_shape *shape, cb_vec3 n)
{
    const double tiny = 0x1p-200, sign = copysign(1, n.x);
    shape->x[shape->count] = n.x * sign;
    shape->y[shape->count] = n.y * sign;
    shape->z[shape->count] = n.z * sign;
    shape->count += (fabs(n.x) > tiny) + (fabs(n.y) > tiny) + (fabs(n.z) > tiny) > 1;
}

static inline void add_edge(cb_slab_shape *shape, cb_vec3 edge)
{
    add_direction(shape, (cb_vec3){0, edge.z, -edge.y});
    add_direction(shape, (cb_vec3){edge.z, 0, -edge.x});
    add_direction(shape, (cb_vec3){edge.y, -edge.x, 0});
}

static cb_vec3 unit_or_zero(cb_vec3 v)
{
    const double length = cb_length(v);
    return cb_scale(v, length > 0 ? 1 / length : 0);
}

// With the normal's own slab, these make an octagon around the edge.
static void round_edge(cb_slab_shape *shape, cb_vec3 edge, cb_vec3 normal)
{
    const cb_vec3 up = unit_or_zero(normal), out = unit_or_zero(cb_cross(edge, up));
    add_direction(shape, out);
    add_direction(shape, cb_add(out, up));
    add_direction(shape, cb_sub(out, up));
}

static void round_corners(cb_slab_shape *shape)
{
    static const cb_vec3 diagonals[] = {{1, 1, 0},  {1, -1, 0}, {1, 0, 1}, {1, 0, -1},
                                        {0, 1, 1},  {0, 1, -1}, {1, 1, 1}, {1, 1, -1},
                                        {1, -1, 1}, {1, -1, -1}};
    for (size_t i = 0; i < sizeof diagonals / sizeof diagonals[0]; i++) {
        add_direction(shape, diagonals[i]);
    }
}

static void finish(const cb_slab_kernel *kernel, cb_plane *plane, cb_slab_shape *shape)
{
    for (int i = shape->count; i % 4 != 0; i++) {
        shape->x[i] = shape->x[i - 1];
        shape->y[i] = shape->y[i - 1];
        shape->z[i] = shape->z[i - 1];
    }
    kernel->mark(plane, shape);
}

void cb_slabs_mark_triangle(const cb_slab_kernel *kernel, cb_plane *plane, const cb_vec3 corners[3],
                            double margin)
{
    cb_slab_shape shape;
    if (!begin(kernel, &shape, corners, 3, margin, plane)) {
        return;
    }
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    add_direction(&shape, normal);
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i]);
        add_edge(&shape, edge);
        if (margin >= ROUNDED_MARGIN) {
            round_edge(&shape, edge, normal);
        }
    }
    if (margin >= ROUNDED_MARGIN) {
        round_corners(&shape);
    }
    finish(kernel, plane, &shape);
}

void cb_slabs_mark_box(const cb_slab_kernel *kernel, cb_plane *plane, const cb_transform *box,
                       double margin)
{
    cb_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const cb_vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] = cb_transform_point(box, corner);
    }
    cb_slab_shape shape;
    if (!begin(kernel, &shape, corners, 8, margin, plane)) {
        return;
    }
    const cb_vec3 sides[3] = {box->x, box->y, box->z};
    for (int i = 0; i < 3; i++) {
        const cb_vec3 normal = cb_cross(sides[i], sides[(i + 1) % 3]);
        add_direction(&shape, normal);
        add_edge(&shape, sides[i]);
        if (margin >= ROUNDED_MARGIN) {
            round_edge(&shape, sides[i], normal);
        }
    }
    if (margin >= ROUNDED_MARGIN) {
        round_corners(&shape);
    }
    finish(kernel, plane, &shape);
}

static const cb_slab_kernel *best_kernel(void)
{
    const cb_slab_kernel *avx2 = cb_slabs_avx2();
    return avx2 ? avx2 : cb_slabs_portable();
}

void cb_plane_mark_triangle(cb_plane *plane, const cb_vec3 corners[3], double margin)
{
    cb_slabs_mark_triangle(best_kernel(), plane, corners, margin);
}

void cb_plane_mark_box(cb_plane *plane, const cb_transform *box, double margin)
{
    cb_slabs_mark_box(best_kernel(), plane, box, margin);
}

void cb_plane_include(cb_plane *plane, const cb_plane *other)
{
    for (int y = 0; y < CB_CELL_VOXELS; y++) {
        for (int z = 0; z < CB_CELL_VOXELS; z++) {
            plane->rows[y][z] |= other->rows[y][z];
        }
    }
}

bool cb_plane_is_empty(const cb_plane *plane)
{
    uint64_t any = 0;
    for (int y = 0; y < CB_CELL_VOXELS && !any; y++) {
        for (int z = 0; z < CB_CELL_VOXELS; z++) {
            any |= plane->rows[y][z];
        }
    }
    return !any;
}

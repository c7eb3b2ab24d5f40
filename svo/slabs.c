// slabs_avx2.c does the same operations in the same order. Change both or neither.
#include "svo/slabs.h"

#include "svo/slice.h"

static bool find_range(double low, double high, double margin, int *first, int *last)
{
    low -= margin;
    high += margin;
    if (!(low < CB_CELL_VOXELS && high > 0)) {
        return false;
    }
    *first = (int)CB_MAX(low, 0);
    *last = cb_ceil(CB_MIN(high, CB_CELL_VOXELS)) - 1;
    return *first <= *last;
}

static bool is_all_marked(const cb_plane *plane, const cb_slab_shape *shape)
{
    const uint64_t bits = cb_row_bits(shape->first[0], shape->last[0]);
    for (int y = shape->first[1]; y <= shape->last[1]; y++) {
        for (int z = shape->first[2]; z <= shape->last[2]; z++) {
            if (bits & ~plane->rows[y][z]) {
                return false;
            }
        }
    }
    return true;
}

static bool bound(const cb_plane *plane, cb_slab_shape *shape)
{
    cb_box box = {shape->corners[0], shape->corners[0]};
    for (int i = 1; i < shape->corner_count; i++) {
        box = cb_box_include(box, shape->corners[i]);
    }
    const double margin = shape->margin;
    return find_range(box.min.x, box.max.x, margin, &shape->first[0], &shape->last[0]) &&
           find_range(box.min.y, box.max.y, margin, &shape->first[1], &shape->last[1]) &&
           find_range(box.min.z, box.max.z, margin, &shape->first[2], &shape->last[2]) &&
           !is_all_marked(plane, shape);
}

static void fit_slab(const cb_slab_shape *shape, int i, cb_slabs *slabs)
{
    const cb_vec3 direction = {shape->x[i], shape->y[i], shape->z[i]};
    const cb_vec3 n = cb_normalise(direction);
    double low = INFINITY, high = -INFINITY;
    for (int c = 0; c < shape->corner_count; c++) {
        const double along = cb_dot(n, shape->corners[c]);
        low = CB_MIN(low, along);
        high = CB_MAX(high, along);
    }
    // A voxel is named by its lowest corner, and reaches this far either way from there.
    const double ahead = n.x + CB_MAX(n.y, 0) + CB_MAX(n.z, 0);
    const double behind = CB_MIN(n.y, 0) + CB_MIN(n.z, 0);
    const double margin = shape->margin + CB_SLAB_PADDING;
    slabs->low[i] = (float)CB_CLAMP(low - ahead - margin, -CB_SLAB_FAR, CB_SLAB_FAR);
    slabs->high[i] = (float)CB_CLAMP(high - behind + margin, -CB_SLAB_FAR, CB_SLAB_FAR);
    slabs->per_x[i] = 1 / (float)CB_MAX(n.x, CB_SLAB_TILT);
    slabs->y[i] = (float)n.y;
    slabs->z[i] = (float)n.z;
}

static void mark(cb_plane *plane, const cb_slab_shape *shape)
{
    cb_slabs slabs;
    for (int i = 0; i < shape->count; i++) {
        fit_slab(shape, i, &slabs);
    }
    for (int y = shape->first[1]; y <= shape->last[1]; y++) {
        for (int z = shape->first[2]; z <= shape->last[2]; z++) {
            float from = (float)shape->first[0], to = (float)shape->last[0];
            for (int i = 0; i < shape->count; i++) {
                const float t = (float)y * slabs.y[i] + (float)z * slabs.z[i];
                from = CB_MAX(from, (slabs.low[i] - t) * slabs.per_x[i]);
                to = CB_MIN(to, (slabs.high[i] - t) * slabs.per_x[i]);
            }
            if (from <= to) {
                plane->rows[y][z] |= cb_row_bits(cb_ceil(from), (int)to);
            }
        }
    }
}

const cb_slab_kernel *cb_slabs_portable(void)
{
    static const cb_slab_kernel kernel = {bound, mark};
    return &kernel;
}

// The navmesh's voxelizer gives spans, which forget their triangles. The skin needs them, to find
// its way back to the surface.
#include "builders/impostors/voxels.h"

#include "builders/impostors/footprint.h"

#define MARGIN_CELLS 1.5  // Puts the outermost faces through the middles of their cells.
enum { MAX_STRETCH = 4 }; // Of the resolution, along one axis.

typedef struct point {
    double at[3];
} point;

static point point_of(cb_vec3 v)
{
    return (point){{v.x, v.y, v.z}};
}

// Cells are longer along a building's longer sides, so a spire is more than one cell thick.
static void lay_grid(cb_box box, int resolution, cb_building_voxels *voxels)
{
    point extent = point_of(cb_sub(box.max, box.min)), cell;
    const double least = 1e-3 * cb_distance(box.min, box.max);
    double roots[3];
    for (int axis = 0; axis < 3; axis++) {
        extent.at[axis] = CB_MAX(extent.at[axis], least);
        roots[axis] = sqrt(extent.at[axis]);
    }
    const double mean = sqrt((roots[0] * roots[1] + roots[1] * roots[2] + roots[2] * roots[0]) / 3);
    for (int axis = 0, stride = 1; axis < 3; axis++) {
        const double wanted = round(resolution * roots[axis] / mean);
        const int steps = (int)CB_CLAMP(wanted, 1, MAX_STRETCH * resolution);
        cell.at[axis] = extent.at[axis] / steps;
        voxels->sizes[axis] = steps + 3;
        voxels->strides[axis] = stride;
        stride *= voxels->sizes[axis];
    }
    voxels->cell_m = (cb_vec3){cell.at[0], cell.at[1], cell.at[2]};
    voxels->origin = cb_sub(box.min, cb_scale(voxels->cell_m, MARGIN_CELLS));
}

// Whether the triangle, seen along w, touches the unit square around (at_u, at_v).
static bool touches_column(const point p[3], int w, double sign, double at_u, double at_v)
{
    const int u = (w + 1) % 3, v = (w + 2) % 3;
    for (int i = 0; i < 3; i++) {
        const double *a = p[i].at, *b = p[(i + 1) % 3].at;
        const double du = b[u] - a[u], dv = b[v] - a[v];
        if (sign * (du * (at_v - a[v]) - dv * (at_u - a[u])) < -0.5 * (fabs(du) + fabs(dv))) {
            return false;
        }
    }
    return true;
}

static bool add_entry(cb_building_voxels *voxels, int cell, uint32_t triangle)
{
    const cb_voxel_entry entry = {triangle, voxels->firsts[cell]};
    voxels->firsts[cell] = (uint32_t)voxels->entries.count;
    return CB_PUSH(voxels->entries, entry);
}

static bool add_triangle(cb_building_voxels *voxels, uint32_t triangle)
{
    const cb_vec3 *corners = voxels->corners + 3 * (size_t)triangle;
    const point p[3] = {point_of(corners[0]), point_of(corners[1]), point_of(corners[2])};
    const cb_box box = cb_triangle_box(corners);
    const point low = point_of(box.min), high = point_of(box.max);
    const point normal = point_of(cb_corners_normal(corners));
    int w = fabs(normal.at[1]) > fabs(normal.at[0]);
    w = fabs(normal.at[2]) > fabs(normal.at[w]) ? 2 : w;
    if (normal.at[w] == 0) {
        return true;
    }
    const int u = (w + 1) % 3, v = (w + 2) % 3, *strides = voxels->strides;
    const double slope_u = -normal.at[u] / normal.at[w], slope_v = -normal.at[v] / normal.at[w];
    const double spread = 0.5 * (fabs(slope_u) + fabs(slope_v)), sign = normal.at[w] > 0 ? 1 : -1;
    for (int i = (int)low.at[u]; i <= (int)high.at[u]; i++) {
        for (int j = (int)low.at[v]; j <= (int)high.at[v]; j++) {
            if (!touches_column(p, w, sign, i + 0.5, j + 0.5)) {
                continue;
            }
            const double middle =
                p[0].at[w] + slope_u * (i + 0.5 - p[0].at[u]) + slope_v * (j + 0.5 - p[0].at[v]);
            const int last = (int)CB_CLAMP(middle + spread, low.at[w], high.at[w]);
            for (int k = (int)CB_CLAMP(middle - spread, low.at[w], high.at[w]); k <= last; k++) {
                if (!add_entry(voxels, i * strides[u] + j * strides[v] + k * strides[w],
                               triangle)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static void look_along(cb_building_voxels *voxels, int cell, int step, int count)
{
    for (int i = 0; i < count && voxels->firsts[cell] == 0; i++, cell += step) {
        voxels->empty[cell] = true;
    }
}

static void carve(cb_building_voxels *voxels)
{
    const int *sizes = voxels->sizes, *strides = voxels->strides;
    for (int w = 0; w < 3; w++) {
        const int u = (w + 1) % 3, v = (w + 2) % 3;
        for (int i = 0; i < sizes[u]; i++) {
            for (int j = 0; j < sizes[v]; j++) {
                const int first = i * strides[u] + j * strides[v];
                look_along(voxels, first, strides[w], w == 1 ? 1 : sizes[w]);
                look_along(voxels, first + (sizes[w] - 1) * strides[w], -strides[w], sizes[w]);
            }
        }
    }
}

bool cb_building_voxels_fill(const cb_loose_triangles *source, int resolution,
                             cb_building_voxels *voxels)
{
    lay_grid(source->box, resolution, voxels);
    const size_t cells = (size_t)voxels->strides[2] * (size_t)voxels->sizes[2];
    voxels->corners = cb_allocate_raw(NULL, 3 * source->count, sizeof *voxels->corners);
    voxels->firsts = cb_allocate(NULL, cells, sizeof *voxels->firsts);
    voxels->empty = cb_allocate(NULL, cells, sizeof *voxels->empty);
    if (!voxels->corners || !voxels->firsts || !voxels->empty ||
        !CB_PUSH(voxels->entries, (cb_voxel_entry){0})) {
        return false;
    }
    const cb_vec3 cell = voxels->cell_m;
    for (size_t i = 0; i < 3 * source->count; i++) {
        const cb_vec3 from = cb_sub(source->corners[i], voxels->origin);
        voxels->corners[i] = (cb_vec3){from.x / cell.x, from.y / cell.y, from.z / cell.z};
    }
    for (uint32_t i = 0; i < source->count; i++) {
        if (!add_triangle(voxels, i)) {
            return false;
        }
    }
    carve(voxels);
    return true;
}

void cb_building_voxels_free(cb_building_voxels *voxels)
{
    free(voxels->corners);
    free(voxels->firsts);
    free(voxels->entries.items);
    free(voxels->empty);
}

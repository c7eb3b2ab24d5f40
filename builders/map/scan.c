#include "builders/map/scan.h"

static void order(cb_vec3 *a, cb_vec3 *b)
{
    if (a->z > b->z) {
        const cb_vec3 first = *b;
        *b = *a;
        *a = first;
    }
}

cb_scan cb_scan_begin(const cb_vec3 corners[3], int width, int height)
{
    cb_scan scan = {.corners = {corners[0], corners[1], corners[2]}, .width = width};
    order(&scan.corners[0], &scan.corners[1]);
    order(&scan.corners[1], &scan.corners[2]);
    order(&scan.corners[0], &scan.corners[1]);
    scan.row = cb_first_pixel_from(scan.corners[0].z, height);
    scan.end_row = cb_first_pixel_from(scan.corners[2].z, height);
    return scan;
}

// Always from the lower Z to the higher, so both triangles of an edge get the same bits.
static cb_vec3 crossing(cb_vec3 a, cb_vec3 b, double z)
{
    return b.z > a.z ? cb_lerp(a, b, (z - a.z) / (b.z - a.z)) : a;
}

bool cb_scan_next(cb_scan *scan, cb_scan_row *row)
{
    const cb_vec3 *corners = scan->corners;
    while (scan->row < scan->end_row) {
        row->row = scan->row++;
        const double z = row->row + 0.5;
        const int bend = z < corners[1].z ? 0 : 1;
        const cb_vec3 a = crossing(corners[0], corners[2], z);
        const cb_vec3 b = crossing(corners[bend], corners[bend + 1], z);
        const cb_vec3 left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
        row->first = cb_first_pixel_from(left.x, scan->width);
        row->end = cb_first_pixel_from(right.x, scan->width);
        if (row->first < row->end) {
            row->y_step = (right.y - left.y) / (right.x - left.x);
            row->y = left.y + (row->first + 0.5 - left.x) * row->y_step;
            return true;
        }
    }
    return false;
}

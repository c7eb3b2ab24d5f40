#include "builders/map/sheet.h"

#include "builders/map/scan.h"

// A pixel is one number, and the largest that is drawn there stays. From its highest bits down:
// which way the face looks (2), its height (28), its colour (24) and its tilt (5 and 5).
enum { COLOR_SHIFT = 10, HEIGHT_SHIFT = 34, FINE_STEPS = 1024, FINE_ZERO = 1 << 27 };
#define FACES_UP (UINT64_C(2) << 62)
#define FACES_DOWN                                                                                 \
    (UINT64_C(1) << 62) // Shown only where nothing faces up, so ceilings hide nothing.
#define LOOK_MASK ((UINT64_C(1) << HEIGHT_SHIFT) - 1)

// Steeper than this, a face covers too few pixels to be seen by its area.
static const double wall_normal_y = 0.1;

// A wall's top edge goes just under the roof that meets it.
static const double wall_sink_m = 0.02;

// A solid's wall is drawn this many pixels inside it. One that lies exactly on the edge of a pixel,
// or of a tile, then stays on the solid's side.
static const double wall_inset = 1e-3;

static uint64_t height_bits(double y)
{
    return (uint64_t)(int64_t)CB_CLAMP(y * FINE_STEPS + (FINE_ZERO + 0.5), 0, 2.0 * FINE_ZERO - 1)
           << HEIGHT_SHIFT;
}

static uint64_t look_bits(uint32_t color, cb_vec3 normal)
{
    const uint64_t x = (uint64_t)((normal.x + 1) * CB_MAP_TILT_STEPS + 0.5);
    const uint64_t z = (uint64_t)((normal.z + 1) * CB_MAP_TILT_STEPS + 0.5);
    return (uint64_t)color << COLOR_SHIFT | x << 5 | z;
}

static void fill(cb_map_sheet *sheet, const cb_vec3 corners[3], uint64_t look)
{
    cb_scan scan = cb_scan_begin(corners, sheet->width, sheet->height);
    for (cb_scan_row row; cb_scan_next(&scan, &row);) {
        uint64_t *pixels = sheet->pixels + (size_t)row.row * (size_t)sheet->width;
        const uint64_t level = look | height_bits(row.y);
        if (row.y_step == 0) {
            for (int x = row.first; x < row.end; x++) {
                pixels[x] = CB_MAX(pixels[x], level);
            }
            continue;
        }
        for (int x = row.first; x < row.end; x++) {
            const uint64_t pixel = look | height_bits(row.y + (x - row.first) * row.y_step);
            pixels[x] = CB_MAX(pixels[x], pixel);
        }
    }
}

// One pixel for each step along the axis that the edge follows most.
static void trace(cb_map_sheet *sheet, cb_vec3 a, cb_vec3 b, uint64_t look)
{
    const bool along_x = fabs(b.x - a.x) >= fabs(b.z - a.z);
    const double from = along_x ? a.x : a.z, to = along_x ? b.x : b.z;
    const int count = along_x ? sheet->width : sheet->height;
    const int end = cb_first_pixel_from(CB_MAX(from, to), count);
    for (int i = cb_first_pixel_from(CB_MIN(from, to), count); i < end; i++) {
        const cb_vec3 at = cb_lerp(a, b, (i + 0.5 - from) / (to - from));
        if (at.x >= 0 && at.x < sheet->width && at.z >= 0 && at.z < sheet->height) {
            uint64_t *pixel = &sheet->pixels[(size_t)at.z * (size_t)sheet->width + (size_t)at.x];
            const uint64_t drawn = look | height_bits(at.y - wall_sink_m);
            *pixel = CB_MAX(*pixel, drawn);
        }
    }
}

void cb_sheet_draw(cb_map_sheet *sheet, const cb_face *face, uint32_t color)
{
    cb_vec3 normal = cb_triangle_normal(face->corners[0], face->corners[1], face->corners[2]);
    const double length = cb_length(normal);
    if (!(length > 1e-12)) {
        return;
    }
    const bool faces_up = (normal.y > 0) != face->solidity.flipped;
    const bool has_inside = face->solidity.rank > 0 || face->is_water_volume;
    const double inward = has_inside ? (face->solidity.flipped ? 1 : -1) * wall_inset / length : 0;
    const cb_vec3 inset = {normal.x * inward, 0, normal.z * inward};
    normal = cb_scale(normal, (normal.y > 0 ? 1 : -1) / length);

    cb_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        const cb_vec3 local = cb_sub(face->corners[i], sheet->corner);
        corners[i] = (cb_vec3){local.x * sheet->pixels_per_m - sheet->left, local.y,
                               local.z * sheet->pixels_per_m - sheet->top};
    }
    if (normal.y < wall_normal_y) {
        const uint64_t look = FACES_UP | look_bits(color, (cb_vec3){0, 1, 0});
        for (int i = 0; i < 3; i++) {
            trace(sheet, cb_add(corners[i], inset), cb_add(corners[(i + 1) % 3], inset), look);
        }
    }
    // The underside of a solid is always hidden by its top.
    if (normal.y > 0 && (faces_up || face->solidity.rank == 0)) {
        fill(sheet, corners, (faces_up ? FACES_UP : FACES_DOWN) | look_bits(color, normal));
    }
}

static int32_t height_of(uint64_t pixel)
{
    const int32_t coarser = FINE_STEPS / CB_MAP_HEIGHT_STEPS;
    const int32_t fine = (int32_t)(pixel >> HEIGHT_SHIFT & (2 * FINE_ZERO - 1));
    return (fine + coarser / 2) / coarser - FINE_ZERO / coarser;
}

// A run goes on while the look stays the same, and the line from its first height to its last
// passes within one step of all those between. `low` and `high` bound that line's slope.
static int find_run_end(const uint64_t *pixels, int start, int width)
{
    const uint64_t first = pixels[start];
    int end = start + 1;
    while (end < width && pixels[end] == first) {
        end++;
    }
    double high = end - start > 1 ? 1.0 / (end - start - 1) : INFINITY, low = -high;
    for (; first && end < width && pixels[end] && !((pixels[end] ^ first) & LOOK_MASK); end++) {
        const double step = 1.0 / (end - start);
        const double slope = (height_of(pixels[end]) - height_of(first)) * step;
        if (slope < low || slope > high) {
            break;
        }
        low = CB_MAX(low, slope - step);
        high = CB_MIN(high, slope + step);
    }
    return end;
}

bool cb_sheet_find_runs(const cb_map_sheet *sheet, cb_map_tile *tile)
{
    for (int z = 0; z < sheet->height; z++) {
        const uint64_t *pixels = sheet->pixels + (size_t)z * (size_t)sheet->width;
        for (int x = 0, end; x < sheet->width; x = end) {
            end = find_run_end(pixels, x, sheet->width);
            const uint64_t first = pixels[x], color = first >> COLOR_SHIFT;
            const cb_map_run run = {
                .row = (uint16_t)(sheet->top + z),
                .column = (uint16_t)(sheet->left + x),
                .length = (uint16_t)(end - x),
                .color = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color},
                .tilt_x = (int8_t)((int)(first >> 5 & 31) - CB_MAP_TILT_STEPS),
                .tilt_z = (int8_t)((int)(first & 31) - CB_MAP_TILT_STEPS),
                .first_height = height_of(first),
                .last_height = height_of(pixels[end - 1])};
            if (first && !CB_PUSH(tile->runs, run)) {
                return false;
            }
        }
    }
    return true;
}

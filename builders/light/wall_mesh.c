#include "builders/light/wall_mesh.h"

#include "runtime/scenery/light/walls.h"

#include <meshoptimizer.h>

// A face that runs on farther than this is cut, so that floats hold its corners.
#define OVERHANG_M 1024

typedef CB_ARRAY(cb_wall_corner) corner_list; // Three to a triangle.

static int compare_points(const void *left, const void *right)
{
    const float *a = left, *b = right;
    const int axis = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return CB_COMPARE(a[axis], b[axis]);
}

static int compare_walls(const void *left, const void *right)
{
    const uint32_t *a = left, *b = right;
    const int corner = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return CB_COMPARE(a[corner], b[corner]);
}

static cb_wall_corner round_point(cb_vec3 at)
{
    const double steps = CB_WALL_STEPS_PER_M;
    return (cb_wall_corner){{(float)(floor(at.x * steps + 0.5) / steps),
                             (float)(floor(at.y * steps + 0.5) / steps),
                             (float)(floor(at.z * steps + 0.5) / steps)}};
}

// Keeps the part that lies no farther than `limit` along `normal`.
static void cut(cb_wall_polygon *shape, cb_vec3 normal, double limit)
{
    bool is_whole = true;
    for (int i = 0; i < shape->count; i++) {
        is_whole &= cb_dot(shape->corners[i], normal) <= limit;
    }
    if (is_whole) {
        return;
    }
    const cb_wall_polygon whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= (int)CB_COUNT_OF(whole.corners); i++) {
        const cb_vec3 a = whole.corners[i], b = whole.corners[(i + 1) % whole.count];
        const double from = cb_dot(a, normal) - limit, to = cb_dot(b, normal) - limit;
        if (from <= 0) {
            shape->corners[shape->count++] = a;
        }
        if ((from <= 0) != (to <= 0)) {
            shape->corners[shape->count++] = cb_lerp(a, b, from / (from - to));
        }
    }
}

void cb_wall_polygon_cut(cb_wall_polygon *shape, cb_box box)
{
    static const cb_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double lows[] = {box.min.x, box.min.y, box.min.z};
    const double highs[] = {box.max.x, box.max.y, box.max.z};
    for (int i = 0; i < 3; i++) {
        cut(shape, cb_scale(axes[i], -1), -lows[i]);
        cut(shape, axes[i], highs[i]);
    }
}

static bool add_face(const cb_light_face *face, double tile_size_m, double margin_m,
                     corner_list *out)
{
    cb_wall_polygon shape = {.count = 3};
    for (int i = 0; i < 3; i++) {
        shape.corners[i] = cb_vec3_of_floats(face->corners[face->solidity.flipped ? 2 - i : i]);
    }
    cb_wall_polygon near = shape;
    cb_wall_polygon_cut(&near, cb_wall_reach(tile_size_m, margin_m));
    if (face->is_lid || near.count < 3) {
        return true;
    }
    cb_wall_polygon_cut(&shape, cb_wall_reach(tile_size_m, margin_m + OVERHANG_M));
    bool fits = true;
    for (int i = 2; i < shape.count && fits; i++) {
        fits = CB_PUSH(*out, round_point(shape.corners[0])) &&
               CB_PUSH(*out, round_point(shape.corners[i - 1])) &&
               CB_PUSH(*out, round_point(shape.corners[i]));
    }
    return fits;
}

// Begins with the lowest corner, so that equal walls have equal bytes.
static void add_wall(cb_wall_mesh *self, const uint32_t found[3])
{
    const int lowest = found[0] < CB_MIN(found[1], found[2]) ? 0 : found[1] < found[2] ? 1 : 2;
    if (found[0] != found[1] && found[1] != found[2] && found[2] != found[0]) {
        self->walls.items[self->walls.count++] =
            (cb_wall_triangle){{found[lowest], found[(lowest + 1) % 3], found[(lowest + 2) % 3]}};
    }
}

// `numbers` has room for two for each corner.
static void weld(cb_wall_mesh *self, const corner_list *soup, uint32_t *numbers)
{
    cb_wall_corner *points = self->points.items;
    self->points.count = meshopt_generateVertexRemap(numbers, NULL, soup->count, soup->items,
                                                     soup->count, sizeof *points);
    meshopt_remapVertexBuffer(points, soup->items, soup->count, sizeof *points, numbers);
    cb_sort(points, self->points.count, sizeof *points, compare_points);
    uint32_t *places = numbers + soup->count; // Among the sorted points.
    for (size_t i = 0, known = 0; i < soup->count; i++) {
        if (numbers[i] == known) {
            const cb_wall_corner *found =
                bsearch(&soup->items[i], points, self->points.count, sizeof *found, compare_points);
            places[known++] = (uint32_t)(found - points);
        }
        numbers[i] = places[numbers[i]];
        if (i % 3 == 2) {
            add_wall(self, &numbers[i - 2]);
        }
    }
    self->walls.count = cb_sort_unique(self->walls.items, self->walls.count,
                                       sizeof *self->walls.items, compare_walls);
}

bool cb_wall_mesh_make(const cb_light_input *input, double margin_m, cb_wall_mesh *mesh)
{
    corner_list soup = {0};
    bool fits = true;
    for (size_t i = 0; i < input->near_count && fits; i++) {
        fits = add_face(&input->near[i], input->tile_size_m, margin_m, &soup);
    }
    uint32_t *numbers = cb_allocate(NULL, soup.count, 2 * sizeof *numbers);
    fits = fits && numbers && CB_RESERVE(mesh->points, soup.count + 1) &&
           CB_RESERVE(mesh->walls, soup.count / 3 + 1);
    if (fits && soup.count > 0) {
        weld(mesh, &soup, numbers);
    }
    free(numbers);
    free(soup.items);
    return fits;
}

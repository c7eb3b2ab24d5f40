#include "builders/light/walls.h"

#include "base/status.h"
#include "builders/light/wall_pieces.h"

#include <string.h>

#define STEPS_PER_M 1024

// A face that runs on farther than this is cut, so that floats hold its corners.
#define OVERHANG_M 1024

// The largest walls are set apart, down to one in this many, so that they swell few of the boxes.
#define LARGE_SHARE 8

typedef struct triangle {
    cb_wall_point corners[3];
} triangle;

typedef CB_ARRAY(triangle) triangles;

typedef struct polygon {
    cb_vec3 corners[12];
    int count;
} polygon;

typedef struct keyed_wall {
    float centre[3], size, key;
    cb_wall wall;
} keyed_wall;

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

static cb_wall_point round_point(cb_vec3 at)
{
    return (cb_wall_point){{(float)(floor(at.x * STEPS_PER_M + 0.5) / STEPS_PER_M),
                            (float)(floor(at.y * STEPS_PER_M + 0.5) / STEPS_PER_M),
                            (float)(floor(at.z * STEPS_PER_M + 0.5) / STEPS_PER_M)}};
}

// Keeps the part that lies no farther than `limit` along `normal`.
static polygon cut(const polygon *whole, cb_vec3 normal, double limit)
{
    polygon part = {0};
    for (int i = 0; i < whole->count && part.count + 2 <= (int)CB_COUNT_OF(part.corners); i++) {
        const cb_vec3 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        const double from = cb_dot(a, normal) - limit, to = cb_dot(b, normal) - limit;
        if (from <= 0) {
            part.corners[part.count++] = a;
        }
        if ((from <= 0) != (to <= 0)) {
            part.corners[part.count++] = cb_lerp(a, b, from / (from - to));
        }
    }
    return part;
}

static polygon cut_to_tile(polygon shape, double tile_size_m, double margin_m)
{
    shape = cut(&shape, (cb_vec3){-1, 0, 0}, margin_m);
    shape = cut(&shape, (cb_vec3){0, 0, -1}, margin_m);
    shape = cut(&shape, (cb_vec3){1, 0, 0}, tile_size_m + margin_m);
    return cut(&shape, (cb_vec3){0, 0, 1}, tile_size_m + margin_m);
}

static bool add_face(const cb_light_input *input, const cb_light_face *face, triangles *out)
{
    polygon shape = {.count = 3};
    for (int i = 0; i < 3; i++) {
        const float *at = face->corners[face->solidity.flipped ? 2 - i : i];
        shape.corners[i] = (cb_vec3){at[0], at[1], at[2]};
    }
    // A node reaches one spacing, and the edge of a shadow a little more.
    if (face->is_lid || cut_to_tile(shape, input->tile_size_m, 1.25 * input->spacing_m).count < 3) {
        return true;
    }
    shape = cut_to_tile(shape, input->tile_size_m, OVERHANG_M);
    bool fits = true;
    for (int i = 2; i < shape.count && fits; i++) {
        fits = CB_PUSH(*out,
                       (triangle){{round_point(shape.corners[0]), round_point(shape.corners[i - 1]),
                                   round_point(shape.corners[i])}});
    }
    return fits;
}

// Begins with the lowest corner, so that equal walls have equal bytes.
static void add_wall(cb_light_walls *self, const triangle *shape)
{
    uint32_t found[3];
    int lowest = 0;
    for (int i = 0; i < 3; i++) {
        const cb_wall_point *point = bsearch(&shape->corners[i], self->points.items,
                                             self->points.count, sizeof *point, compare_points);
        found[i] = (uint32_t)(point - self->points.items);
        lowest = found[i] < found[lowest] ? i : lowest;
    }
    if (found[0] != found[1] && found[1] != found[2] && found[2] != found[0]) {
        self->walls.items[self->walls.count++] =
            (cb_wall){{found[lowest], found[(lowest + 1) % 3], found[(lowest + 2) % 3]}};
    }
}

static bool weld(cb_light_walls *self, const triangles *soup)
{
    if (soup->count == 0) {
        return true;
    }
    if (!CB_RESERVE(self->points, 3 * soup->count) || !CB_RESERVE(self->walls, soup->count)) {
        return false;
    }
    memcpy(self->points.items, soup->items, soup->count * sizeof *soup->items);
    self->points.count =
        cb_sort_unique(self->points.items, 3 * soup->count, sizeof(cb_wall_point), compare_points);
    for (size_t i = 0; i < soup->count; i++) {
        add_wall(self, &soup->items[i]);
    }
    self->walls.count =
        cb_sort_unique(self->walls.items, self->walls.count, sizeof(cb_wall), compare_walls);
    return true;
}

static int compare_keys(const void *left, const void *right)
{
    const keyed_wall *a = left, *b = right;
    return a->key != b->key ? CB_COMPARE(a->key, b->key) : compare_walls(&a->wall, &b->wall);
}

// Largest first, or else along the axis on which their centres spread most.
static void sort_run(keyed_wall *items, size_t count, bool by_size)
{
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < count; i++) {
        const float *at = items[i].centre;
        box = cb_box_include(box, (cb_vec3){at[0], at[1], at[2]});
    }
    const cb_vec3 size = cb_sub(box.max, box.min);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.z >= size.y ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        items[i].key = by_size ? -items[i].size : items[i].centre[axis];
    }
    cb_sort(items, count, sizeof *items, compare_keys);
}

// Puts the walls in the order that makes each of the tree's boxes small.
static bool order_walls(cb_light_walls *self)
{
    const cb_wall_tree *tree = &self->tree;
    keyed_wall *items = cb_allocate(NULL, self->walls.count, sizeof *items);
    if (!items) {
        return false;
    }
    for (size_t i = 0; i < self->walls.count; i++) {
        items[i].wall = self->walls.items[i];
        for (int k = 0; k < 9; k++) {
            items[i].centre[k % 3] += self->points.items[items[i].wall.corners[k / 3]].at[k % 3];
        }
        const uint32_t *corners = items[i].wall.corners;
        for (int k = 0; k < 3; k++) {
            items[i].size +=
                (float)cb_distance(cb_wall_point_of(self->points.items[corners[k]]),
                                   cb_wall_point_of(self->points.items[corners[(k + 1) % 3]]));
        }
    }
    for (uint32_t leaves = tree->leaf_count; leaves > 1; leaves /= 2) {
        for (uint32_t leaf = 0; leaf < tree->leaf_count; leaf += leaves) {
            const uint32_t first = cb_wall_tree_first(tree, leaf);
            sort_run(items + first, cb_wall_tree_first(tree, leaf + leaves) - first,
                     leaf == 0 && leaves * LARGE_SHARE > tree->leaf_count);
        }
    }
    for (size_t i = 0; i < self->walls.count; i++) {
        self->walls.items[i] = items[i].wall;
    }
    free(items);
    return true;
}

// Keeps the points that are used, in the order of their first use, which compresses best.
static bool order_points(cb_light_walls *self)
{
    uint32_t *numbers = cb_allocate(NULL, self->points.count, sizeof *numbers); // From 1.
    cb_wall_point *points = cb_allocate(NULL, self->points.count, sizeof *points);
    if (!numbers || !points) {
        free(numbers);
        free(points);
        return false;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < 3 * self->walls.count; i++) {
        uint32_t *corner = &self->walls.items[i / 3].corners[i % 3];
        if (numbers[*corner] == 0) {
            points[count] = self->points.items[*corner];
            numbers[*corner] = ++count;
        }
        *corner = numbers[*corner] - 1;
    }
    free(numbers);
    free(self->points.items);
    self->points.items = points;
    self->points.count = self->points.capacity = count;
    return true;
}

static bool make_tree(cb_light_walls *self, double spacing_m)
{
    self->tree = cb_wall_tree_of((uint32_t)self->walls.count, spacing_m);
    self->tree.boxes = cb_allocate(NULL, 2 * (size_t)self->tree.leaf_count, sizeof(cb_wall_box));
    if (!self->tree.boxes || !order_walls(self) || !order_points(self)) {
        return false;
    }
    self->tree.points = self->points.items;
    self->tree.walls = self->walls.items;
    cb_wall_tree_fit(&self->tree);
    return true;
}

cb_status cb_light_walls_make(const cb_light_input *input, cb_light_walls *walls, cb_error *error)
{
    *walls = (cb_light_walls){
        .tile_x = input->tile_x, .tile_z = input->tile_z, .tile_size_m = input->tile_size_m};
    triangles soup = {0};
    bool fits = true;
    for (size_t i = 0; i < input->near_count && fits; i++) {
        fits = add_face(input, &input->near[i], &soup);
    }
    fits = fits && weld(walls, &soup);
    free(soup.items);
    fits = fits && cb_light_walls_reduce(walls) && make_tree(walls, input->spacing_m);
    return fits ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_light_walls_free(cb_light_walls *walls)
{
    free(walls->points.items);
    free(walls->walls.items);
    free(walls->tree.boxes);
    *walls = (cb_light_walls){0};
}

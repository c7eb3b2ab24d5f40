#include "builders/light/wall_sets.h"

#include "builders/light/wall_order.h"

#include <meshoptimizer.h>

// Space is cut into cubes of this side, whose steps fit in 16 bits.
enum { SET_M = 160, MAX_SET_TRIANGLES = UINT16_MAX / 3 };

typedef struct shard {
    int32_t origin_m[3]; // Of its cube.
    cb_wall_point corners[3];
    size_t order;
} shard;

typedef CB_ARRAY(shard) shards;

static bool has_area(const cb_wall_point corners[3])
{
    cb_vec3 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = (cb_vec3){corners[i].steps[0], corners[i].steps[1], corners[i].steps[2]};
    }
    const cb_vec3 normal = cb_triangle_normal(at[0], at[1], at[2]);
    return cb_dot(normal, normal) > 0;
}

static cb_wall_point steps_of(cb_vec3 offset_m)
{
    const cb_vec3 at = cb_scale(offset_m, CB_WALL_STEPS_PER_M);
    return (cb_wall_point){
        {(uint16_t)(at.x + 0.5), (uint16_t)(at.y + 0.5), (uint16_t)(at.z + 0.5)}};
}

static bool add_shards(cb_wall_polygon shape, cb_vec3 origin, shards *out)
{
    cb_wall_polygon_cut(&shape, (cb_box){origin, cb_add(origin, (cb_vec3){SET_M, SET_M, SET_M})});
    bool fits = true;
    for (int i = 2; i < shape.count && fits; i++) {
        const shard made = {{(int32_t)origin.x, (int32_t)origin.y, (int32_t)origin.z},
                            {steps_of(cb_sub(shape.corners[0], origin)),
                             steps_of(cb_sub(shape.corners[i - 1], origin)),
                             steps_of(cb_sub(shape.corners[i], origin))},
                            out->count};
        fits = !has_area(made.corners) || CB_PUSH(*out, made);
    }
    return fits;
}

static int32_t cube_of(double offset_m)
{
    return (int32_t)floor(CB_MAX(offset_m, 0) / SET_M);
}

// The first cube begins at `base`, and nothing lies before it.
static bool shatter(const cb_wall_polygon *shape, cb_vec3 base, shards *out)
{
    cb_box box = cb_box_empty();
    for (int i = 0; i < shape->count; i++) {
        box = cb_box_include(box, cb_sub(shape->corners[i], base));
    }
    bool fits = true;
    for (int32_t y = cube_of(box.min.y); y <= cube_of(box.max.y); y++) {
        for (int32_t z = cube_of(box.min.z); z <= cube_of(box.max.z); z++) {
            for (int32_t x = cube_of(box.min.x); x <= cube_of(box.max.x) && fits; x++) {
                fits = add_shards(*shape, cb_add(base, cb_scale((cb_vec3){x, y, z}, SET_M)), out);
            }
        }
    }
    return fits;
}

static bool shatter_all(const cb_wall_mesh *mesh, cb_box reach, shards *out)
{
    double lowest = INFINITY;
    for (size_t i = 0; i < mesh->points.count; i++) {
        lowest = CB_MIN(lowest, mesh->points.items[i].at[1]);
    }
    const cb_vec3 base = {floor(reach.min.x), floor(lowest), floor(reach.min.z)};
    bool fits = true;
    for (size_t i = 0; i < mesh->walls.count && fits; i++) {
        cb_wall_polygon shape = {.count = 3};
        for (int k = 0; k < 3; k++) {
            shape.corners[k] =
                cb_vec3_of_floats(mesh->points.items[mesh->walls.items[i].corners[k]].at);
        }
        cb_wall_polygon_cut(&shape, reach);
        fits = shape.count < 3 || shatter(&shape, base, out);
    }
    return fits;
}

static int compare_cubes(const shard *a, const shard *b)
{
    const int axis = a->origin_m[1] != b->origin_m[1]   ? 1
                     : a->origin_m[2] != b->origin_m[2] ? 2
                                                        : 0;
    return CB_COMPARE(a->origin_m[axis], b->origin_m[axis]);
}

static int compare_shards(const void *left, const void *right)
{
    const shard *a = left, *b = right;
    const int by_cube = compare_cubes(a, b);
    return by_cube != 0 ? by_cube : CB_COMPARE(a->order, b->order);
}

// The draft has room for every corner.
static bool weld(const shard *run, uint32_t count, cb_wall_draft *draft)
{
    const size_t corners = 3 * (size_t)count;
    uint32_t *numbers = cb_allocate_raw(NULL, corners, sizeof *numbers);
    if (!numbers) {
        return false;
    }
    for (size_t i = 0; i < corners; i++) {
        draft->points[i] = run[i / 3].corners[i % 3];
    }
    const size_t point_count = meshopt_generateVertexRemap(numbers, NULL, corners, draft->points,
                                                           corners, sizeof *draft->points);
    for (size_t i = 0; i < corners; i++) {
        draft->points[numbers[i]] = run[i / 3].corners[i % 3];
        draft->walls[i / 3].corners[i % 3] = draft->walls[i / 3].corners[3] = (uint16_t)numbers[i];
    }
    draft->header = (cb_wall_set_header){
        {run->origin_m[0], run->origin_m[1], run->origin_m[2]}, count, (uint32_t)point_count};
    free(numbers);
    return true;
}

static bool write_set(const shard *run, uint32_t count, cb_writer *headers, cb_writer *bodies)
{
    cb_wall_draft draft = {.walls = cb_allocate_raw(NULL, count, sizeof *draft.walls),
                           .points = cb_allocate_raw(NULL, count, 3 * sizeof *draft.points)};
    const bool done =
        draft.walls && draft.points && weld(run, count, &draft) && cb_wall_draft_arrange(&draft);
    if (done) {
        cb_writer_put(headers, &draft.header, sizeof draft.header);
        cb_writer_put(bodies, draft.walls, draft.header.wall_count * sizeof *draft.walls);
        cb_writer_put(bodies, draft.points, draft.header.point_count * sizeof *draft.points);
    }
    free(draft.walls);
    free(draft.points);
    return done && !headers->failed && !bodies->failed;
}

bool cb_wall_sets_write(const cb_wall_mesh *mesh, double tile_size_m, double margin_m,
                        cb_writer *writer)
{
    shards all = {0};
    cb_writer headers = {0}, bodies = {0};
    bool fits = shatter_all(mesh, cb_wall_reach(tile_size_m, margin_m), &all);
    cb_sort(all.items, all.count, sizeof *all.items, compare_shards);
    for (size_t first = 0, end = 0; first < all.count && fits; first = end) {
        while (end < all.count && end - first < MAX_SET_TRIANGLES &&
               compare_cubes(&all.items[first], &all.items[end]) == 0) {
            end++;
        }
        fits = write_set(&all.items[first], (uint32_t)(end - first), &headers, &bodies);
    }
    cb_writer_u32(writer, (uint32_t)(headers.size / sizeof(cb_wall_set_header)));
    cb_writer_put(writer, headers.data, headers.size);
    cb_writer_put(writer, bodies.data, bodies.size);
    cb_writer_free(&headers);
    cb_writer_free(&bodies);
    free(all.items);
    return fits && !writer->failed;
}

#include "base/random.h"
#include "builders/art/deviation.h"
#include "builders/art/soup.h"
#include "runtime/scenery/page_format.h"
#include "tests/support/check.h"

#include <meshoptimizer.h>

typedef struct baked {
    cb_writer bytes;
    cb_art_mesh mesh;
    cb_art_vertex *vertices;
    uint32_t *indices;
} baked;

static double hills(double x, double z)
{
    return 1.5 * sin(x * 0.4) * cos(z * 0.3);
}

static void add_quad(cb_mesh *mesh, const cb_vec3 corners[4], uint32_t material)
{
    const uint32_t at = (uint32_t)mesh->vertices.count;
    for (int i = 0; i < 4; i++) {
        assert_true(CB_PUSH(mesh->vertices, corners[i]));
        mesh->bounds = cb_box_include(mesh->bounds, corners[i]);
    }
    assert_true(CB_PUSH(mesh->triangles, (cb_triangle){{at, at + 1, at + 2}, material}));
    assert_true(CB_PUSH(mesh->triangles, (cb_triangle){{at, at + 2, at + 3}, material}));
}

// Unwelded and flat-shaded, which is what the simplifier cannot take as it comes. The eastern half
// has a material of its own. With a gap, its squares are loose panels.
static cb_mesh make_field(int side, double gap)
{
    cb_mesh mesh = {.bounds = cb_box_empty()};
    assert_true(CB_PUSH(mesh.materials, (cb_mesh_material){0}));
    assert_true(CB_PUSH(mesh.materials, (cb_mesh_material){0}));
    for (int i = 0; i < side * side; i++) {
        const int column = i % side, row = i / side;
        cb_vec3 corners[4];
        for (int c = 0; c < 4; c++) {
            const double x = column + (c >= 2) * (1 - gap),
                         z = row + (c == 1 || c == 2) * (1 - gap);
            corners[c] = (cb_vec3){x, hills(x, z), z};
        }
        add_quad(&mesh, corners, column >= side / 2);
    }
    return mesh;
}

static baked bake(cb_mesh source)
{
    baked result = {0};
    cb_error error;
    assert_ok(cb_art_bake_mesh(&source, &result.bytes, &error), error);
    cb_mesh_free(&source);
    const cb_chunk chunk = {.version = 1, .content = cb_writer_bytes(&result.bytes)};
    assert_ok(cb_art_mesh_check(&chunk, &error), error);
    assert_true(cb_art_mesh_open(chunk.content, &result.mesh));
    const cb_art_mesh_head *head = &result.mesh.head;
    result.vertices = cb_allocate(NULL, head->vertex_count, sizeof *result.vertices);
    result.indices = cb_allocate(NULL, head->index_count, sizeof *result.indices);
    uint16_t *narrow = cb_allocate(NULL, head->index_count, sizeof *narrow);
    assert_int_equal(cb_art_index_size(head), 2);
    assert_true(cb_art_mesh_decode(&result.mesh, result.vertices, narrow));
    for (uint32_t i = 0; i < head->index_count; i++) {
        result.indices[i] = narrow[i];
    }
    free(narrow);
    return result;
}

static void free_baked(baked *b)
{
    cb_writer_free(&b->bytes);
    free(b->vertices);
    free(b->indices);
}

static cb_vec3 corner(const baked *b, uint32_t index)
{
    const float *offset = b->mesh.head.position_offset, *step = b->mesh.head.position_step;
    const uint16_t *at = b->vertices[b->indices[index]].position;
    return (cb_vec3){offset[0] + (double)step[0] * at[0], offset[1] + (double)step[1] * at[1],
                     offset[2] + (double)step[2] * at[2]};
}

static uint32_t start_of(const baked *b, uint32_t level)
{
    return cb_art_mesh_part_start(&b->mesh, level, 0);
}

static cb_vec3 point_in(const baked *b, uint32_t first, double u, double v)
{
    return cb_lerp(corner(b, first), cb_lerp(corner(b, first + 1), corner(b, first + 2), v), u);
}

// By search over a fine grid of each triangle that could be nearer, so it can only overestimate.
static double distance_to_level(const baked *b, uint32_t level, cb_vec3 point, double enough)
{
    enum { STEPS = 60 };
    double least = INFINITY;
    for (uint32_t i = start_of(b, level); i < start_of(b, level + 1) && least > enough; i += 3) {
        cb_box box = cb_box_empty();
        for (uint32_t c = 0; c < 3; c++) {
            box = cb_box_include(box, corner(b, i + c));
        }
        for (int u = 0; u <= STEPS && cb_box_distance(box, point) <= enough; u++) {
            for (int v = 0; v <= STEPS; v++) {
                const cb_vec3 at = point_in(b, i, (double)u / STEPS, (double)v / STEPS);
                least = fmin(least, cb_distance(point, at));
            }
        }
    }
    return least;
}

static void expect_within(const baked *b, uint32_t from, uint32_t to, double error, uint64_t seed)
{
    const uint32_t count = (start_of(b, from + 1) - start_of(b, from)) / 3;
    for (uint64_t i = 0; i < 60; i++) {
        const uint64_t bits = cb_scramble(seed * 1000 + i);
        const cb_vec3 point = point_in(b, start_of(b, from) + 3 * ((uint32_t)bits % count),
                                       (double)(bits >> 32 & 7) / 7, (double)(bits >> 40 & 7) / 7);
        const double distance = distance_to_level(b, to, point, error);
        assert_that(distance <= error, "level %u lies %g from level %u, not %g", from, distance, to,
                    error);
    }
}

TEST(levels_shrink_and_keep_within_their_errors)
{
    baked b = bake(make_field(24, 0));
    const cb_art_mesh_head *head = &b.mesh.head;
    assert_true(head->level_count >= 3);
    assert_int_equal(start_of(&b, 1), 3 * 2 * 24 * 24);
    assert_true(head->level_errors[0] == 0);
    for (uint32_t level = 1; level < head->level_count; level++) {
        assert_true(4 * (start_of(&b, level + 1) - start_of(&b, level)) <=
                    3 * (start_of(&b, level) - start_of(&b, level - 1)));
        assert_true(head->level_errors[level] >= head->level_errors[level - 1]);
        expect_within(&b, 0, level, head->level_errors[level], level);
        expect_within(&b, level, 0, head->level_errors[level], level);
        for (uint32_t i = start_of(&b, level); i < start_of(&b, level + 1); i++) {
            const uint32_t first = i - i % 3;
            const cb_vec3 flat =
                cb_triangle_normal(corner(&b, first), corner(&b, first + 1), corner(&b, first + 2));
            assert_true(cb_dot(cb_art_normal(&b.vertices[b.indices[i]]), flat) >=
                        0.69 * cb_length(flat) - 1e-4);
            const bool east = i >= cb_art_mesh_part_start(&b.mesh, level, 1);
            assert_true(east ? corner(&b, i).x > -0.01 : corner(&b, i).x < 0.01);
        }
    }
    free_baked(&b);
}

static double area_of(const baked *b, uint32_t level)
{
    double area = 0;
    for (uint32_t i = start_of(b, level); i < start_of(b, level + 1); i += 3) {
        area += cb_length(cb_triangle_normal(corner(b, i), corner(b, i + 1), corner(b, i + 2))) / 2;
    }
    return area;
}

TEST(a_wall_of_loose_panels_is_not_eaten_away)
{
    baked b = bake(make_field(24, 0.02));
    for (uint32_t level = 1; level < b.mesh.head.level_count; level++) {
        assert_true(area_of(&b, level) > 0.9 * area_of(&b, 0));
    }
    free_baked(&b);
}

TEST(deviation_sees_the_middle_of_a_hole)
{
    // A triangle, and the three at its corners. The hole's centre is 1 from each of them.
    const float s = 2 * sqrtf(3);
    const cb_point3f points[] = {{{0, 0, 0}}, {{2 * s, 0, 0}},    {{s, 0, 6}},
                                 {{s, 0, 0}}, {{1.5F * s, 0, 3}}, {{0.5F * s, 0, 3}}};
    const uint32_t whole[] = {0, 1, 2}, holed[] = {0, 3, 5, 3, 1, 4, 5, 4, 2};
    double distance;
    assert_true(cb_deviation(points, holed, 9, whole, 3, &distance));
    assert_true(distance >= 1 && distance <= 1.251);
    bool is_within;
    assert_true(cb_deviation_is_within(points, holed, 9, whole, 3, 0.99, &is_within) && !is_within);
    assert_true(cb_deviation_is_within(points, holed, 9, whole, 3, 1.26, &is_within) && is_within);
}

TEST(a_smooth_mesh_is_welded_and_ordered_for_the_gpu)
{
    cb_mesh field = make_field(24, 0);
    for (size_t i = 0; i < field.triangles.count; i++) {
        cb_triangle_look look = {0};
        for (int c = 0; c < 3; c++) {
            const cb_vec3 at = field.vertices.items[field.triangles.items[i].corners[c]];
            look.corners[c] = (cb_corner_look){{(float)at.x / 24, (float)at.z / 12}, {0, 1, 0}};
        }
        assert_true(CB_PUSH(field.looks, look));
    }
    baked b = bake(field);
    const cb_art_mesh_head *head = &b.mesh.head;
    uint32_t next = 0;
    assert_true(
        meshopt_analyzeVertexCache(b.indices, start_of(&b, 1), head->vertex_count, 16, 0, 0).acmr <
        0.85);
    for (uint32_t i = 0; i < start_of(&b, 1); i++) {
        const cb_art_vertex *vertex = &b.vertices[b.indices[i]];
        assert_true(b.indices[i] <= next);
        next += b.indices[i] == next;
        assert_near(head->uv_offset[1] + (double)head->uv_step[1] * vertex->uv[1],
                    corner(&b, i).z / 12 + 1, 1e-4);
        assert_near(cb_art_normal(vertex).y, 1, 1e-9);
    }
    assert_int_equal(next, 26 * 25); // The materials do not share their border.
    free_baked(&b);
}

static uint32_t levels_of_cone(uint32_t sides)
{
    cb_mesh mesh = {.bounds = {{-1, 0, -1}, {1, 1, 1}}};
    assert_true(CB_PUSH(mesh.materials, (cb_mesh_material){0}));
    for (uint32_t i = 0; i < sides; i++) {
        const double angle = 2 * CB_PI * i / sides;
        assert_true(CB_PUSH(mesh.vertices, (cb_vec3){cos(angle), 0, sin(angle)}));
        assert_true(CB_PUSH(mesh.triangles, (cb_triangle){{sides, (i + 1) % sides, i}, 0}));
    }
    assert_true(CB_PUSH(mesh.vertices, (cb_vec3){0, 1, 0}));
    baked b = bake(mesh);
    const uint32_t levels = b.mesh.head.level_count;
    free_baked(&b);
    return levels;
}

TEST(a_vast_fan_is_not_simplified)
{
    assert_true(levels_of_cone(500) > 1);
    assert_int_equal(levels_of_cone(10000), 1);
}

TEST(normals_come_back_within_a_degree)
{
    for (uint64_t i = 0; i < 20000; i++) {
        const uint64_t bits = cb_scramble(i);
        const cb_vec3 normal = {(int16_t)bits + 0.5, (int16_t)(bits >> 16), (int16_t)(bits >> 32)};
        cb_art_vertex vertex;
        cb_art_set_normal(&vertex, normal);
        assert_true(cb_dot(cb_art_normal(&vertex), normal) > cos(CB_PI / 180) * cb_length(normal));
    }
}

TEST(wide_indices_come_back)
{
    const cb_art_mesh_head head = {
        .vertex_count = 70000, .index_count = 6, .part_count = 1, .level_count = 1};
    const uint32_t indices[] = {69999, 0, 65536, 1, 65535, 69998};
    cb_art_vertex *vertices = cb_allocate(NULL, head.vertex_count, sizeof *vertices);
    cb_writer bytes = {0};
    cb_art_mesh_write(&head, &head.index_count, vertices, indices, &bytes);
    cb_art_mesh mesh;
    uint32_t found[6];
    assert_true(cb_art_mesh_open(cb_writer_bytes(&bytes), &mesh));
    assert_true(cb_art_mesh_decode(&mesh, vertices, found));
    assert_memory_equal(found, indices, sizeof found);
    free(vertices);
    cb_writer_free(&bytes);
}

// Whether a page with one mesh of its own is accepted. If it is, all of it must be safe to use.
static bool page_is_accepted(const uint8_t *data, size_t size)
{
    uint8_t *copy = cb_allocate(NULL, size, 1); // So that a sanitizer sees a read past the end.
    memcpy(copy, data, size);
    const cb_chunk chunk = {.version = 1, .content = {copy, size}};
    cb_art_page page;
    bool ok = cb_art_page_check(&chunk, NULL) == CB_OK && cb_art_page_open(chunk.content, &page);
    if (ok) {
        const cb_page_batch batch = cb_art_page_batch(&page, 0);
        cb_art_mesh mesh;
        cb_art_instance instance;
        cb_art_vertex vertices[64];
        uint16_t indices[64];
        assert_true(batch.instance_count <= 1 && batch.first_slot == 0);
        assert_true(strlen(cb_art_page_material(&page, 0).name) < size);
        ok = cb_art_page_instances(&page, &batch, &instance) &&
             cb_art_mesh_open((cb_bytes){page.heap.data + batch.mesh_start, batch.mesh_size},
                              &mesh) &&
             cb_art_mesh_decode(&mesh, vertices, indices);
        for (uint32_t i = 0; ok && i < cb_art_mesh_part_start(&mesh, 0, 2); i++) {
            assert_true(i < mesh.head.index_count && indices[i] < mesh.head.vertex_count);
        }
    }
    free(copy);
    return ok;
}

TEST(damage_is_refused_or_harmless)
{
    baked b = bake(make_field(2, 0));
    const cb_page_batch batch = {
        .mesh_size = (uint32_t)b.bytes.size, .slot_count = 1, .instance_count = 1};
    cb_page_material_write(&(cb_page_material){.name = "brick"}, &b.bytes);
    cb_writer page = {0};
    cb_art_page_write(&(cb_page_head){{0, 0, 0}, 1, 1, 1, 0}, &batch, &batch.mesh_size,
                      &(cb_art_instance){{{1}, {0, 1}, {0, 0, 1}}}, cb_writer_bytes(&b.bytes),
                      &page);
    assert_true(page_is_accepted(page.data, page.size));
    for (size_t i = 0; i < page.size; i++) {
        assert_false(page_is_accepted(page.data, i));
        for (int bit = 0; bit < 8; bit++) {
            page.data[i] ^= (uint8_t)(1 << bit);
            page_is_accepted(page.data, page.size);
            page.data[i] ^= (uint8_t)(1 << bit);
        }
    }
    cb_writer_free(&page);
    free_baked(&b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_shrink_and_keep_within_their_errors),
        cmocka_unit_test(a_wall_of_loose_panels_is_not_eaten_away),
        cmocka_unit_test(deviation_sees_the_middle_of_a_hole),
        cmocka_unit_test(a_smooth_mesh_is_welded_and_ordered_for_the_gpu),
        cmocka_unit_test(a_vast_fan_is_not_simplified),
        cmocka_unit_test(normals_come_back_within_a_degree),
        cmocka_unit_test(wide_indices_come_back),
        cmocka_unit_test(damage_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

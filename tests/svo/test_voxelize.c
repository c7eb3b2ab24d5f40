#include "base/random.h"
#include "svo/slice.h"
#include "svo/voxelize.h"
#include "tests/support/check.h"
#include "tests/svo/reference.h"

enum { SIDE = 27, COLUMNS = SIDE * SIDE, SOUP = 60 };

static cb_columns voxelize(const cb_voxel_face *faces, size_t count, bool portable)
{
    cb_voxelizer voxelizer = {SIDE, SIDE, .tag_reach = 2, .portable = portable};
    for (size_t i = 0; i < count; i++) {
        assert_true(cb_voxelizer_add(&voxelizer, &faces[i]));
    }
    cb_columns columns;
    assert_that(cb_voxelizer_run(&voxelizer, &columns), "out of memory");
    cb_voxelizer_free(&voxelizer);
    return columns;
}

static void assert_same_and_free(cb_columns a, cb_columns b)
{
    assert_memory_equal(a.starts, b.starts, (COLUMNS + 1) * sizeof *a.starts);
    for (size_t i = 0; i < a.spans.count; i++) {
        const cb_span *p = &a.spans.items[i], *q = &b.spans.items[i];
        assert_true(p->low == q->low && p->high == q->high && p->tag == q->tag);
    }
    cb_columns_free(&a);
    cb_columns_free(&b);
}

// Where snapping leaves it, and never on a cell's border, where Recast fills both sides.
static double off_border(uint64_t *seed, double middle, double reach)
{
    return (floor(cb_random_between(seed, middle - reach, middle + reach) * 128) + 0.5) / 128;
}

// From a speck to one that overhangs the grid.
static cb_voxel_face random_face(uint64_t *seed)
{
    const double reach = 0.5 * (1 << cb_random_below(seed, 8));
    const double x = cb_random_between(seed, 0, SIDE), z = cb_random_between(seed, 0, SIDE);
    const double y = cb_random_between(seed, 100, 200);
    cb_voxel_face face = {.tag = (uint16_t)cb_random_below(seed, 4), .blocks = true};
    for (int i = 0; i < 3; i++) {
        face.corners[i].x = off_border(seed, x, reach);
        face.corners[i].y = off_border(seed, y, reach);
        face.corners[i].z = off_border(seed, z, reach);
    }
    return face;
}

// Every kind of face, half of them with corners on the cells' corners and middles.
static void random_soup(uint64_t *seed, cb_voxel_face faces[SOUP])
{
    static const uint8_t ranks[] = {0, 1, 2, CB_RANK_WATER};
    for (int i = 0; i < SOUP; i++) {
        faces[i] = random_face(seed);
        faces[i].rank = ranks[cb_random_below(seed, 4)];
        faces[i].is_water_surface = cb_random_below(seed, 16) == 0;
        faces[i].blocks = faces[i].rank != CB_RANK_WATER;
        for (int k = 0; k < 3 && i % 2; k++) {
            cb_vec3 *p = &faces[i].corners[k];
            *p = (cb_vec3){round(2 * p->x) / 2, round(p->y) - 150, round(2 * p->z) / 2};
        }
    }
}

// Recast works in floats, so it may round a height the other way or graze one more cell.
TEST(test_triangles_fill_the_cells_that_recast_fills)
{
    uint64_t seed = 1;
    int filled = 0, grazed = 0, rounded = 0;
    for (int round = 0; round < 3000; round++) {
        const cb_voxel_face face = random_face(&seed);
        reference_span wanted[COLUMNS];
        assert_true(reference_rasterize(face.corners, SIDE, wanted));
        cb_columns ours = voxelize(&face, 1, false);
        for (int i = 0; i < COLUMNS; i++) {
            // Some versions of Recast smear what lies off the grid into its first row and column.
            const uint32_t count = ours.starts[i + 1] - ours.starts[i];
            if (wanted[i].x == 0 || wanted[i].z == 0) {
                continue;
            }
            grazed += count != wanted[i].area;
            if (count && wanted[i].area) {
                const cb_span span = ours.spans.items[ours.starts[i]];
                assert_near(span.low, wanted[i].low, 1);
                assert_near(span.high, wanted[i].high, 1);
                assert_int_equal(span.tag, face.tag);
                rounded += span.low != wanted[i].low || span.high != wanted[i].high;
                filled++;
            }
        }
        cb_columns_free(&ours);
    }
    assert_that(filled > 100000 && grazed < filled / 10000 && rounded < filled / 200,
                "of %d cells, %d differ in cover and %d in height", filled, grazed, rounded);
}

TEST(test_avx2_and_portable_give_the_same_bits)
{
    if (!cb_slice_avx2()) {
        skip();
    }
    for (uint64_t round = 0, seed = 2; round < 300; round++) {
        cb_voxel_face faces[SOUP];
        random_soup(&seed, faces);
        const size_t count = round % 2 ? SOUP : 4; // In a crowd, merging could hide a difference.
        assert_same_and_free(voxelize(faces, count, false), voxelize(faces, count, true));
    }
}

TEST(test_the_order_of_faces_and_their_first_corner_do_not_matter)
{
    for (uint64_t round = 0, seed = 3; round < 200; round++) {
        cb_voxel_face faces[SOUP];
        random_soup(&seed, faces);
        const cb_columns before = voxelize(faces, SOUP, false);
        for (uint32_t i = 0; i < SOUP; i++) {
            const uint32_t other = cb_random_below(&seed, i + 1);
            const cb_voxel_face moved = faces[i];
            faces[i] = faces[other];
            faces[other] = moved;
            for (uint32_t k = 0; k < 3; k++) {
                faces[other].corners[k] = moved.corners[(k + i) % 3];
            }
        }
        assert_same_and_free(before, voxelize(faces, SOUP, false));
    }
}

TEST(test_spans_rise_and_never_touch)
{
    for (uint64_t round = 0, seed = 4; round < 100; round++) {
        cb_voxel_face faces[SOUP];
        random_soup(&seed, faces);
        cb_columns columns = voxelize(faces, SOUP, false);
        const cb_span *spans = columns.spans.items;
        for (int column = 0; column < COLUMNS; column++) {
            for (uint32_t i = columns.starts[column]; i < columns.starts[column + 1]; i++) {
                assert_true(spans[i].low <= spans[i].high);
                assert_true(i == columns.starts[column] || spans[i - 1].high < spans[i].low);
            }
        }
        cb_columns_free(&columns);
    }
}

TEST(test_faces_of_no_area_or_off_the_grid_fill_nothing)
{
    static const cb_vec3 corners[][3] = {
        {{3.5, 1, 3.5}, {3.5, 1, 3.5}, {3.5, 1, 3.5}},
        {{1, 1, 1}, {9, 4, 7}, {9, 4, 7}},
        {{0.1, 0.2, 0.3}, {1.1, 2.2, 3.3}, {7.1, 14.2, 21.3}},
        {{2.5, 0, 2.5}, {2.5, 9, 2.5}, {2.5, 4, 2.5}},
        {{NAN, 0, 0}, {0, 0, 9}, {9, 0, 0}},
        {{0, INFINITY, 0}, {0, 0, 9}, {9, 0, 0}},
        {{0, 0, -INFINITY}, {0, 0, 9}, {9, 0, 0}},
        {{-9, 0, 0}, {0, 0, 9}, {0, 0, 0}},
        {{0, 0, SIDE}, {0, 0, 1e12}, {9, 0, SIDE}},
    };
    for (size_t i = 0; i < CB_COUNT_OF(corners); i++) {
        cb_voxel_face face = {.tag = 1, .blocks = true, .rank = 1};
        memcpy(face.corners, corners[i], sizeof face.corners);
        cb_columns columns = voxelize(&face, 1, false);
        assert_that(columns.spans.count == 0, "face %zu fills cells", i);
        cb_columns_free(&columns);
    }
}

TEST(test_a_vast_floor_lies_at_its_own_height_in_every_cell)
{
    const cb_voxel_face face = {
        {{-1e9, -7e7, -1e9}, {0, -7e7, 1e9}, {1e9, -7e7, -1e9}}, .tag = 5, .blocks = true};
    cb_columns columns = voxelize(&face, 1, false);
    assert_int_equal(columns.spans.count, COLUMNS);
    for (int i = 0; i < COLUMNS; i++) {
        const cb_span span = columns.spans.items[i];
        assert_true(span.low == -70000000 && span.high == -70000000 && span.tag == 5);
    }
    cb_columns_free(&columns);
}

TEST(test_a_solid_box_on_cell_borders_fills_exactly_its_own_cells)
{
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    cb_voxel_face faces[12];
    for (int i = 0; i < 12; i++) {
        faces[i] = (cb_voxel_face){.blocks = true, .rank = 1};
        for (int k = 0; k < 3; k++) {
            const int bits = sides[i / 2][k ? k + i % 2 : 0];
            faces[i].corners[k] = (cb_vec3){bits & 1 ? 9 : 4, bits & 2 ? 30 : -5, bits & 4 ? 8 : 3};
        }
    }
    cb_columns columns = voxelize(faces, 12, false);
    for (int i = 0; i < COLUMNS; i++) {
        const bool inside = i % SIDE >= 4 && i % SIDE < 9 && i / SIDE >= 3 && i / SIDE < 8;
        assert_int_equal(columns.starts[i + 1] - columns.starts[i], inside);
    }
    for (size_t i = 0; i < columns.spans.count; i++) {
        assert_true(columns.spans.items[i].low == -5 && columns.spans.items[i].high == 30);
    }
    cb_columns_free(&columns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_triangles_fill_the_cells_that_recast_fills),
        cmocka_unit_test(test_avx2_and_portable_give_the_same_bits),
        cmocka_unit_test(test_the_order_of_faces_and_their_first_corner_do_not_matter),
        cmocka_unit_test(test_spans_rise_and_never_touch),
        cmocka_unit_test(test_faces_of_no_area_or_off_the_grid_fill_nothing),
        cmocka_unit_test(test_a_vast_floor_lies_at_its_own_height_in_every_cell),
        cmocka_unit_test(test_a_solid_box_on_cell_borders_fills_exactly_its_own_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

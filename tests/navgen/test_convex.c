#include "base/maths.h"
#include "base/random.h"
#include "navgen/convex.h"
#include "tests/support/check.h"

enum { MOST_ROWS = 20, MOST_CORNERS = 2 * MOST_ROWS };

// Down its west side and up its east. The grid is coarse, so that lengths tie and corners line up.
static uint32_t random_outline(uint64_t *seed, cb_recast_point *outline)
{
    const uint32_t rows = 2 + cb_random_below(seed, MOST_ROWS - 1);
    const uint32_t reach = 1 + cb_random_below(seed, 8), turn = cb_random_below(seed, 2 * rows);
    for (uint32_t i = 0; i < 2 * rows; i++) {
        const uint32_t aside = 1 + cb_random_below(seed, reach);
        outline[(i + turn) % (2 * rows)] =
            (cb_recast_point){(uint16_t)(i < rows ? 10 - aside : 10 + aside), 0,
                              (uint16_t)(2 * (i < rows ? i : 2 * rows - 1 - i))};
    }
    return 2 * rows;
}

TEST(test_triangles_join_into_the_polygons_that_recast_makes)
{
    uint64_t seed = 1;
    uint32_t joins = 0;
    for (int round = 0; round < 500; round++) {
        cb_recast_point outline[MOST_CORNERS];
        cb_recast_polygon ours[MOST_CORNERS], theirs[MOST_CORNERS];
        const uint32_t corners = random_outline(&seed, outline);
        uint32_t count, wanted;
        assert_int_equal(cb_recast_polygons(outline, corners, 3, ours, &count), CB_OK);
        assert_int_equal(count, corners - 2);
        assert_true(cb_convex_join(outline, ours, &count));
        assert_int_equal(cb_recast_polygons(outline, corners, CB_RECAST_CORNERS, theirs, &wanted),
                         CB_OK);
        assert_int_equal(count, wanted);
        assert_memory_equal(ours, theirs, count * sizeof *ours);
        joins += corners - 2 - count;
    }
    assert_true(joins > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_triangles_join_into_the_polygons_that_recast_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

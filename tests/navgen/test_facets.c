#include "base/random.h"
#include "navgen/facets.h"
#include "tests/support/check.h"

enum { SIDE = 24, STEP = 2 };

static cb_facets facets;

static cb_vec3 corner(uint32_t facet, int k)
{
    return facets.points[facets.items[facet].corners[k % 3]];
}

static bool holds(uint32_t facet, cb_vec3 at)
{
    for (int k = 0; k < 3; k++) {
        if (cb_triangle_normal(corner(facet, k), corner(facet, k + 1), at).y < 0) {
            return false;
        }
    }
    return true;
}

// A square or half of one, with points in line along its sides. Returns its area.
static double begin(uint64_t *seed)
{
    static const cb_vec3 square[] = {{0, 0, 0}, {0, 0, SIDE}, {SIDE, 0, SIDE}, {SIDE, 0, 0}};
    const uint32_t sides = 3 + cb_random_below(seed, 2);
    facets.point_count = 0;
    for (uint32_t k = 0; k < sides; k++) {
        const uint32_t parts = 1 + cb_random_below(seed, 7);
        for (uint32_t i = 0; i < parts; i++) {
            facets.points[facets.point_count++] =
                cb_lerp(square[k], square[(k + 1) % sides], (double)i / parts);
        }
    }
    cb_facets_begin(&facets);
    return SIDE * SIDE * (sides - 2) / 2.0;
}

static void assert_circle_is_empty(uint32_t facet)
{
    const cb_vec3 a = corner(facet, 0);
    const cb_vec3 b = cb_sub(corner(facet, 1), a), c = cb_sub(corner(facet, 2), a);
    const cb_vec3 normal = cb_cross(b, c);
    const cb_vec3 way = cb_sub(cb_scale(c, cb_dot(b, b)), cb_scale(b, cb_dot(c, c)));
    const cb_vec3 centre = cb_add(a, cb_scale(cb_cross(way, normal), 0.5 / cb_dot(normal, normal)));
    for (uint32_t i = 0; i < facets.point_count; i++) {
        assert_true(cb_distance(centre, facets.points[i]) > cb_distance(centre, a) - 1e-4);
    }
}

// On a lattice, many points fall on an edge, and many on a circle.
TEST(test_facets_tile_the_polygon_and_have_empty_circles)
{
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        double area = begin(&seed);
        for (int z = STEP; z < SIDE; z += STEP) {
            for (int x = STEP; x < z; x += STEP) {
                const cb_vec3 at = {x, 0, z};
                uint32_t facet = 0;
                while (facet < facets.count && !holds(facet, at)) {
                    facet++;
                }
                if (facet < facets.count && cb_random_below(&seed, 8) < (uint32_t)round % 8) {
                    cb_facets_insert(&facets, facet, at);
                }
            }
        }
        assert_int_equal(facets.count, 2 * facets.point_count - facets.rim_count - 2);
        for (uint32_t i = 0; i < facets.count; i++) {
            const double part = cb_triangle_normal(corner(i, 0), corner(i, 1), corner(i, 2)).y / 2;
            assert_true(part > 1e-6);
            assert_circle_is_empty(i);
            area -= part;
        }
        assert_true(fabs(area) < 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_facets_tile_the_polygon_and_have_empty_circles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

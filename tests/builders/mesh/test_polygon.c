#include "base/memory.h"
#include "base/random.h"
#include "builders/mesh/polygon.h"
#include "tests/support/check.h"

typedef CB_ARRAY(cb_vec3) ring;

static void add(ring *face, double x, double y)
{
    assert_that(CB_PUSH(*face, (cb_vec3){x, y, 0}), "out of memory");
}

// Triangles with the face's own edges cover it exactly if none is turned over, which is so if their
// areas add up to its own. Returns how far they exceed it, as a share, and frees the face.
static double excess(ring *face, const cb_transform *place)
{
    const uint32_t count = (uint32_t)face->count;
    uint32_t *corners = cb_allocate(NULL, count, 4 * sizeof *corners);
    cb_vec3 *placed = cb_allocate(NULL, count, sizeof *placed);
    assert_that(corners && placed && face->items, "out of memory");
    const cb_vec3 *p = face->items;
    double wanted = 0, found = 0, net = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = i;
        placed[i] = place ? cb_transform_point(place, p[i]) : p[i];
        wanted += cb_cross(p[i], p[(i + 1) % count]).z;
    }
    cb_error error;
    const uint32_t *t = corners + count;
    assert_ok(cb_polygon_triangulate(placed, corners, count, corners + count, &error), error);
    for (uint32_t i = 0; i + 2 < count; i++, t += 3) {
        assert_true(t[0] < count && t[1] < count && t[2] < count);
        const double twice = cb_triangle_normal(p[t[0]], p[t[1]], p[t[2]]).z;
        found += fabs(twice);
        net += twice;
    }
    assert_near(net, wanted, 1e-9 * found);
    free(corners);
    free(placed);
    free(face->items);
    return found / fabs(wanted) - 1;
}

static cb_transform anywhere(uint64_t *seed)
{
    double turn[4];
    for (int i = 0; i < 4; i++) {
        turn[i] = cb_random_between(seed, -1, 1);
    }
    return cb_transform_from_parts((cb_vec3){1, 1, 1}, turn, (cb_vec3){446000, 20, 4511000});
}

TEST(test_stars_in_any_plane_are_covered_exactly)
{
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        ring face = {0};
        const int count = 4 + i % 40;
        for (int k = 0; k < count; k++) {
            const double angle = 2 * CB_PI * (k + cb_random_between(&seed, 0, 0.9)) / count;
            const double radius = cb_random_between(&seed, 1, 30);
            add(&face, radius * cos(angle), radius * sin(angle));
        }
        const cb_transform place = anywhere(&seed);
        assert_near(excess(&face, &place), 0, 1e-9);
    }
}

// A skyline of whole numbers, so that many corners repeat or line up, with windows joined by slits.
static ring facade(uint64_t *seed, int bays)
{
    ring face = {0};
    for (int i = 0; i < bays; i++) {
        const double x = 3 * i;
        add(&face, x, 0);
        if (cb_random_below(seed, 2)) {
            const double path[][2] = {{1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}, {0, 0}};
            for (size_t k = 0; k < CB_COUNT_OF(path); k++) {
                add(&face, x + path[k][0], path[k][1]);
            }
        }
    }
    add(&face, 3 * bays, 0);
    for (int x = 3 * bays; x > 0; x--) {
        const double height = 3 + cb_random_below(seed, 3);
        add(&face, x, height);
        add(&face, x - 1, height);
    }
    return face;
}

TEST(test_keyholes_and_repeated_and_collinear_corners_are_covered_exactly)
{
    uint64_t seed = 2;
    for (int i = 0; i < 3000; i++) {
        ring face = facade(&seed, 1 + i % 8);
        const cb_transform place = anywhere(&seed);
        assert_near(excess(&face, i % 3 ? &place : NULL), 0, 1e-9);
    }
}

TEST(test_a_bent_face_is_covered_as_seen_from_its_front)
{
    uint64_t seed = 3;
    for (int i = 0; i < 200; i++) {
        ring face = facade(&seed, 3);
        for (size_t k = 0; k < face.count; k++) {
            face.items[k].z = 0.3 * sin(face.items[k].x + face.items[k].y);
        }
        assert_near(excess(&face, NULL), 0, 1e-9);
    }
}

TEST(test_faces_of_many_corners_stay_within_the_bound_on_work)
{
    uint64_t seed = 4;
    ring wall = facade(&seed, 2000), spiral = {0};
    assert_near(excess(&wall, NULL), 0, 1e-9);
    for (int i = -10000; i < 10000; i++) {
        const double angle = abs(i) * 0.01, radius = 5 + angle + (i < 0 ? 0 : 3);
        add(&spiral, radius * cos(angle), radius * sin(angle));
    }
    assert_near(excess(&spiral, NULL), 0, 1e-9);
}

TEST(test_an_outline_that_crosses_itself_still_gets_all_its_triangles)
{
    uint64_t seed = 5;
    for (int i = 0; i < 500; i++) {
        ring face = {0};
        for (int k = 0; k < 5 + i % 60; k++) {
            const double x = cb_random_below(&seed, 6);
            add(&face, x, cb_random_below(&seed, 6));
        }
        assert_false(excess(&face, NULL) < -1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_stars_in_any_plane_are_covered_exactly),
        cmocka_unit_test(test_keyholes_and_repeated_and_collinear_corners_are_covered_exactly),
        cmocka_unit_test(test_a_bent_face_is_covered_as_seen_from_its_front),
        cmocka_unit_test(test_faces_of_many_corners_stay_within_the_bound_on_work),
        cmocka_unit_test(test_an_outline_that_crosses_itself_still_gets_all_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

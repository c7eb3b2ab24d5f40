#include "base/random.h"
#include "builders/solid/sight.h"
#include "tests/support/check.h"

enum { SIDE = 60, LOOKS = SIDE * SIDE };

// Half of the unit square at (x, z), level.
static void add_triangle(cb_mesh *mesh, double x, double y, double z, bool faces_up)
{
    const uint32_t a = (uint32_t)mesh->vertices.count;
    assert_true(
        CB_PUSH(mesh->vertices, (cb_vec3){x, y, z}) &&
        CB_PUSH(mesh->vertices, (cb_vec3){x, y, z + 1}) &&
        CB_PUSH(mesh->vertices, (cb_vec3){x + 1, y, z}) &&
        CB_PUSH(mesh->triangles, (cb_triangle){{a, a + 2 - faces_up, a + 1 + faces_up}, 0}));
}

TEST(test_a_look_finds_the_nearest_face_and_tries_few_others)
{
    static bool wanted[LOOKS];
    cb_mesh mesh = {0};
    uint64_t seed = 1;
    for (int i = 0; i < LOOKS; i++) {
        const int x = i % SIDE, z = i / SIDE;
        const double depth = cb_random_between(&seed, -0.4, 2);
        const bool faces_up = cb_random_below(&seed, 2);
        add_triangle(&mesh, x, -3, z, !faces_up);
        add_triangle(&mesh, x, -depth, z, faces_up);
        add_triangle(&mesh, x, 1, z, !faces_up);
        wanted[i] = !faces_up || depth <= 0.5;
    }
    cb_sight sight = cb_sight_of(&mesh);
    const int64_t tries = sight.tries_left;
    for (int i = 0; i < LOOKS; i++) {
        const int x = i % SIDE, z = i / SIDE;
        bool is_walled;
        assert_true(cb_sight_look(&sight, (cb_vec3){x + 0.3, 0, z + 0.3}, (cb_vec3){0, -1, 0}, 0.5,
                                  &is_walled));
        assert_int_equal(is_walled, wanted[i]);
    }
    assert_true(tries - sight.tries_left < 200 * LOOKS);
    cb_sight_free(&sight);
    cb_mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_look_finds_the_nearest_face_and_tries_few_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

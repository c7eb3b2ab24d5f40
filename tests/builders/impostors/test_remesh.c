#include "base/random.h"
#include "tests/builders/impostors/portrait.h"
#include "tests/support/check.h"

typedef struct model {
    cb_transform place;
    CB_ARRAY(cb_building_face) faces;
} model;

static model model_at(cb_vec3 position, double yaw_degrees)
{
    double sine, cosine;
    cb_sin_cos_degrees(yaw_degrees, &sine, &cosine);
    return (model){.place = {{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}, position}};
}

static void add_triangle(model *self, cb_vec3 a, cb_vec3 b, cb_vec3 c)
{
    const cb_transform *t = &self->place;
    const cb_building_face face = {
        .corners = {cb_transform_point(t, a), cb_transform_point(t, b), cb_transform_point(t, c)}};
    assert_true(CB_PUSH(self->faces, face));
}

// Panels that do not quite touch, n by n of them.
static void add_wall(model *self, cb_vec3 from, cb_vec3 u, cb_vec3 v, int n)
{
    const cb_vec3 across = cb_scale(u, 0.995 / n), up = cb_scale(v, 0.995 / n);
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            const cb_vec3 a = cb_add(
                from, cb_add(cb_scale(u, (column + 0.0025) / n), cb_scale(v, (row + 0.0025) / n)));
            add_triangle(self, a, cb_add(a, across), cb_add(cb_add(a, across), up));
            add_triangle(self, a, cb_add(cb_add(a, across), up), cb_add(a, up));
        }
    }
}

// It has no floor.
static void add_box(model *self, cb_vec3 low, cb_vec3 size, int n)
{
    const cb_vec3 x = {size.x, 0, 0}, y = {0, size.y, 0}, z = {0, 0, size.z};
    add_wall(self, low, y, x, n);
    add_wall(self, low, z, y, n);
    add_wall(self, cb_add(low, z), x, y, n);
    add_wall(self, cb_add(low, x), y, z, n);
    add_wall(self, cb_add(low, y), z, x, n);
}

static cb_remeshed remesh(const model *self)
{
    cb_remeshed mesh = {0};
    assert_true(cb_remesh(
        &(cb_building){.faces = self->faces.items, .face_count = self->faces.count}, &mesh));
    assert_true(mesh.indices.count / 3 <= CB_MAX(100, self->faces.count / 10));
    return mesh;
}

// Frees both.
static void assert_overlap(model *self, cb_remeshed *mesh, double least)
{
    portrait_faces source = {0}, copy = portrait_faces_of_mesh(mesh);
    for (size_t i = 0; i < self->faces.count; i++) {
        const cb_vec3 *at = self->faces.items[i].corners;
        assert_true(CB_PUSH(source, (portrait_face){.corners = {at[0], at[1], at[2]}}));
    }
    const double overlap = portrait_compare(&source, &copy, true).overlap;
    assert_that(overlap >= least, "the silhouettes overlap by %.3f", overlap);
    free(source.items);
    free(copy.items);
    free(self->faces.items);
    cb_remeshed_free(mesh);
}

static double volume_of(const cb_remeshed *mesh)
{
    const cb_vec3 *at = mesh->vertices.items;
    double volume = 0;
    for (const uint32_t *t = mesh->indices.items; t < mesh->indices.items + mesh->indices.count;
         t += 3) {
        volume +=
            cb_dot(cb_sub(at[t[0]], at[0]), cb_triangle_normal(at[t[0]], at[t[1]], at[t[2]])) / 6;
    }
    return volume;
}

TEST(test_a_turned_tower_of_panels_far_from_zero_becomes_a_closed_box)
{
    model tower = model_at((cb_vec3){4e6, 10, -3e6}, -27);
    add_box(&tower, (cb_vec3){0}, (cb_vec3){20, 60, 14}, 12);
    cb_remeshed mesh = remesh(&tower);
    assert_near(cb_dot(mesh.axis, tower.place.x), 1, 1e-6);
    assert_in_range(mesh.indices.count / 3, 12, 24);
    assert_near(volume_of(&mesh), 20 * 60 * 14, 0.01 * 20 * 60 * 14);
    assert_overlap(&tower, &mesh, 0.98);
}

TEST(test_a_pitched_roof_has_a_ridge_and_no_steps)
{
    model house = model_at((cb_vec3){5, 0, 5}, 40);
    add_box(&house, (cb_vec3){0}, (cb_vec3){12, 5, 8}, 6);
    add_wall(&house, (cb_vec3){0, 5, 0}, (cb_vec3){0, 3, 4}, (cb_vec3){12, 0, 0}, 6);
    add_wall(&house, (cb_vec3){0, 5, 8}, (cb_vec3){12, 0, 0}, (cb_vec3){0, 3, -4}, 6);
    add_triangle(&house, (cb_vec3){0, 5, 0}, (cb_vec3){0, 5, 8}, (cb_vec3){0, 8, 4});
    add_triangle(&house, (cb_vec3){12, 5, 8}, (cb_vec3){12, 5, 0}, (cb_vec3){12, 8, 4});
    cb_remeshed mesh = remesh(&house);
    double top = 0;
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        const cb_vec3 at = cb_sub(mesh.vertices.items[i], house.place.origin);
        const double roof = 8 - 0.75 * fabs(cb_dot(at, house.place.z) - 4);
        assert_true(at.y <= roof + 0.1);
        top = CB_MAX(top, at.y);
    }
    assert_near(top, 8, 0.05);
    assert_near(volume_of(&mesh), 12 * 8 * 6.5, 0.02 * 12 * 8 * 6.5);
    assert_overlap(&house, &mesh, 0.98);
}

TEST(test_a_sign_of_no_thickness_shows_from_both_sides)
{
    model sign = model_at((cb_vec3){0}, 10);
    add_wall(&sign, (cb_vec3){0}, (cb_vec3){30, 0, 0}, (cb_vec3){0, 10, 0}, 15);
    cb_remeshed mesh = remesh(&sign);
    assert_overlap(&sign, &mesh, 0.97);
}

TEST(test_faces_without_area_give_nothing)
{
    model line = model_at((cb_vec3){0}, 0);
    add_triangle(&line, (cb_vec3){0}, (cb_vec3){0, 5, 0}, (cb_vec3){0, 10, 0});
    add_triangle(&line, (cb_vec3){0}, (cb_vec3){0}, (cb_vec3){0});
    cb_remeshed mesh = remesh(&line);
    assert_int_equal(mesh.indices.count, 0);
    cb_remeshed_free(&mesh);
    free(line.faces.items);
}

TEST(test_heaps_of_boxes_keep_their_silhouettes)
{
    uint64_t seed = 7;
    for (int round = 0; round < 6; round++) {
        model heap = model_at((cb_vec3){100, 0, -50}, cb_random_between(&seed, 0, 360));
        for (int i = 0; i < 4; i++) {
            const cb_vec3 low = {cb_random_between(&seed, -15, 0), 0,
                                 cb_random_between(&seed, -15, 0)};
            const cb_vec3 size = {cb_random_between(&seed, 8, 25), cb_random_between(&seed, 6, 50),
                                  cb_random_between(&seed, 8, 25)};
            add_box(&heap, low, size, 3);
        }
        cb_remeshed mesh = remesh(&heap);
        assert_overlap(&heap, &mesh, 0.95);
    }
}

// The second comes from the memo, and must land in its own place.
TEST(test_a_model_placed_twice_is_the_same_shape_in_each_place)
{
    model models[2] = {model_at((cb_vec3){0}, 0), model_at((cb_vec3){700, 3, -90}, -30)};
    size_t counts[2];
    for (int i = 0; i < 2; i++) {
        add_box(&models[i], (cb_vec3){0}, (cb_vec3){20, 10, 20}, 6);
        add_box(&models[i], (cb_vec3){0, 10, 0}, (cb_vec3){10, 20, 10}, 6);
        cb_remeshed mesh = remesh(&models[i]);
        counts[i] = mesh.indices.count;
        assert_overlap(&models[i], &mesh, 0.97);
    }
    assert_int_equal(counts[0], counts[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_turned_tower_of_panels_far_from_zero_becomes_a_closed_box),
        cmocka_unit_test(test_a_pitched_roof_has_a_ridge_and_no_steps),
        cmocka_unit_test(test_a_sign_of_no_thickness_shows_from_both_sides),
        cmocka_unit_test(test_faces_without_area_give_nothing),
        cmocka_unit_test(test_heaps_of_boxes_keep_their_silhouettes),
        cmocka_unit_test(test_a_model_placed_twice_is_the_same_shape_in_each_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

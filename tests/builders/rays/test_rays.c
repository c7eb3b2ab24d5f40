// The wrapper of Embree, against answers from geometry.
#include "base/random.h"
#include "builders/rays/rays.h"
#include "tests/support/check.h"

static cb_rays *new_set(void)
{
    cb_rays *rays;
    cb_error error;
    assert_ok(cb_rays_create(&rays, &error), error);
    return rays;
}

static void finish(cb_rays *rays)
{
    cb_error error;
    assert_ok(cb_rays_finish(rays, &error), error);
}

// The square from (0, 0) to (1, 1) in X and Z, facing up, with the texture spread over it.
static void add_floor(cb_rays *rays, float y, const cb_rays_material *material)
{
    const cb_rays_face halves[2] = {
        {{{0, y, 0}, {0, y, 1}, {1, y, 1}}, {{0, 0}, {0, 1}, {1, 1}}, 7, material},
        {{{0, y, 0}, {1, y, 1}, {1, y, 0}}, {{0, 0}, {1, 1}, {1, 0}}, 7, material}};
    assert_true(cb_rays_add(rays, &halves[0]) && cb_rays_add(rays, &halves[1]));
}

static cb_ray down_at(float x, float z)
{
    return (cb_ray){{x, 10, z}, {0, -1, 0}, 0, INFINITY};
}

static cb_rays_surface surface_on(const cb_rays *rays, cb_ray ray, cb_rays_hit *hit)
{
    assert_true(cb_rays_first(rays, &ray, hit));
    assert_true(cb_rays_blocked(rays, &ray));
    return cb_rays_surface_at(rays, &ray, hit);
}

TEST(test_an_empty_set_stops_nothing)
{
    cb_rays *rays = new_set();
    finish(rays);
    const cb_ray ray = down_at(0, 0);
    cb_rays_hit hit;
    assert_false(cb_rays_first(rays, &ray, &hit) || cb_rays_blocked(rays, &ray));
    assert_int_equal(hit.face, CB_RAYS_MISS);
    cb_rays_destroy(rays);
}

TEST(test_a_hit_tells_its_place_side_and_surface)
{
    const cb_image texture = {2, 1, (uint8_t[]){255, 0, 0, 255, 0, 188, 0, 255}};
    const cb_rays_material material = {
        .color = {0.5F, 1, 1}, .emission = {0, 0, 3}, .reflectance = 0.25F, .texture = &texture};
    cb_rays *rays = new_set();
    add_floor(rays, 2, &material);
    finish(rays);
    cb_rays_hit hit;
    cb_rays_surface surface = surface_on(rays, down_at(0.25F, 0.75F), &hit);
    assert_true(hit.face == 0 && !hit.is_back && surface.tag == 7);
    assert_near(hit.distance, 8, 1e-6);
    assert_near(surface.position[0], 0.25, 1e-6);
    assert_near(surface.position[2], 0.75, 1e-6);
    assert_true(surface.normal[1] == 1 && surface.albedo[0] == 0.5F && surface.albedo[1] == 0);
    assert_true(surface.emission[2] == 3 && surface.reflectance == 0.25F);
    const cb_ray grazing = cb_ray_leaving(&surface, (float[]){1, 0, 0});
    assert_false(cb_rays_blocked(rays, &grazing));

    surface = surface_on(rays, (cb_ray){{0.75F, 0, 0.25F}, {0, 1, 0}, 0, 3}, &hit);
    assert_true(hit.face == 1 && hit.is_back && surface.normal[1] == -1);
    assert_near(surface.albedo[1], 0.5, 0.005);
    assert_false(cb_rays_blocked(rays, &(cb_ray){{0.75F, 0, 0.25F}, {0, 1, 0}, 0, 1.9F}));
    cb_rays_destroy(rays);
}

TEST(test_rays_pass_through_cut_outs)
{
    const cb_image texture = {2, 1, (uint8_t[]){9, 9, 9, 100, 9, 9, 9, 200}};
    const cb_rays_material leaves = {.texture = &texture, .alpha_cutoff = 0.5F};
    cb_rays *rays = new_set();
    add_floor(rays, 5, &leaves);
    add_floor(rays, 0, NULL);
    finish(rays);
    cb_ray batch[11];
    cb_rays_hit hits[11], alone;
    bool blocked[11];
    for (int i = 0; i < 11; i++) {
        batch[i] = down_at(i % 2 ? 0.7F : 0.3F, 0.05F + 0.08F * (float)i);
    }
    cb_rays_first_batch(rays, batch, 11, hits);
    for (int i = 0; i < 11; i++) {
        assert_true(cb_rays_first(rays, &batch[i], &alone) && alone.face == hits[i].face);
        assert_near(hits[i].distance, i % 2 ? 5 : 10, 1e-5);
        batch[i].far = 9;
    }
    cb_rays_blocked_batch(rays, batch, 11, blocked);
    for (int i = 0; i < 11; i++) {
        assert_true(blocked[i] == (i % 2) && cb_rays_blocked(rays, &batch[i]) == (i % 2));
    }
    cb_rays_destroy(rays);
}

TEST(test_a_mirrored_instance_keeps_its_front)
{
    cb_rays *rays = new_set(), *shape = cb_rays_add_shape(rays);
    add_floor(shape, 1, NULL);
    add_floor(rays, 0, NULL);
    assert_true(
        cb_rays_place(rays, shape, &(cb_transform){{2, 0, 0}, {0, 3, 0}, {0, 0, 1}, {10, 0, 0}}));
    assert_true(
        cb_rays_place(rays, shape, &(cb_transform){{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-5, 0, 0}}));
    finish(rays);
    const float xs[] = {11.5F, -5.2F, 0.2F}, heights[] = {3, 1, 0};
    const uint32_t instances[] = {0, 1, CB_RAYS_MISS};
    for (int i = 0; i < 3; i++) {
        cb_rays_hit hit;
        const cb_rays_surface surface = surface_on(rays, down_at(xs[i], 0.5F), &hit);
        assert_true(hit.instance == instances[i] && !hit.is_back && surface.normal[1] == 1);
        assert_near(surface.position[0], xs[i], 1e-5);
        assert_near(hit.distance, 10 - heights[i], 1e-5);
    }
    cb_rays_destroy(rays);
}

// Faces that overlap in one plane, so that nearly every ray is a tie.
TEST(test_the_order_of_faces_settles_no_tie)
{
    enum { COUNT = 200 };
    cb_rays_face faces[COUNT] = {0};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < COUNT; i++) {
        for (int k = 0; k < 6; k++) {
            faces[i].corners[k / 2][k % 2 ? 2 : 0] = (float)cb_random_between(&seed, -1, 2);
        }
        faces[i] = i % 5 == 4 ? faces[i - 1] : faces[i];
        faces[i].tag = i;
    }
    cb_rays *forward = new_set(), *backward = new_set();
    for (int i = 0; i < COUNT; i++) {
        assert_true(cb_rays_add(forward, &faces[i]) &&
                    cb_rays_add(backward, &faces[COUNT - 1 - i]));
    }
    finish(forward);
    finish(backward);
    for (int i = 0; i < 500; i++) {
        const cb_ray ray =
            down_at((float)cb_random_between(&seed, 0, 1), (float)cb_random_between(&seed, 0, 1));
        cb_rays_hit hit;
        assert_int_equal(surface_on(forward, ray, &hit).tag, surface_on(backward, ray, &hit).tag);
    }
    cb_rays_destroy(forward);
    cb_rays_destroy(backward);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_empty_set_stops_nothing),
        cmocka_unit_test(test_a_hit_tells_its_place_side_and_surface),
        cmocka_unit_test(test_rays_pass_through_cut_outs),
        cmocka_unit_test(test_a_mirrored_instance_keeps_its_front),
        cmocka_unit_test(test_the_order_of_faces_settles_no_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

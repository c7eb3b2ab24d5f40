// Scenes on which stock Recast clamps, drops or misjoins floors.
#include "tests/builders/nav/site.h"
#include "tests/support/command.h"

static cb_box square(double half, double y)
{
    return (cb_box){{-half, y, -half}, {half, y, half}};
}

TEST(floors_kilometres_apart_keep_their_heights)
{
    const double heights[] = {-4000, 0, 450, 4000, 90000};
    FILE *mesh = site_mesh_begin();
    for (size_t i = 0; i < CB_COUNT_OF(heights); i++) {
        site_mesh_box(mesh, square(10, heights[i]), SIDE_TOP);
    }
    site_mesh_end(mesh);
    site s = site_bake("'settings': {'cell_height': 0.05},", SITE_MESH);
    for (size_t i = 0; i < CB_COUNT_OF(heights); i++) {
        const cb_vec3 from = {-5, heights[i], -5}, to = {5, heights[i], 5};
        cb_vec3 point;
        assert_int_equal(cb_nav_find_nearest(s.query, from, 1, &point), CB_OK);
        assert_near(point.y, heights[i], 0.01);
        assert_near(site_path_length(&s, from, to), sqrt(200), 0.01);
    }
    site_close(&s);
}

TEST(a_slope_too_tall_for_detour_is_refused_with_a_remedy)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_quad(mesh, (cb_vec3){0, 0, 0}, (cb_vec3){0, 50, 32}, (cb_vec3){32, 100, 32},
                   (cb_vec3){32, 50, 0});
    site_mesh_end(mesh);
    write_scene("scene.json", "{'version': 1, 'settings': {'cell_height': 0.001, 'tile_size': 32},"
                              "'agents': {'goat': {'slope': 70, 'climb': 1}},"
                              "'objects': [{'type': 'mesh', 'file': 'site.obj'}]}");
    const command_result *result =
        citybake(2, "build", "scene.json", "-o", "world", "--only", "nav", "--no-cache");
    assert_non_null(strstr(result->err, "raise settings.cell_height"));
}

TEST(a_hundred_storeys_are_one_walk)
{
    // Landings at alternate ends, joined by ramps on alternate sides.
    FILE *mesh = site_mesh_begin();
    for (int storey = 0; storey <= 100; storey++) {
        const double y = 3 * storey, way = storey % 2 ? -1 : 1;
        site_mesh_box(mesh, (cb_box){{-6 * way - 2, y, -4}, {-6 * way + 2, y, 4}}, SIDE_TOP);
        site_mesh_quad(mesh, (cb_vec3){-4 * way, y, way}, (cb_vec3){-4 * way, y, 4 * way},
                       (cb_vec3){4 * way, y + 3, 4 * way}, (cb_vec3){4 * way, y + 3, way});
    }
    site_mesh_end(mesh);
    site s = site_bake("'settings': {'tile_size': 32},",
                       "{'type': 'mesh', 'file': 'site.obj', 'position': [16, 0, 16]}");
    for (int storey = 0; storey <= 100; storey++) {
        assert_true(site_has_floor(&s, storey % 2 ? 22 : 10, 3 * storey, 16));
    }
    const double length = site_path_length(&s, (cb_vec3){10, 0, 16}, (cb_vec3){10, 300, 16});
    assert_that(length > 100 * (8.5 + 2) && length < 100 * (8.5 + 7), "it is %g m", length);
    site_close(&s);
}

TEST(a_tile_holds_more_than_65535_vertices)
{
    enum { ROWS = 40, STOREYS = 8 };
    FILE *mesh = site_mesh_begin();
    for (int x = 1; x <= ROWS; x++) {
        for (int z = 1; z <= ROWS; z++) {
            const cb_vec3 foot = {3 * x + 0.05, 0, 3 * z + 0.05};
            site_mesh_box(mesh, (cb_box){foot, cb_add(foot, (cb_vec3){0.9, 3 * STOREYS, 0.9})},
                          SIDES_ALL);
        }
    }
    for (int storey = 0; storey < STOREYS; storey++) {
        site_mesh_box(mesh, (cb_box){{0, 3 * storey, 0}, {126, 3 * storey, 126}}, SIDE_TOP);
    }
    site_mesh_end(mesh);
    site s = site_bake("", SITE_MESH);
    const uint32_t vertices = site_measure().most_vertices;
    assert_that(vertices > 65535, "the tile has only %u vertices", vertices);
    for (int storey = 0; storey < STOREYS; storey++) {
        const double y = 3 * storey;
        for (int i = 1; i <= ROWS; i++) {
            assert_true(site_has_floor(&s, 3 * i + 2, y, 3 * i + 2));
            assert_false(site_has_floor(&s, 3 * i + 0.5, y, 3 * i + 0.5));
        }
        assert_near(site_path_length(&s, (cb_vec3){62, y, 2}, (cb_vec3){62, y, 124}), 122, 2);
    }
    site_close(&s);
}

TEST(triangles_without_area_block_nothing)
{
    write_text("site.obj", "v -9 1 0\nv 0 1 0\nv 9 1 0\nv 3 0 3\nv 3 1 3\nv 3 2 3\n"
                           "v -7.1 0.7 -3.3\nv 0.1 0.9 -1.1\nv 7.3 1.1 1.1\n"
                           "v 50 9 50\nv 50 9 51\nv 51 9 50\n"
                           "f 1 2 3\nf 1 1 3\nf 2 2 2\nf 4 5 6\nf 7 8 9\nf 10 11 12\n");
    site s = site_bake("", SITE_GROUND);
    const double open_area = site_measure().area_m2;
    site_close(&s);
    s = site_bake("", SITE_GROUND SITE_MESH);
    assert_near(site_measure().area_m2, open_area, 1e-6);
    site_close(&s);
}

TEST(seams_join_only_what_the_agent_can_climb)
{
    const double steps[] = {0, 0.4, 0.9, 1.1, 1.8, 2.7};
    for (size_t i = 0; i < CB_COUNT_OF(steps); i++) {
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){{-10, -1, 2}, {0, 0, 12}}, SIDES_ALL);
        site_mesh_box(mesh, (cb_box){{0, -1, 2}, {10, steps[i], 12}}, SIDES_ALL);
        site_mesh_end(mesh);
        site s = site_bake("'agents': {'goat': {'climb': 0.9}},", SITE_MESH);
        const double length = site_path_length(&s, (cb_vec3){-5, 0, 7}, (cb_vec3){5, steps[i], 7});
        assert_that((length < 11) == (steps[i] <= 0.9), "a step of %g m: %g m", steps[i], length);
        site_close(&s);
    }
}

TEST(a_ramp_across_a_seam_does_not_join_the_floor_beneath)
{
    // It falls along the seam, from well above the floor to 2 m above it.
    FILE *mesh = site_mesh_begin();
    site_mesh_quad(mesh, (cb_vec3){-5, 2, 2}, (cb_vec3){-5, 14, 22}, (cb_vec3){5, 14, 22},
                   (cb_vec3){5, 2, 2});
    site_mesh_end(mesh);
    site s = site_bake("'agents': {'goat': {'climb': 0.9}},", SITE_GROUND SITE_MESH);
    const cb_vec3 on_ramp = {-3, 8, 12};
    assert_near(site_path_length(&s, on_ramp, (cb_vec3){3, 8, 12}), 6, 0.05);
    assert_true(isinf(site_path_length(&s, on_ramp, (cb_vec3){3, 0, 12})));
    site_close(&s);
}

// From a wall that faces +X to the mesh.
static double clearance_of_wall(double x)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, (cb_box){{x - 4, 0, -31}, {x, 3, 31}}, SIDES_ALL);
    site_mesh_end(mesh);
    site s = site_bake("'settings': {'tile_size': 32},", SITE_GROUND SITE_MESH);
    cb_vec3 point;
    assert_int_equal(cb_nav_find_nearest(s.query, (cb_vec3){x, 0, 9}, 2, &point), CB_OK);
    site_close(&s);
    return point.x - x;
}

TEST(a_wall_beside_a_tile_leaves_no_phantom_in_it)
{
    // Each half of a cell, from the tile's side to beyond its border.
    for (int i = 0; i < 12; i++) {
        assert_near(clearance_of_wall(-i / 8.0), clearance_of_wall(-10 - i / 8.0), 0.1);
    }
}

static double hill(double x, double z)
{
    return 1.5 * sin(x / 5) * cos(z / 7);
}

static cb_vec3 on_hill(cb_vec3 centre, double x, double z)
{
    return cb_add(centre, (cb_vec3){x, hill(x, z), z});
}

TEST(hills_far_from_the_origin_bake_as_they_do_near_it)
{
    const cb_vec3 centres[] = {{0, 0, 0}, {445952, 300, -5411968}, {-99999744, -8000, 99999744}};
    double areas[CB_COUNT_OF(centres)];
    for (size_t i = 0; i < CB_COUNT_OF(centres); i++) {
        const cb_vec3 c = centres[i];
        FILE *mesh = site_mesh_begin();
        for (int x = -20; x < 20; x++) {
            for (int z = -20; z < 20; z++) {
                site_mesh_quad(mesh, on_hill(c, x, z), on_hill(c, x, z + 1),
                               on_hill(c, x + 1, z + 1), on_hill(c, x + 1, z));
            }
        }
        site_mesh_end(mesh);
        site s = site_bake("", SITE_MESH);
        areas[i] = site_measure().area_m2;
        assert_near(areas[i], areas[0], 0.01);
        for (int x = -18; x <= 18; x += 2) {
            for (int z = -18; z <= 18; z += 2) {
                cb_vec3 point;
                assert_int_equal(cb_nav_find_nearest(s.query, on_hill(c, x, z), 1, &point), CB_OK);
                assert_near(point.y - c.y, hill(point.x - c.x, point.z - c.z), 0.35);
            }
        }
        assert_near(site_path_length(&s, on_hill(c, 0, -15), on_hill(c, 0, 15)), 30, 0.05);
        site_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(floors_kilometres_apart_keep_their_heights),
        scratch_test(a_slope_too_tall_for_detour_is_refused_with_a_remedy),
        scratch_test(a_hundred_storeys_are_one_walk),
        scratch_test(a_tile_holds_more_than_65535_vertices),
        scratch_test(triangles_without_area_block_nothing),
        scratch_test(seams_join_only_what_the_agent_can_climb),
        scratch_test(a_ramp_across_a_seam_does_not_join_the_floor_beneath),
        scratch_test(a_wall_beside_a_tile_leaves_no_phantom_in_it),
        scratch_test(hills_far_from_the_origin_bake_as_they_do_near_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

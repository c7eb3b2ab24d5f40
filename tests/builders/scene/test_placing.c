// Where objects land, and what they inherit.
#include "base/random.h"
#include "builders/scene/face.h"
#include "tests/builders/scene/loading.h"
#include "tests/support/bake.h"

TEST(a_box_is_closed_and_faces_outward_even_when_mirrored)
{
    cb_scene scene = load_scene("'objects': [{'type': 'box', 'size': [2, 3, 4], 'yaw': 30,"
                                "'scale': [-1, 2, 1], 'position': [7, 8, 9]}]");
    cb_face_cursor cursor = cb_face_cursor_of(&scene, &scene.instances.items[0]);
    double volume = 0;
    for (uint32_t i = 0; i < 12; i++) {
        cb_face face;
        assert_true(cb_face_at(&cursor, i, &face));
        volume += cb_dot(face.corners[0], cb_cross(face.corners[1], face.corners[2])) / 6;
    }
    assert_near(volume, 2 * 6 * 4, 1e-9);
    assert_int_equal(scene.triangle_count, 12);
    assert_int_equal(scene.meshes.items[0].mesh.piece_count, 1);
    cb_scene_free(&scene);
}

TEST(an_object_is_scaled_then_turned_then_moved)
{
    write_text("plate.obj", PLATE_OBJ);
    cb_scene scene = load_scene(
        "'objects': ["
        "{'type': 'mesh', 'file': 'plate.obj', 'scale': [3, 1, 1], 'yaw': 90, 'position': [10, 1, "
        "0]},"
        "{'type': 'mesh', 'file': './plate.obj', 'scale': [3, 1, 1], 'rotation': [0, 1, 0, 1],"
        " 'position': [10, 1, 0]},"
        "{'type': 'mesh', 'file': 'plate.obj', 'up': 'z', 'scale': [1, 5, 1]}]");
    for (size_t i = 0; i < 2; i++) {
        assert_point(placed_bounds(&scene, i).min, 10, 1, -6);
        assert_point(placed_bounds(&scene, i).max, 12, 1, 0);
    }
    assert_point(placed_bounds(&scene, 2).max, 2, 10, 0);
    assert_int_equal(scene.meshes.count, 2); // The cube, and one plate for three uses.
    assert_int_equal(scene.triangle_count, 6);
    cb_scene_free(&scene);
}

// The reference moves a point through each level in turn, with libm's sine and cosine.
TEST(nested_prefabs_move_a_point_as_each_level_would)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t random = seed;
        cb_writer text = {0};
        cb_vec3 p = {1, 2, 3};
        cb_writer_format(&text,
                         "'prefabs': {'p0': {'objects': [{" UNIT_BOX ", 'position': [1, 2, 3]}]}");
        for (int level = 1; level <= 5; level++) {
            double v[7];
            for (int i = 0; i < 7; i++) {
                v[i] = cb_random_between(&random, -2, 2);
            }
            cb_writer_format(
                &text,
                ", 'p%d': {'objects': [{'type': 'prefab', 'prefab': 'p%d', 'yaw': %.17g,"
                "'scale': [%.17g, %.17g, %.17g], 'position': [%.17g, %.17g, %.17g]}]}",
                level, level - 1, v[6] * 180, v[0], v[1], v[2], v[3], v[4], v[5]);
            const double x = p.x * v[0], z = p.z * v[2], turn = v[6] * CB_PI;
            p = (cb_vec3){x * cos(turn) + z * sin(turn) + v[3], p.y * v[1] + v[4],
                          z * cos(turn) - x * sin(turn) + v[5]};
        }
        cb_writer_format(&text, "}, 'objects': [{'type': 'prefab', 'prefab': 'p5'}]");
        cb_scene scene = load_scene((const char *)text.data);
        assert_point(scene.instances.items[0].transform.origin, p.x, p.y, p.z);
        cb_scene_free(&scene);
        cb_writer_free(&text);
    }
}

TEST(keys_pass_down_and_the_innermost_decides)
{
    write_scene("part.json", "{'objects': [{" UNIT_BOX "}, {" UNIT_BOX ", 'material': 'tar',"
                             "'solid': true, 'lod': 'base', 'affects': ['nav', 'light']}]}");
    cb_scene scene = load_scene(
        "'materials': {'mud': {'cost': 3}, 'tar': {'color': [0, 0, 0.25]}},"
        "'objects': [{'type': 'include', 'file': 'part.json', 'material': 'mud', 'solid': false,"
        "'color': [1, 0, 0.5], 'lod': 'impostor', 'affects': ['nav', 'art']}, {" UNIT_BOX "}]");
    const cb_instance *placed = scene.instances.items;
    assert_string_equal(material_of(&scene, 0)->name, "mud");
    assert_true(material_of(&scene, 0)->is_area);
    assert_near(material_of(&scene, 0)->cost, 3, 0);
    assert_near(material_of(&scene, 0)->color[2], 0.5, 0);
    assert_true(placed[0].solid == CB_SOLID_NO && placed[0].lod == CB_LOD_IMPOSTOR);
    assert_int_equal(placed[0].affects, CB_AFFECTS_NAV | CB_AFFECTS_ART);

    assert_string_equal(material_of(&scene, 1)->name, "tar");
    assert_near(material_of(&scene, 1)->color[2], 0.25, 0);
    assert_true(placed[1].solid == CB_SOLID_YES && placed[1].lod == CB_LOD_BASE);
    assert_int_equal(placed[1].affects, CB_AFFECTS_NAV);

    assert_true(placed[2].solid == CB_SOLID_GUESS && placed[2].lod == CB_LOD_BY_SIZE);
    assert_int_equal(placed[2].affects, CB_AFFECTS_ALL);
    cb_scene_free(&scene);
}

static const cb_material *face_material(const cb_scene *scene, uint32_t triangle)
{
    cb_face_cursor cursor = cb_face_cursor_of(scene, &scene->instances.items[0]);
    cb_face face;
    assert_true(cb_face_at(&cursor, triangle, &face));
    return &scene->materials.items[face.material];
}

TEST(water_is_only_what_the_scene_calls_water)
{
    write_text("plate.obj", PLATE_OBJ);
    cb_scene scene = load_file("plate.obj");
    assert_true(face_material(&scene, 1)->walkable && !face_material(&scene, 1)->water);
    cb_scene_free(&scene);

    scene =
        load_scene("'materials': {'water': {'water': true}}, 'objects': ["
                   "{'type': 'mesh', 'file': 'plate.obj'}, {'type': 'water', 'size': [1, 1, 1]},"
                   "{" UNIT_BOX ", 'material': 'water'}]");
    assert_true(face_material(&scene, 0)->walkable && !face_material(&scene, 0)->water);
    assert_true(!face_material(&scene, 1)->walkable && face_material(&scene, 1)->water);
    assert_false(scene.instances.items[0].is_water_volume);
    assert_true(scene.instances.items[1].is_water_volume && material_of(&scene, 1)->water);
    assert_true(scene.instances.items[2].is_water_volume);
    assert_int_equal(scene.triangle_count, 2);
    cb_scene_free(&scene);
}

TEST(a_material_that_just_misses_a_meshs_is_pointed_out)
{
    write_text("plate.obj", PLATE_OBJ);
    cb_scene scene = load_scene("'materials': {'Water': {'water': true}, 'spare': {}},"
                                "'objects': [{'type': 'mesh', 'file': 'plate.obj'}]");
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "materials.Water: nothing uses this name; did you "
                                             "mean a mesh's \"water\"?");
    cb_scene_free(&scene);
}

TEST(a_bare_mesh_takes_the_defaults_and_the_options)
{
    write_text("art/survey.OBJ", "v 0 0 0\nv 100 0 0\nv 0 200 300\nf 1 2 3\n");
    cb_scene scene = {0};
    cb_error error;
    const cb_scene_options options = {.z_up = true, .scale = 0.01};
    assert_ok(cb_scene_load("art/survey.OBJ", &options, &scene, &error), error);
    assert_point(scene.bounds.min, 0, 0, -2);
    assert_point(scene.bounds.max, 1, 3, 0);
    assert_near(scene.settings.tile_size_m, 128, 0);
    assert_int_equal(scene.agents.count, 2);
    assert_string_equal(scene.agents.items[0].name, "walker");
    assert_int_equal(scene.agents.items[1].media, CB_MEDIUM_AIR);
    assert_int_equal(scene.files.count, 1);
    cb_scene_free(&scene);
}

// Subset i of three values, as the list that `when` takes.
static const char *const subsets[8] = {NULL,  "'0'",      "'1'",      "'0', '1'",
                                       "'2'", "'2', '0'", "'1', '2'", "'0', '1', '2'"};

TEST(nested_conditions_hold_when_every_level_does)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        uint64_t random = seed;
        uint32_t sets[4];
        for (int i = 0; i < 4; i++) {
            sets[i] = 1 + cb_random_below(&random, 7);
        }
        char *text = cb_format(
            "'states': {'a': ['0', '1', '2'], 'b': ['0', '1', '2']},"
            "'prefabs': {'p': {'objects': [{" UNIT_BOX ", 'when': {'b': [%s], 'a': [%s]}}]}},"
            "'objects': [{'type': 'prefab', 'prefab': 'p', 'when': {'a': [%s], 'b': [%s]}}]",
            subsets[sets[0]], subsets[sets[1]], subsets[sets[2]], subsets[sets[3]]);
        cb_scene scene = load_scene(text);
        for (uint8_t i = 0; i < 9; i++) {
            const uint8_t values[2] = {i / 3, i % 3};
            const bool wanted =
                (sets[1] & sets[2]) >> values[0] & (sets[0] & sets[3]) >> values[1] & 1;
            const bool found =
                scene.instances.count == 1 &&
                cb_scene_condition_holds(&scene, scene.instances.items[0].condition, values);
            assert_int_equal(found, wanted);
        }
        cb_scene_free(&scene);
        free(text);
    }
}

TEST(equal_conditions_share_an_index)
{
    cb_scene scene = load_scene("'states': {'a': ['x', 'y', 'z'], 'b': ['0', '1']}, 'objects': ["
                                "{" UNIT_BOX ", 'when': {'a': ['y', 'z'], 'b': ['0', '1']}},"
                                "{" UNIT_BOX ", 'when': {'a': ['z', 'y']}},"
                                "{" UNIT_BOX ", 'when': {}}]");
    const cb_instance *placed = scene.instances.items;
    assert_int_equal(placed[0].condition, placed[1].condition);
    assert_false(cb_scene_condition_holds(&scene, placed[0].condition, NULL));
    assert_int_equal(placed[2].condition, 0);
    cb_scene_free(&scene);
}

TEST(regions_links_and_routes_are_flattened)
{
    cb_scene scene = load_scene(
        "'prefabs': {'p': {'objects': ["
        "{'type': 'region', 'name': 'gate', 'size': [2, 4, 6], 'open': false},"
        "{'type': 'link', 'from': [1, 0, 0], 'to': [1, 5, 0]}, {'type': 'spawn'},"
        "{'type': 'route', 'from': [0, 0, 0], 'to': [1, 0, 0]}]}},"
        "'objects': [{'type': 'prefab', 'prefab': 'p'},"
        "{'type': 'prefab', 'prefab': 'p', 'name': 'east', 'yaw': 90, 'position': [10, 0, 0]}]");
    assert_int_equal(scene.regions.count, 2);
    assert_string_equal(scene.regions.items[0].name, "gate");
    const cb_region *east = &scene.regions.items[1];
    assert_string_equal(east->name, "east/gate");
    assert_false(east->open);
    assert_point(cb_transform_point(&east->transform, (cb_vec3){0.5, 0.5, 0.5}), 13, 2, -1);
    assert_int_equal(scene.links.count, 2);
    assert_point(scene.links.items[1].to, 10, 5, -1);
    assert_true(scene.links.items[1].both_ways);
    assert_int_equal(scene.life.spawns.count, 2);
    assert_int_equal(scene.routes.count, 2);
    assert_point(scene.routes.items[1].to, 10, 0, -1);
    assert_int_equal(scene.warnings.count, 0);
    assert_int_equal(scene.instances.count, 0);
    cb_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_box_is_closed_and_faces_outward_even_when_mirrored),
        scratch_test(an_object_is_scaled_then_turned_then_moved),
        scratch_test(nested_prefabs_move_a_point_as_each_level_would),
        scratch_test(keys_pass_down_and_the_innermost_decides),
        scratch_test(water_is_only_what_the_scene_calls_water),
        scratch_test(a_material_that_just_misses_a_meshs_is_pointed_out),
        scratch_test(a_bare_mesh_takes_the_defaults_and_the_options),
        scratch_test(nested_conditions_hold_when_every_level_does),
        scratch_test(equal_conditions_share_an_index),
        scratch_test(regions_links_and_routes_are_flattened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

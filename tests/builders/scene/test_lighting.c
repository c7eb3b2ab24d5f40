// What the loader tells the builders of light and of distance.
#include "tests/builders/scene/loading.h"

#define STATES "'states': {'act': ['1', '2'], 'time': ['day', 'night'], 'sky': ['clear', 'rain']},"

TEST(the_most_particular_lighting_holds_and_names_the_light_states)
{
    cb_scene scene = load_scene(
        STATES
        "'objects': [], 'lighting': [{'sky': [1, 0, 0], 'sun': {'direction': [0, -3, 4]}},"
        "{'when': {'time': ['night'], 'sky': ['clear', 'rain']}, 'sky': [2, 0, 0], 'lamps': 3},"
        "{'when': {'time': ['night'], 'sky': ['rain']}, 'sky': [3, 0, 0]}]");
    const cb_lighting *day = cb_scene_lighting(&scene, NULL);
    assert_true(day->sky[0] == 1 && day->sun_color[2] == 1 && day->lamps == 1);
    assert_point(day->sun_direction, 0, -0.6, 0.8);
    const cb_lighting *night = cb_scene_lighting(&scene, (const uint8_t[]){0, 1, 0});
    assert_true(night->sky[0] == 2 && night->sun_color[0] == 0 && night->lamps == 3);
    assert_true(cb_scene_lighting(&scene, (const uint8_t[]){0, 1, 1})->sky[0] == 3);
    assert_int_equal(scene.light_states.count, 2);
    assert_true(scene.light_states.items[0] == 1 && scene.light_states.items[1] == 2);
    assert_int_equal(scene.warnings.count, 0);
    cb_scene_free(&scene);
}

TEST(a_state_without_lighting_gets_a_white_sky_and_a_warning)
{
    cb_scene scene = load_scene(STATES "'objects': [], 'lighting': [{'when': {'time': ['day']}}]");
    const cb_lighting *night = cb_scene_lighting(&scene, (const uint8_t[]){0, 1, 0});
    assert_true(night->sky[1] == 1 && night->sun_color[1] == 0);
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "time=night");
    cb_scene_free(&scene);

    scene = load_scene(STATES "'objects': [], 'settings': {'light_states': ['act']},"
                              "'lighting': [{'when': {'time': ['day']}}]");
    assert_true(scene.light_states.count == 1 && scene.light_states.items[0] == 0);
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "\"time\" is not in settings.light_states");
    cb_scene_free(&scene);
}

TEST(a_scene_overrides_only_what_it_says_of_a_finish)
{
    write_text("plate.obj", "mtllib plate.mtl\n" PLATE_OBJ);
    write_text("plate.mtl", "newmtl road\nKe 1 2 4\nPm 0.5\nPr 0.25\n");
    cb_scene scene = load_scene("'materials': {'road': {'lamp': true, 'roughness': 0}},"
                                "'objects': [{'type': 'mesh', 'file': 'plate.obj'}]");
    const cb_scene_mesh *mesh = &scene.meshes.items[scene.instances.items[0].mesh];
    const cb_material *road = &scene.materials.items[mesh->materials[0]];
    assert_true(road->finish.reflectance == 0.5F && road->finish.roughness == 0);
    float emission[3];
    cb_material_emission(road, &(cb_lighting){.lamps = 0.5F}, emission);
    assert_true(emission[0] == 0.5F && emission[1] == 1 && emission[2] == 2);
    cb_scene_free(&scene);
}

TEST(size_decides_lod_and_the_backdrop_is_no_part_of_the_city)
{
    cb_scene scene =
        load_scene("'objects': [{" UNIT_BOX "}, {'type': 'box', 'size': [90, 1, 90]},"
                   "{'type': 'box', 'size': [5, 3, 5], 'yaw': 45}, {'type': 'box', 'size': [6, 3, "
                   "0.3], 'yaw': 31},"
                   "{'type': 'water', 'size': [9, 9, 9]}, {" UNIT_BOX ", 'lod': 'impostor'},"
                   "{'type': 'box', 'size': [1e6, 1, 1e6], 'lod': 'backdrop'}]");
    const cb_lod wanted[] = {CB_LOD_DETAIL,   CB_LOD_BASE, CB_LOD_HIBERNATE,
                             CB_LOD_IMPOSTOR, CB_LOD_BASE, CB_LOD_IMPOSTOR};
    assert_int_equal(scene.instances.count, CB_COUNT_OF(wanted));
    for (size_t i = 0; i < CB_COUNT_OF(wanted); i++) {
        assert_int_equal(cb_instance_lod(&scene, &scene.instances.items[i]), wanted[i]);
    }
    assert_int_equal(scene.backdrop.count, 1);
    assert_near(scene.bounds.max.x, 45, 0);
    cb_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_most_particular_lighting_holds_and_names_the_light_states),
        scratch_test(a_state_without_lighting_gets_a_white_sky_and_a_warning),
        scratch_test(a_scene_overrides_only_what_it_says_of_a_finish),
        scratch_test(size_decides_lod_and_the_backdrop_is_no_part_of_the_city),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Scenes of many files, and files as people save them.
#include "tests/builders/scene/loading.h"
#include "tests/support/bake.h"

#include <stdio.h>

TEST(paths_start_from_the_file_that_names_them_and_each_file_is_read_once)
{
    write_text("art/plate.obj", PLATE_OBJ);
    write_scene("blocks/a.json",
                "{'objects': [{'type': 'mesh', 'file': '..\\\\art\\\\plate.obj'}]}");
    cb_scene scene = load_scene(
        "'prefabs': {'spare': {'objects': [{'type': 'mesh', 'file': 'never placed.obj'}]}},"
        "'objects': [{'type': 'include', 'file': 'blocks/a.json', 'position': [5, 0, 0]},"
        "{'type': 'include', 'file': 'art/../blocks/a.json'},"
        "{'type': 'mesh', 'file': 'art/plate.obj'}]");
    assert_int_equal(scene.instances.count, 3);
    assert_point(placed_bounds(&scene, 0).max, 7, 0, 2);
    assert_int_equal(scene.files.count, 3);
    assert_int_equal(scene.meshes.count, 2);
    cb_scene_free(&scene);
}

TEST(a_library_serves_every_file_and_a_files_own_prefab_comes_first)
{
    write_scene(
        "library.json",
        "{'materials': {'mud': {'cost': 2}, 'tar': {'cost': 5}}, 'states': {'s': ['0', '1']},"
        "'prefabs': {'crate': {'objects': [{" UNIT_BOX ", 'material': 'mud'}]}}}");
    write_scene("block.json", "{'settings': {'tile_size': 64}, 'objects': ["
                              "{'type': 'prefab', 'prefab': 'crate', 'when': {'s': ['1']}},"
                              "{'type': 'prefab', 'prefab': 'post'}],"
                              "'prefabs': {'post': {'objects': [{" UNIT_BOX ", 'scale': 4}]}}}");
    cb_scene scene = load_scene("'materials': {'mud': {'cost': 9}},"
                                "'prefabs': {'post': {'objects': []}},"
                                "'objects': [{'type': 'include', 'file': 'block.json'},"
                                "{'type': 'include', 'file': 'library.json'}]");
    assert_int_equal(scene.instances.count, 2);
    assert_near(material_of(&scene, 0)->cost, 9, 0);
    assert_point(placed_bounds(&scene, 1).max, 2, 2, 2);
    assert_near(scene.settings.tile_size_m, 128, 0);
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "block.json:1: settings: ignored");
    cb_scene_free(&scene);
}

TEST(files_that_disagree_are_refused)
{
    static const char *const cases[][3] = {
        {"{'prefabs': {'p': {'objects': []}}}", "{'prefabs': {'p': {'objects': []}}}",
         "both a.json and b.json define the prefab \"p\""},
        {"{'materials': {'m': {}}}", "{'materials': {'m': {'cost': 2}}}", "b.json:1: materials.m"},
        {"{'states': {'s': ['0']}}", "{'states': {'s': ['1']}}", "b.json:1: states.s"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        write_scene("a.json", cases[i][0]);
        write_scene("b.json", cases[i][1]);
        const cb_error error =
            refusal_of("'objects': [{'type': 'include', 'file': 'a.json'},"
                       "{'type': 'include', 'file': 'b.json'}, {'type': 'prefab', 'prefab': 'p'}]");
        assert_contains(error.message, cases[i][2]);
    }
}

TEST(a_description_leads_to_the_object)
{
    write_scene("block.json", "{'prefabs': {'bench': {'objects': [\n{" UNIT_BOX "}]}},\n"
                              "'objects': [{'type': 'spawn'},\n"
                              "{'type': 'prefab', 'prefab': 'bench', 'name': 'b7'}]}");
    cb_scene scene =
        load_scene("'objects': [{'type': 'include', 'file': 'block.json', 'name': 'n'}]");
    cb_writer text = {0};
    cb_scene_describe(&scene, scene.instances.items[0].source, &text);
    assert_string_equal(
        (const char *)text.data,
        "box at block.json:2: prefabs.bench.objects[0], in prefab \"bench\" named "
        "\"n/b7\" at block.json:4: objects[1], in include at scene.json:1: objects[0]");
    cb_writer_free(&text);
    cb_scene_free(&scene);
}

static void assert_one_box_at_seven(void)
{
    cb_scene scene = load_file("scene.json");
    assert_int_equal(scene.instances.count, 1);
    assert_point(scene.instances.items[0].transform.origin, 7, 0, 0);
    cb_scene_free(&scene);
}

TEST(every_usual_spelling_gives_the_same_scene)
{
    static const char *const spellings[] = {
        "\xEF\xBB\xBF{'version': 1,\r\n'objects': [{" UNIT_BOX ", 'position': [7, 0, 0]}]}\r\n",
        "// it's 'a' note\r{'version': 1.0, /* two\nlines */ 'objects': [{" UNIT_BOX
        ", 'position': [70e-1, -0, 0.0,],}, // last\n],}// end",
        "{'objects':\xC2\xA0[{'position': [7, 0, 0], 'name': 'caf\xE9 // /* "
        "\\ud83d\\ude00', " UNIT_BOX
        ", 'extras': {'a': null, 'a': 1e999}}], '$schema': 'x', 'extras': [], 'version': 1}",
    };
    for (size_t i = 0; i < CB_COUNT_OF(spellings); i++) {
        write_scene("scene.json", spellings[i]);
        assert_one_box_at_seven();
    }
    const char narrow[] =
        "{\"version\":1,\"objects\":[{\"type\":\"box\",\"size\":[1,1,1],\"position\":[7,0,0]}]}";
    uint8_t wide[2 * sizeof narrow] = {0xFF, 0xFE};
    for (size_t i = 0; narrow[i]; i++) {
        wide[2 + 2 * i] = (uint8_t)narrow[i];
    }
    write_bytes("scene.json", wide, sizeof wide);
    assert_one_box_at_seven();
}

enum { BLOCKS = 40 };

// Blocks from `first_bad` on name a mesh that is wrong.
static void write_town(int first_bad)
{
    cb_writer top = {0};
    cb_writer_format(&top, "'objects': [");
    for (int i = 0; i < BLOCKS; i++) {
        char name[32], text[256];
        snprintf(name, sizeof name, "%d.obj", i);
        snprintf(text, sizeof text,
                 "mtllib %d.mtl\nusemtl m%d\nv 0 0 0\nv 0 0 1\nv %d 0 0\nf 1 2 %d\n", i, i, i + 1,
                 i < first_bad ? 3 : 99);
        write_text(name, text);
        snprintf(name, sizeof name, "%d.json", i);
        snprintf(text, sizeof text, "{'objects': [{'type': 'mesh', 'file': '%d.obj'}]}", i);
        write_scene(name, text);
        cb_writer_format(&top, "{'type': 'include', 'file': '%s'},", name);
    }
    cb_writer_format(&top, "]");
    write_scene_text((const char *)top.data);
    cb_writer_free(&top);
}

static char *summary_on(int threads)
{
    cb_scene scene = {0};
    cb_error error = {""};
    const cb_status status =
        cb_scene_load("scene.json", &(cb_scene_options){.threads = threads}, &scene, &error);
    cb_writer text = {0};
    cb_writer_format(&text, "%s\n", error.message);
    for (size_t i = 0; i < scene.files.count; i++) {
        cb_writer_format(&text, "%s\n", scene.files.items[i]);
    }
    for (size_t i = 0; i < scene.warnings.count; i++) {
        cb_writer_format(&text, "%s\n", scene.warnings.items[i]);
    }
    for (size_t i = 0; status == CB_OK && i < scene.instances.count; i++) {
        const uint32_t mesh = scene.instances.items[i].mesh;
        cb_writer_format(&text, "%u %u %g\n", mesh, scene.meshes.items[mesh].materials[0],
                         placed_bounds(&scene, i).max.x);
    }
    cb_scene_free(&scene);
    return (char *)text.data;
}

TEST(results_and_errors_do_not_depend_on_threads)
{
    for (int first_bad = 17; first_bad <= BLOCKS; first_bad += BLOCKS - 17) {
        write_town(first_bad);
        char *alone = summary_on(1);
        assert_contains(alone,
                        first_bad < BLOCKS ? "(used at 17.json:1: objects[0].file)" : " 40\n");
        for (int threads = 2; threads < 8; threads++) {
            char *together = summary_on(threads);
            assert_string_equal(together, alone);
            free(together);
        }
        free(alone);
    }
}

TEST(a_missing_file_is_listed_so_that_it_can_be_watched)
{
    write_scene_text("'objects': [{'type': 'include', 'file': 'gone.json'}]");
    cb_scene scene = {0};
    assert_int_equal(cb_scene_load("scene.json", NULL, &scene, NULL), CB_ERR_NO_FILE);
    assert_int_equal(scene.files.count, 2);
    assert_string_equal(scene.files.items[1], "gone.json");
    cb_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(paths_start_from_the_file_that_names_them_and_each_file_is_read_once),
        scratch_test(a_library_serves_every_file_and_a_files_own_prefab_comes_first),
        scratch_test(files_that_disagree_are_refused),
        scratch_test(a_description_leads_to_the_object),
        scratch_test(every_usual_spelling_gives_the_same_scene),
        scratch_test(results_and_errors_do_not_depend_on_threads),
        scratch_test(a_missing_file_is_listed_so_that_it_can_be_watched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Hand edits, kept in a file apart from the objects that they change.
#include "tests/builders/scene/loading.h"
#include "tests/support/bake.h"

// A block at x = 100, turned a quarter, with two benches of a seat and a back each.
static void write_town(const char *edits)
{
    write_scene("block.json",
                "{'prefabs': {'bench': {'objects': [{" UNIT_BOX ", 'name': 'seat'},"
                "{" UNIT_BOX ", 'name': 'back', 'position': [0, 1, 0]}]},"
                "'bin': {'objects': [{" UNIT_BOX ", 'name': 'lid'}]}},"
                "'objects': [{'type': 'prefab', 'prefab': 'bench', 'name': 'bench-1'},"
                "{'type': 'prefab', 'prefab': 'bench', 'name': 'far-bench', 'position': [10, 0, 0],"
                "'rotation': [0, 0, 0, 1]}]}");
    char *text = cb_format("{'materials': {'mud': {}}, 'states': {'act': ['1', '2']},\n"
                           "'edits': [%s]}",
                           edits);
    write_scene("hand/edits.json", text);
    free(text);
    write_scene_text(
        "'objects': [{'type': 'include', 'file': 'block.json', 'name': 'block', 'yaw': 90,"
        "'position': [100, 0, 0]}, {'type': 'include', 'file': 'hand/edits.json'}]");
}

static cb_scene load_edited(const char *edits, size_t instances, size_t warnings)
{
    write_town(edits);
    cb_scene scene = load_file("scene.json");
    assert_int_equal(scene.instances.count, instances);
    assert_int_equal(scene.warnings.count, warnings);
    return scene;
}

static cb_vec3 origin_of(const cb_scene *scene, size_t instance)
{
    return scene->instances.items[instance].transform.origin;
}

TEST(removing_takes_one_object_or_a_whole_use)
{
    cb_scene scene = load_edited("{'target': 'block/bench-1/seat', 'remove': true}", 3, 0);
    assert_point(origin_of(&scene, 0), 100, 1, 0);
    assert_point(origin_of(&scene, 1), 100, 0, -10);
    cb_scene_free(&scene);
    scene = load_edited("{'target': 'block/bench-1/seat', 'move': [1, 0, 0]},"
                        "{'target': 'block/bench-1', 'remove': true}",
                        2, 0);
    assert_point(origin_of(&scene, 0), 100, 0, -10);
    cb_scene_free(&scene);
}

TEST(a_move_follows_the_edits_axes_and_a_position_the_parents)
{
    cb_scene scene =
        load_edited("{'target': 'block/bench-1', 'move': [3, 0, 0]},"
                    "{'target': 'block/bench-1', 'move': [1, 0, 0]},"
                    "{'target': 'block/far-bench/back', 'set': {'position': [3, 0, 0]}}",
                    4, 0);
    assert_point(origin_of(&scene, 1), 104, 1, 0);
    assert_point(origin_of(&scene, 2), 100, 0, -10);
    assert_point(origin_of(&scene, 3), 100, 0, -13);
    cb_scene_free(&scene);
}

TEST(set_replaces_only_the_keys_that_it_gives)
{
    cb_scene scene = load_edited(
        "{'target': 'block/far-bench', 'set': {'prefab': 'bin', 'yaw': -90, 'material': 'mud',"
        "'when': {'act': ['2']}}}, {'target': 'block/far-bench/lid', 'set': {'size': [4, 2, 2]}}",
        3, 0);
    assert_point(placed_bounds(&scene, 2).max, 102, 1, -9);
    assert_string_equal(material_of(&scene, 2)->name, "mud");
    assert_false(cb_scene_condition_holds(&scene, scene.instances.items[2].condition, NULL));
    assert_int_equal(scene.instances.items[1].condition, 0);
    cb_scene_free(&scene);
}

TEST(a_new_file_is_found_beside_the_edit)
{
    write_text("old.obj", PLATE_OBJ);
    write_text("hand/new.obj", "v 0 0 0\nv 0 0 5\nv 5 0 0\nf 1 2 3\n");
    write_scene("hand/edits.json", "{'edits': [{'target': 'a', 'set': {'file': 'new.obj'}}]}");
    cb_scene scene = load_scene("'objects': [{'type': 'include', 'file': 'hand/edits.json'},"
                                "{'type': 'mesh', 'file': 'old.obj', 'name': 'a'}]");
    assert_point(scene.bounds.max, 5, 0, 5);
    assert_int_equal(scene.triangle_count, 1);
    cb_scene_free(&scene);
}

TEST(an_edited_town_keeps_its_edits_when_another_scene_includes_it)
{
    write_town("{'target': 'block/bench-1', 'move': [3, 0, 0], 'set': {'scale': 2}}");
    write_scene("outer.json",
                "{'version': 1, 'edits': [{'target': 'west/block/bench-1', 'set': {'scale': 5}}],"
                "'objects': [{'type': 'include', 'file': 'scene.json', 'name': 'east'},"
                "{'type': 'include', 'file': 'scene.json', 'name': 'west', 'yaw': 180}]}");
    cb_scene scene = load_file("outer.json");
    assert_int_equal(scene.warnings.count, 0);
    assert_point(origin_of(&scene, 1), 103, 2, 0);
    assert_point(origin_of(&scene, 5), -103, 5, 0);
    cb_scene_free(&scene);
}

TEST(an_edit_that_does_not_fit_warns_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"{'target': 'block/bench-2', 'remove': true}",
         "hand/edits.json:2: edits[0]: no object is named \"block/bench-2\", so this edit does "
         "nothing; did you mean \"block/bench-1\"?"},
        {"{'target': 'blokc/bench-1/seat', 'remove': true}", "mean \"block/bench-1/seat\"?"},
        {"{'target': 'far-bench/seat', 'remove': true}", "mean \"block/far-bench/seat\"?"},
        {"{'target': '/block//', 'remove': true}", "no object is named"},
        {"{'target': 'fountain', 'remove': true}", "correct its target, or delete it"},
        {"{'target': 'block/bench-1', 'set': {'size': [1, 1, 1]}}", "cannot take this \"size\""},
        {"{'target': 'block', 'set': {'file': '../plate.obj'}}", "cannot take this \"file\""},
    };
    write_text("plate.obj", PLATE_OBJ);
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        cb_scene scene = load_edited(cases[i][0], 4, 1);
        assert_contains(scene.warnings.items[0], cases[i][1]);
        cb_scene_free(&scene);
    }
}

TEST(a_name_that_several_objects_share_changes_them_all_once_and_warns)
{
    write_scene("edits.json", "{'edits': [{'target': 'a/b', 'move': [1, 0, 0]}]}");
    cb_scene scene = load_scene(
        "'objects': [{" UNIT_BOX ", 'name': 'a/b'}, {" UNIT_BOX ", 'name': 'a/b'},"
        "{'type': 'include', 'file': 'edits.json'}, {'type': 'include', 'file': 'edits.json'}]");
    assert_point(origin_of(&scene, 0), 1, 0, 0);
    assert_point(origin_of(&scene, 1), 1, 0, 0);
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "2 objects are named \"a/b\"");
    cb_scene_free(&scene);
}

TEST(an_edit_cannot_slip_past_the_limits)
{
    cb_writer text = {0};
    cb_writer_format(&text, "'prefabs': {'p0': {'objects': []}");
    for (int i = 1; i < CB_MAX_NESTING; i++) {
        cb_writer_format(&text, ", 'p%d': {'objects': [{'type': 'prefab', 'prefab': 'p%d'}]}", i,
                         i - 1);
    }
    cb_writer_format(&text,
                     ", 'q': {'objects': [{'type': 'prefab', 'prefab': 'p0', 'name': 'a'}]}},"
                     "'objects': [{'type': 'prefab', 'prefab': 'q'}],"
                     "'edits': [{'target': 'a', 'set': {'prefab': 'p%d'}}]",
                     CB_MAX_NESTING - 1);
    const cb_error error = refusal_of((const char *)text.data);
    assert_contains(error.message, "edits[0].set.prefab: prefabs and includes nest deeper");
    cb_writer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(removing_takes_one_object_or_a_whole_use),
        scratch_test(a_move_follows_the_edits_axes_and_a_position_the_parents),
        scratch_test(set_replaces_only_the_keys_that_it_gives),
        scratch_test(a_new_file_is_found_beside_the_edit),
        scratch_test(an_edited_town_keeps_its_edits_when_another_scene_includes_it),
        scratch_test(an_edit_that_does_not_fit_warns_and_changes_nothing),
        scratch_test(a_name_that_several_objects_share_changes_them_all_once_and_warns),
        scratch_test(an_edit_cannot_slip_past_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

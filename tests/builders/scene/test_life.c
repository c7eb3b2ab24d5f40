// Crimes, rules, roads and volumes, as they come out of the loader.
#include "base/random.h"
#include "tests/builders/scene/loading.h"
#include "tests/support/bake.h"

#define MUGGING "'crimes': {'mugging': {}},"
#define RULE "'type': 'spawn_rule', 'name': 'r', 'asset': 'mugging'"
#define ROAD "'type': 'road', 'points': [[0, 0, 0], [9, 0, 0]]"
#define ALLEY "{'type': 'volume', 'tags': ['alley'], 'size': [4, 4, 4]}"
#define ONE(keys) MUGGING "'objects': [{" keys "}]"

TEST(an_asset_keeps_its_props_out_of_the_city)
{
    write_scene("library.json",
                "{'vignettes': {'busker': {}}, 'crimes': {'deal': {'faction': 'mob', 'weight': 3,"
                "'cooldown': 7, 'when': {'act': ['2', '3']},"
                "'slots': [{'role': 'buyer', 'position': [1, 0, 2], 'yaw': 90, 'passer_by': true}],"
                "'cutouts': [{'size': [1, 2, 3]}], 'objects': [{" UNIT_BOX ", 'name': 'crate'},"
                "{'type': 'spawn'}]}}}");
    cb_scene scene =
        load_scene("'states': {'act': ['1', '2', '3']},"
                   "'edits': [{'target': 'deal/crate', 'move': [5, 0, 0]}],"
                   "'objects': [{'type': 'include', 'file': 'library.json', 'position': [9, 9, 9]},"
                   "{'type': 'spawn', 'asset': 'deal', 'when': {'act': ['1', '2']}}]");
    assert_int_equal(scene.instances.count, 0);
    assert_int_equal(scene.triangle_count, 0);
    assert_int_equal(scene.life.assets.count, 2);
    assert_string_equal(scene.life.assets.items[0].kind, "vignette");
    assert_int_equal(scene.life.assets.items[0].props->instances.count, 0);
    const cb_scene_asset *deal = &scene.life.assets.items[1];
    assert_string_equal(deal->faction, "mob");
    assert_true(deal->weight == 3 && deal->cooldown_s == 7 && deal->slots.items[0].passer_by);
    assert_string_equal(deal->slots.items[0].class_name, "");
    assert_point(deal->slots.items[0].at, 1, 0, 2);
    assert_point(deal->cutouts.items[0].size, 1, 2, 3);
    assert_point(placed_bounds(deal->props, 0).max, 5.5, 0.5, 0.5);

    assert_int_equal(scene.life.spawns.count, 1);
    const cb_scene_spawn *spawn = &scene.life.spawns.items[0];
    assert_string_equal(spawn->kind, "crime");
    for (uint8_t act = 0; act < 3; act++) {
        assert_int_equal(cb_scene_condition_holds(&scene, spawn->condition, &act), act == 1);
    }
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "crimes.deal: a crime takes only boxes");
    cb_scene_free(&scene);
}

TEST(life_follows_the_prefab_that_holds_it)
{
    cb_scene scene = load_scene(
        MUGGING "'prefabs': {'p': {'objects': ["
                "{'type': 'spawn', 'name': 's', 'position': [1, 0, 0], 'yaw': 120},"
                "{" RULE ", 'heights': [1, 2]}, {" ROAD ", 'lanes': [2, 0], 'sidewalks': 3}]}},"
                "'objects': [{'type': 'prefab', 'prefab': 'p', 'name': 'turned', 'yaw': 90,"
                "'position': [10, 5, 0]},"
                "{'type': 'prefab', 'prefab': 'p', 'name': 'mirrored', 'scale': [1, 1, -1]}]");
    const cb_life *life = &scene.life;
    assert_string_equal(life->spawns.items[0].name, "turned/s");
    assert_int_equal(life->spawns.items[0].asset, CB_NO_ASSET);
    assert_point(life->spawns.items[0].at, 10, 5, -1);
    assert_true(life->spawns.items[0].yaw_degrees == -150);
    assert_true(life->spawns.items[1].yaw_degrees == 60);
    assert_string_equal(life->rules.items[1].name, "turned/r");
    assert_true(life->rules.items[1].heights_m[0] == 6 && life->rules.items[1].heights_m[1] == 7);
    const cb_scene_road *roads = life->roads.items;
    assert_point(life->points.items[roads[0].first_point + 1], 10, 5, -9);
    assert_true(roads[0].sidewalk_m[CB_ROAD_LEFT] == 3 && roads[0].speed_m_s == 12);
    // The lanes lay at +Z. The mirror puts them at -Z, which is on the right when heading for -X.
    assert_int_equal(roads[1].lanes[CB_ROAD_RIGHT], 2);
    assert_point(life->points.items[roads[1].first_point], 9, 0, 0);
    cb_scene_free(&scene);
}

TEST(an_edit_replaces_a_shape_or_an_asset_written_the_other_way)
{
    write_scene("edits.json",
                "{'vignettes': {'nap': {}}, 'edits': [{'target': 'r', 'set': {'assets': ['nap',"
                "'mugging'], 'points': [[0, 0, 0], [8, 0, 0], [0, 0, 8]]}},"
                "{'target': 'main', 'set': {'size': [1, 1, 1], 'speed': 5}}]}");
    cb_scene scene = load_scene(MUGGING "'objects': [{" RULE ", 'size': [1, 1, 1]},"
                                        "{" ROAD ", 'name': 'main'},"
                                        "{'type': 'include', 'file': 'edits.json'}]");
    const cb_scene_rule *rule = &scene.life.rules.items[0];
    assert_int_equal(rule->assets.count, 2);
    assert_true(cb_extent_holds(&scene.life, &rule->extent, (cb_vec3){3, 900, 3}));
    assert_true(scene.life.roads.items[0].speed_m_s == 5);
    assert_int_equal(scene.life.roads.items[0].point_count, 2);
    assert_int_equal(scene.warnings.count, 1);
    cb_scene_free(&scene);
}

TEST(labels_are_those_of_the_shapes_around_a_point)
{
    cb_scene scene = load_scene(
        "'states': {'fair': ['off', 'on']}, 'objects': ["
        "{'type': 'volume', 'tags': ['stalls'], 'size': [8, 2, 4], 'yaw': 45,"
        "'when': {'fair': ['on']}},"
        "{'type': 'district', 'name': 'ell',"
        "'points': [[-4, 0, -4], [4, 0, -4], [4, 0, 0], [0, 0, 0], [0, 0, 4], [-4, 0, 4]]},"
        "{'type': 'district', 'name': 'ell', 'size': [2, 99, 2], 'position': [5, 0, 5]}]");
    assert_int_equal(scene.life.districts.count, 1);
    cb_volume_list near = {0};
    uint64_t random = 8;
    for (int i = 0; i < 4000; i++) {
        cb_vec3 p;
        p.x = cb_random_between(&random, -7, 7);
        p.y = cb_random_between(&random, -2, 2);
        p.z = cb_random_between(&random, -7, 7);
        const uint8_t fair = (uint8_t)(i % 2);
        assert_true(cb_volumes_near(&scene.life, (cb_box){p, p}, &near));
        const cb_labels labels = cb_labels_at(&scene, &near, p, &fair);
        assert_int_equal(labels.tags, fair && fabs(p.y) < 1 && fabs(p.x - p.z) < 4 * sqrt(2) &&
                                          fabs(p.x + p.z) < 2 * sqrt(2));
        assert_int_equal(labels.districts,
                         (fabs(p.x) < 4 && fabs(p.z) < 4 && (p.x < 0 || p.z < 0)) ||
                             (fabs(p.x - 5) < 1 && fabs(p.z - 5) < 1));
    }
    free(near.items);
    cb_scene_free(&scene);
}

TEST(a_name_that_nothing_has_is_a_warning)
{
    static const char *const cases[][2] = {
        {"'tags': ['aley']", "no volume has the tag \"aley\"; did you mean \"alley\"?"},
        {"'tags': ['aley', 'alley']", "did you mean \"alley\"?"},
        {"'tags': ['harbour', 'alley']", NULL},
        {"'districts': ['bay']", "there is no district \"bay\", so this applies nowhere"},
        {"'materials': ['raod']", "did you mean \"road\"?"},
        {"'materials': ['road', 'cobbles']", NULL}};
    write_text("plate.obj", PLATE_OBJ);
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        char *text = cb_format(MUGGING "'objects': [{'type': 'mesh', 'file': 'plate.obj'}," ALLEY
                                       ", {" RULE ", %s}]",
                               cases[i][0]);
        cb_scene scene = load_scene(text);
        assert_int_equal(scene.warnings.count, cases[i][1] != NULL);
        if (cases[i][1]) {
            assert_contains(scene.warnings.items[0], cases[i][1]);
            assert_contains(scene.warnings.items[0], "objects[2]");
        }
        cb_scene_free(&scene);
        free(text);
    }
}

TEST(mistakes_are_refused_with_their_place)
{
    static const char *const cases[][3] = {
        {ONE("'type': 'spawn', 'asset': 'muging'"), "objects[0].asset", "mean \"mugging\""},
        {ONE("'type': 'spawn_rule', 'name': 'r'"), "objects[0]", "add \"asset\" or \"assets\""},
        {ONE(RULE "}, {" RULE), "objects[1]", "another rule has this full name"},
        {ONE(RULE ", 'clearance': [4, 2]"), ".clearance", "the lesser"},
        {ONE(RULE ", 'room': 2.5"), ".room", "a whole number"},
        {ONE(ROAD ", 'lanes': [1, 1.5]"), ".lanes", "whole numbers"},
        {ONE(ROAD ", 'speed': 0"), "objects[0]", "close it with a checkpoint"},
        {ONE(ROAD ", 'scale': 5e6"), "objects[0]", "the limit is 10000 km"},
        {ONE(ROAD ", 'scale': 1e9"), "objects[0]", "it reaches"},
        {ONE("'type': 'road', 'points': [[0, 0, 0], [0, 5, 0]]"), "objects[0]", "apart from above"},
        {ONE("'type': 'checkpoint'"), "objects[0]", "add \"size\" or \"points\""},
        {ONE("'type': 'checkpoint', 'points': [[0, 0, 0], [1, 0, 0]]"), "objects[0]", "three"},
        {ONE("'type': 'spawn_volume', 'density': 1, 'kind': 'bird'"), "objects[0]", "\"birds\"?"},
        {MUGGING "'vignettes': {'mugging': {}}, 'objects': []", "crimes.mugging", "also defined"},
        {"'crimes': {'a': {'slots': [{'rol': 'x'}]}}, 'objects': []", "slots[0].rol", "\"role\"?"},
        {"'crimes': {'a': {'objects': [{" UNIT_BOX ", 'scale': 1e9}]}}, 'objects': []",
         "crimes.a.objects[0]", "it reaches"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        const cb_error error = refusal_of(cases[i][0]);
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
}

TEST(one_tag_or_district_too_many_is_refused)
{
    static const char *const types[] = {"'type': 'volume', 'tags': ['n%d']",
                                        "'type': 'district', 'name': 'n%d'"};
    for (size_t i = 0; i < CB_COUNT_OF(types); i++) {
        cb_writer text = {0};
        cb_writer_format(&text, "'objects': [");
        for (int n = 0; n <= CB_MAX_LABELS; n++) {
            cb_writer_format(&text, "{'size': [1, 1, 1],");
            cb_writer_format(&text, types[i], n);
            cb_writer_format(&text, "},");
        }
        cb_writer_format(&text, "]");
        assert_contains(refusal_of((const char *)text.data).message, "\"n64\" is past the limit");
        cb_writer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_asset_keeps_its_props_out_of_the_city),
        scratch_test(life_follows_the_prefab_that_holds_it),
        scratch_test(an_edit_replaces_a_shape_or_an_asset_written_the_other_way),
        scratch_test(labels_are_those_of_the_shapes_around_a_point),
        scratch_test(a_name_that_nothing_has_is_a_warning),
        scratch_test(mistakes_are_refused_with_their_place),
        scratch_test(one_tag_or_district_too_many_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

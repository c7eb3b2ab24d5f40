// Bad scenes are refused with their place, cause and remedy, and scenes within the limits are not.
#include "base/random.h"
#include "tests/builders/scene/loading.h"
#include "tests/support/bake.h"

#include <stdio.h>

TEST(broken_json_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "bad.json: the file is empty"},
        {"{'version': 1,\r\n'objects': [\r\n{'type' 'box'}]}",
         "bad.json:3: at `\"box\"}]}`: expected ':'"},
        {"{'version': 1\n'objects': []}", "bad.json:2: at `\"objects\": []}`: expected ','"},
        {"{version: 1}", "double quotes"},
        {"{'version': NaN}", "finite number"},
        {"{'version': 1.}", "finite number"},
        {"{'objects': [1,,2]}", "expected a value"},
        {"{'version': 1,\n'objects': [", "bad.json:2: the file ends too soon"},
        {"{'version': 1, 'objects': []}\n}", "bad.json:2: at `}`: text follows the end"},
        {"{'a': 'art\\plate.obj'}", "write a backslash as"},
        {"{'a': 'x\\u0000y'}", "not a character"},
        {"{'a': '\\ud800x'}", "not a character"},
        {"{'a': 'x\n'}", "closing double quote"},
        {"\n/* open", "bad.json:2: at `/* open`: this comment is never closed"},
        {"[]", "expected a scene"},
        {"{'novelty': 1, 'version': 2}", "version 2"},
        {"{'objects': []}", "\"version\" is missing"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "LFS"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        write_scene("bad.json", cases[i][0]);
        const cb_error error = refusal_of_file("bad.json");
        assert_contains(error.message, cases[i][1]);
    }
}

#define ONE(object) "'objects': [\n{" object "}]"

TEST(a_mistake_is_named_with_its_path_and_a_remedy)
{
    static const char *const cases[][2] = {
        {"/*\n*/" ONE(UNIT_BOX ",\n'postion': [0, 0, 0]"),
         "scene.json:4: objects[0].postion: unknown key \"postion\"; did you mean \"position\"?"},
        {ONE("'Type': 'box'"), "did you mean \"type\"?"},
        {ONE("'type': 'bx'"), "objects[0].type: unknown value \"bx\"; did you mean \"box\"?"},
        {ONE("'type': 'sphere'"), "use one of \"box\", \"mesh\""},
        {ONE(UNIT_BOX ", 'file': 'a.obj'"), "a box takes no \"file\""},
        {ONE(UNIT_BOX ", 'size': [2, 2, 2]"), "objects[0].size: this key is given twice"},
        {ONE(UNIT_BOX ", 'position': [0,\n1e999, 0]"), "scene.json:3: objects[0].position[1]"},
        {ONE(UNIT_BOX ", 'affects': ['nav', 'colision']"), "affects[1]: unknown value"},
        {ONE(UNIT_BOX ", 'material': 'mud'"), "define it under \"materials\""},
        {"'states': {'act': ['one']}," ONE(UNIT_BOX ", 'when': {'atc': ['one']}"),
         "scene.json:2: objects[0].when: unknown state \"atc\"; did you mean \"act\"?"},
        {"'states': {'act': ['one']}," ONE(UNIT_BOX ", 'when': {'act': ['ona']}"),
         "did you mean \"one\"?"},
        {"'states': {'a': ['1']}," ONE(UNIT_BOX ", 'when': {'a': ['1'], 'a': ['1']}"), "twice"},
        {"'objects': [], 'lighting': [{'when': {'time': ['day']}}]", "lighting[0].when"},
        {"'objects': [], 'settings': {'light_states': ['time']}", "settings.light_states[0]"},
        {"'prefabs': {'bench': {'objects': []}}," ONE("'type': 'prefab', 'prefab': 'bnech'"),
         "did you mean \"bench\"?"},
        {"'objects': [], 'materials': {'a': {}, 'a': {}}",
         "materials.a: this name is defined twice"},
        {ONE("'type': 'mesh', 'file': 'gone.obj'"), "scene.json:2: objects[0].file: gone.obj"},
        {ONE("'type': 'mesh', 'file': 'art\\tower.obj'"), "lone backslash"},
        {ONE("'type': 'include', 'file': 'a.obj'"), "use \"type\": \"mesh\""},
        {ONE("'type': 'include', 'file': './scene.json'"), "would contain itself"},
        {"'prefabs': {'a': {'objects': [{'type': 'prefab', 'prefab': 'a'}]}}," ONE(
             "'type': 'prefab', 'prefab': 'a'"),
         "prefabs.a.objects[0]: the prefab \"a\" would contain itself"},
        {"'objects': [], 'settings': {'cell_size': 0.01}", "use a tile_size from 0.08 to 40.96"},
        {"'objects': [], 'agents': {'ship': {'radius': 26}}", "settings.cell_size to 0.26"},
        {"'objects': [], 'settings': {'flight_bounds': [[0, 5, 0], [1, 1, 1]]}", "the lesser"},
        {ONE(UNIT_BOX ", 'position': [0, 100001, 0]"),
         "box at scene.json:2: objects[0]: it reaches"},
        {ONE("'type': 'link', 'from': [0, 0, 0], 'to': [2e8, 0, 0]"), "it reaches"},
        {ONE("'type': 'box', 'size': [1e7, 1, 1e7]"), "limit of 250000 tiles"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        const cb_error error = refusal_of(cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

// `levels` prefabs, each of which uses the next `uses` times. The last holds `leaf`.
static void write_tree(int levels, int uses, const char *leaf)
{
    cb_writer text = {0};
    cb_writer_format(&text, "'objects': [{'type': 'prefab', 'prefab': 'p1'}], 'prefabs': {");
    for (int level = 1; level < levels; level++) {
        cb_writer_format(&text, "'p%d': {'objects': [", level);
        for (int i = 0; i < uses; i++) {
            cb_writer_format(&text, "{'type': 'prefab', 'prefab': 'p%d', 'scale': %g},", level + 1,
                             strstr(leaf, "spawn") ? 1e12 : 1);
        }
        cb_writer_format(&text, "]},");
    }
    cb_writer_format(&text, "'p%d': {'objects': [%s]}}", levels, leaf);
    write_scene_text((const char *)text.data);
    cb_writer_free(&text);
}

static void assert_refused(const char *path, const char *cause)
{
    const cb_error error = refusal_of_file(path);
    assert_contains(error.message, cause);
}

TEST(a_runaway_scene_is_counted_and_not_built)
{
    write_tree(40, 10, "");
    assert_refused("scene.json", "placed objects");

    cb_writer fan = {0};
    cb_writer_format(&fan, "v 0 0 0\nv 0 0 1\nv 1 0 0\n");
    for (int i = 0; i < 5000; i++) {
        cb_writer_format(&fan, "f 1 2 3\n");
    }
    write_text("dense.obj", (const char *)fan.data);
    cb_writer_free(&fan);
    write_tree(7, 10, "{'type': 'mesh', 'file': 'dense.obj'}");
    assert_refused("scene.json", "placed triangles");

    write_tree(40, 1, "{'type': 'spawn'}"); // Its scales overflow.
    assert_refused("scene.json", "it reaches");
}

TEST(nesting_stops_at_the_limit)
{
    write_tree(CB_MAX_NESTING, 1, "{" UNIT_BOX "}");
    cb_scene scene = load_file("scene.json");
    assert_int_equal(scene.instances.count, 1);
    cb_scene_free(&scene);
    write_tree(CB_MAX_NESTING + 1, 1, "");
    assert_refused("scene.json", "deeper than the limit of 64");
    write_tree(20000, 1, "");
    assert_refused("scene.json", "deeper than the limit of 64");

    static char brackets[200000];
    write_bytes("deep.json", memset(brackets, '[', sizeof brackets), sizeof brackets);
    assert_refused("deep.json", "deep.json:1: brackets nest deeper");
}

TEST(space_between_islands_is_free)
{
    write_text("islands.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"
                              "v 1e6 0 1e6\nv 1e6 0 1000009\nv 1000009 0 1e6\nf 4 5 6\n");
    cb_scene scene = load_scene("'objects': [{'type': 'mesh', 'file': 'islands.obj'},"
                                "{'type': 'box', 'size': [20000, 1, 20000]}]");
    assert_point(scene.bounds.max, 1000009, 0.5, 1000009);
    cb_scene_free(&scene);
    write_text("stray.obj", "v 0 0 0\nv 0 0 9\nv 1e6 0 1e6\nf 1 2 3\n");
    assert_refused("stray.obj", "stray vertex");
}

TEST(counts_of_definitions_stop_at_their_limits)
{
    static const struct {
        const char *section, *definition;
        int limit;
    } cases[] = {{"materials", "{'cost': 2}", CB_MAX_AREAS},
                 {"agents", "{}", CB_MAX_AGENTS},
                 {"states", "['on']", CB_MAX_STATES}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        cb_writer text = {0};
        cb_writer_format(&text, "'objects': [], '%s': {", cases[i].section);
        for (int n = 0; n < cases[i].limit; n++) {
            cb_writer_format(&text, "'n%d': %s,", n, cases[i].definition);
        }
        cb_writer_format(&text, "}");
        cb_scene scene = load_scene((const char *)text.data);
        cb_scene_free(&scene);
        text.size--;
        cb_writer_format(&text, "'more': %s}", cases[i].definition);
        write_scene_text((const char *)text.data);
        assert_refused("scene.json", ".more: more");
        cb_writer_free(&text);
    }
}

// Out of memory here would mean that cJSON refused what our scan had passed.
TEST(a_damaged_scene_loads_or_is_refused_by_name)
{
    static const char whole[] =
        "{'version': 1, 'states': {'s': ['a', 'b']}, 'materials': {'m': {'cost': 2.5e0}}, // n\n"
        "'prefabs': {'p': {'objects': [{" UNIT_BOX ", 'name': '\\u00e9', 'when': {'s': ['b']}}]}},"
        "'edits': [{'target': 'u/\\u00e9', 'set': {'material': 'm', 'solid': true}}], /* n */"
        "'objects': [{'type': 'prefab', 'prefab': 'p', 'name': 'u', 'yaw': -10,}]}";
    static const char noise[] = "{}[]',:\\/*-+.eEu0189 \n\t\x01\xC2\xA0";
    uint64_t random = 1;
    for (size_t trial = 0; trial < 3000; trial++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        if (trial < sizeof whole) {
            text[trial] = 0;
        } else {
            const uint32_t at = cb_random_below(&random, sizeof whole - 1);
            text[at] = noise[cb_random_below(&random, sizeof noise - 1)];
        }
        remove("cut.json");
        write_scene("cut.json", text);
        cb_scene scene = {0};
        cb_error error = {""};
        const cb_status status = cb_scene_load("cut.json", NULL, &scene, &error);
        assert_that(status == CB_OK ||
                        (status == CB_ERR_INPUT && strstr(error.message, "cut.json")),
                    "%s: %s", text, error.message);
        cb_scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(broken_json_is_named_with_its_line),
        scratch_test(a_mistake_is_named_with_its_path_and_a_remedy),
        scratch_test(a_runaway_scene_is_counted_and_not_built),
        scratch_test(nesting_stops_at_the_limit),
        scratch_test(space_between_islands_is_free),
        scratch_test(counts_of_definitions_stop_at_their_limits),
        scratch_test(a_damaged_scene_loads_or_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// --state, on each command that reads a world.
#include "base/file.h"
#include "base/hash.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stb_image.h>

#define FLOOR "{'type': 'box', 'size': [60, 1, 12], 'position': [32, -0.5, 8]}"
#define WALL "{'type': 'box', 'size': [1, 3, 14], 'position': [8, 1.5, 8]"

// A floor along four tiles. In the first, a wall crosses it in act 3 unless the gate is up.
static void build_street(void)
{
    write_scene("scene.json",
                "{'version': 1, 'settings': {'tile_size': 16},"
                "'states': {'act': ['1', '2', '3'], 'a=b': ['down', 'up']},"
                "'objects': [" FLOOR "," WALL ", 'when': {'act': ['3'], 'a=b': ['down']}}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache", "--only", "nav");
}

TEST(queries_follow_the_states)
{
    build_street();
    citybake(0, "path", "world", "--from", "4,0,8", "--to", "60,0,8");
    citybake(1, "path", "world", "--from", "4,0,8", "--to", "60,0,8", "--state", "act=3");
    citybake(0, "path", "world", "--from", "4,0,8", "--to", "60,0,8", "--state", "act=3", "--state",
             "a=b=up");
    citybake(0, "raycast", "world", "--from", "4,0,8", "--to", "60,0,8", "--state=act=2");
    citybake(1, "raycast", "world", "--from", "4,0,8", "--to", "60,0,8", "--state=act=3");
    citybake(0, "nearest", "world", "--at", "8,0,8", "--within", "0.5");
    citybake(1, "nearest", "world", "--at", "8,0,8", "--within", "0.5", "--state", "act=3");
    write_text("pairs.txt", "4 0 8 60 0 8\n");
    assert_contains(citybake(0, "path", "world", "--batch", "pairs.txt", "--state", "act=3")->out,
                    "unreachable");
}

static uint64_t hash_file(const char *path)
{
    cb_writer content = {0};
    cb_error error;
    assert_ok(cb_file_read(path, 1 << 24, &content, &error), error);
    const uint64_t hash = cb_hash64(content.data, content.size);
    cb_writer_free(&content);
    return hash;
}

TEST(an_export_is_that_of_the_state_alone)
{
    build_street();
    write_scene("alone.json",
                "{'version': 1, 'settings': {'tile_size': 16}, 'objects': [" FLOOR "," WALL "}]}");
    citybake(0, "build", "alone.json", "-o", "alone", "--no-cache");
    citybake(0, "export", "alone", "-o", "nav.obj");
    const uint64_t walled = hash_file("nav.obj");
    citybake(0, "export", "world", "-o", "nav.obj", "--state", "act=3");
    assert_true(hash_file("nav.obj") == walled);
    citybake(0, "export", "world", "-o", "nav.obj");
    assert_true(hash_file("nav.obj") != walled);
}

// This wall is art alone, so the navmesh stays the same.
TEST(the_map_follows_the_states)
{
    write_scene("scene.json",
                "{'version': 1, 'states': {'act': ['1', '2', '3']}, 'objects': [" FLOOR "," WALL
                ", 'affects': ['art'], 'when': {'act': ['3']}}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache");
    citybake(0, "render", "world", "-o", "2.png", "--size", "256", "--state", "act=2");
    citybake(0, "render", "world", "-o", "3.png", "--size", "256", "--state", "act=3");
    int width, height;
    uint8_t *before = stbi_load("2.png", &width, &height, NULL, 3),
            *after = stbi_load("3.png", &width, &height, NULL, 3);
    assert_that(before && after, "a picture is missing");
    const size_t row = 3 * (size_t)width;
    const cJSON *json =
        citybake(0, "render", "world", "-o", "1.png", "--size", "256", "--json")->json;
    const size_t middle = row * (size_t)(json_number(json, "view.rows") / 2);
    assert_memory_not_equal(before + middle, after + middle, row / 2);
    assert_memory_equal(before + middle + row / 2, after + middle + row / 2, row / 2);
    stbi_image_free(before);
    stbi_image_free(after);
}

TEST(info_lists_the_states_and_counts_the_tiles_that_vary)
{
    build_street();
    const double open_m2 = json_number(citybake(0, "info", "world", "--json")->json, "nav.area");
    const cJSON *json = citybake(0, "info", "world", "--state", "act=3", "--json")->json;
    assert_int_equal(cJSON_GetArraySize(json_at(json, "states")), 2);
    assert_string_equal(json_text(json, "states.0.name"), "act");
    assert_string_equal(json_text(json, "states.0.value"), "3");
    assert_string_equal(json_text(json, "states.0.values.1"), "2");
    assert_near(json_number(json, "states.0.tiles"), 1, 0);
    assert_near(json_number(json, "tiles.count"), 4, 0);
    assert_near(json_number(json, "tiles.varying"), 1, 0);
    // The wall, and the walker's radius to each side of it, across the floor.
    assert_near(open_m2 - json_number(json, "nav.area"), 2 * 11, 6);
    assert_contains(citybake(0, "info", "world", "--state", "act=3")->out, "act: 1, 2, [3]");
}

TEST(an_unknown_state_or_value_is_refused)
{
    build_street();
    assert_contains(citybake(2, "info", "world", "--state", "akt=3")->err, "did you mean \"act\"");
    assert_contains(citybake(2, "nearest", "world", "--at", "0,0,0", "--state", "a=b=dwon")->err,
                    "did you mean \"down\"");
    assert_contains(citybake(2, "export", "world", "-o", "nav.obj", "--state", "act=four")->err,
                    "four");
    assert_contains(citybake(2, "render", "world", "-o", "map.png", "--state", "act")->err,
                    "act=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(queries_follow_the_states),
        scratch_test(an_export_is_that_of_the_state_alone),
        scratch_test(the_map_follows_the_states),
        scratch_test(info_lists_the_states_and_counts_the_tiles_that_vary),
        scratch_test(an_unknown_state_or_value_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

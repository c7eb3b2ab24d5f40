#include "base/random.h"
#include "inspect/sources/origins.h"
#include "tests/support/command.h"
#include "tests/support/probe.h"

#include <unistd.h>

typedef struct opened {
    cb_store store;
    cb_origins origins;
} opened;

static void open_origins(opened *world)
{
    cb_error error;
    assert_ok(cb_store_open_path("world", &world->store, &error), error);
    assert_ok(cb_origins_open(&world->store, &world->origins, &error), error);
}

static void close_origins(opened *world)
{
    cb_origins_close(&world->origins);
    cb_store_close(&world->store);
}

static void assert_blames(const opened *world, cb_vec3 at, uint8_t act, const char *asset,
                          const char *source)
{
    cb_culprit culprit = {0};
    cb_error error;
    assert_ok(cb_origins_blame(&world->origins, at, 0.1, CB_AFFECTS_ALL, &act, &culprit, &error),
              error);
    assert_string_equal(culprit.asset ? culprit.asset : "", asset);
    assert_string_equal(culprit.source ? culprit.source : "", source);
    cb_culprit_free(&culprit);
}

static void write_street(const char *first_lines)
{
    write_text("city/blocks/ramp.obj", "v 0 0 0\nv 0 0 2\nv 3 1 2\nv 3 1 0\nf 1 2 3 4\n");
    write_scene("city/blocks/m34.json",
                "{'version': 1, 'objects': [\n"
                "{'type': 'mesh', 'file': 'ramp.obj', 'position': [5, 0, 5]},\n"
                "{'type': 'prefab', 'prefab': 'hut', 'name': 'kiosk', 'position': [-5, 0, 5]}]}");
    char *text = cb_format(
        "%s{'version': 1, 'states': {'act': ['1', '2']},\n"
        "'prefabs': {'hut': {'objects': [{'type': 'box', 'size': [2, 2, 2]}]}}, 'objects': [\n"
        "{'type': 'box', 'size': [20, 1, 20], 'position': [0, -0.5, 0]},\n"
        "{'type': 'box', 'name': 'crate', 'size': [1, 1, 1], 'when': {'act': ['2']}},\n"
        "{'type': 'region', 'name': 'gate', 'size': [1, 1, 1]},\n"
        "{'type': 'include', 'name': 'm34', 'file': 'blocks/m34.json'}]}",
        first_lines);
    write_scene("city/scene.json", text);
    free(text);
}

TEST(a_place_leads_to_the_line_that_put_an_object_there)
{
    write_street("");
    probe_build((cb_build_def){.input = "city/scene.json"});
    opened world;
    open_origins(&world);
    assert_blames(&world, (cb_vec3){0, 0, 0}, 0, "box", "scene.json:3");
    assert_blames(&world, (cb_vec3){0, 0, 0}, 1, "crate (box)", "scene.json:4");
    assert_blames(&world, (cb_vec3){6, 0, 6}, 0, "ramp.obj", "blocks/m34.json:2");
    assert_blames(&world, (cb_vec3){-5, 0, 5}, 0, "m34/kiosk (box)", "blocks/m34.json:3");
    assert_blames(&world, (cb_vec3){0, 9, 0}, 0, "", "");
    assert_int_equal(cb_origins_find_named(&world.origins, "region", "gate", (cb_vec3){0})->line,
                     5);

    cb_shape_uses uses;
    cb_error error;
    assert_ok(cb_origins_tally(&world.origins, NULL, &uses, &error), error);
    assert_int_equal(uses.count, 2);
    assert_int_equal(uses.items[0].triangles, 3 * 12);
    assert_string_equal(uses.items[1].asset, "ramp.obj");
    free(uses.items);
    close_origins(&world);
}

TEST(new_lines_change_the_origins_and_nothing_that_a_game_loads)
{
    write_street("");
    probe_build((cb_build_def){.input = "city/scene.json"});
    const uint64_t whole = folder_digest("world"), loaded = game_digest("world");
    probe_build((cb_build_def){.input = "./city/../city/scene.json", .output = "again"});
    assert_int_equal(folder_digest("again"), whole);

    write_street("\n\n");
    probe_build((cb_build_def){.input = "city/scene.json"});
    assert_int_equal(game_digest("world"), loaded);
    opened world;
    open_origins(&world);
    assert_blames(&world, (cb_vec3){0, 0, 0}, 0, "box", "scene.json:5");
    close_origins(&world);

    probe_build((cb_build_def){.input = "city/blocks/ramp.obj"});
    assert_int_equal(count_files("world", CB_ORIGINS_EXTENSION), 1);
    open_origins(&world);
    assert_blames(&world, (cb_vec3){1, 0, 1}, 0, "ramp.obj", "ramp.obj");
    close_origins(&world);
}

TEST(verify_finds_them_damaged_or_missing_and_a_build_mends_them)
{
    write_street("");
    bake_file("city/scene.json", "world");
    cb_strings files = {0};
    find_files("world", CB_ORIGINS_EXTENSION, &files);
    flip_byte(files.items[0], 300);
    assert_non_null(strstr(citybake(1, "verify", "world")->out, CB_ORIGINS_EXTENSION));
    bake_file("city/scene.json", "world");
    citybake(0, "verify", "world");
    unlink(files.items[0]);
    citybake(1, "verify", "world");
    citybake(0, "check", "world");
    cb_strings_free(&files);
}

TEST(changed_bytes_are_refused_or_give_objects_that_exist)
{
    write_street("");
    probe_build((cb_build_def){.input = "city/scene.json"});
    opened world;
    open_origins(&world);
    cb_chunk chunks[2] = {world.origins.head_chunk};
    assert_int_equal(cb_chunk_unpack(world.origins.pages.items, NULL, &chunks[1], NULL), CB_OK);
    uint64_t seed = 1;
    int refused = 0;
    for (int round = 0; round < 4000; round++) {
        const cb_bytes content = chunks[round % 2].content;
        uint8_t *byte = (uint8_t *)content.data + cb_random_below(&seed, (uint32_t)content.size);
        const uint8_t was = *byte;
        *byte = (uint8_t)cb_random_below(&seed, 256);
        cb_origins_head head = {0};
        cb_origin_cursor cursor = {.reader = cb_reader_of(chunks[1].content)};
        cursor.reader.failed = cb_origins_head_read(&chunks[0], &head, NULL) != CB_OK;
        for (cb_origin object; cb_origin_next(&head, &cursor, &object);) {
            assert_true(object.shape < head.shapes.count && object.when < head.states.when_count);
            assert_false(cb_box_is_empty(object.bounds));
        }
        refused += cursor.reader.failed;
        cb_origins_head_free(&head);
        *byte = was;
    }
    assert_true(refused > 1000);
    cb_chunk_free(NULL, &chunks[1]);
    close_origins(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_place_leads_to_the_line_that_put_an_object_there),
        scratch_test(new_lines_change_the_origins_and_nothing_that_a_game_loads),
        scratch_test(verify_finds_them_damaged_or_missing_and_a_build_mends_them),
        scratch_test(changed_bytes_are_refused_or_give_objects_that_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Building vertex animations, and what the commands say of them.
#include "base/file.h"
#include "base/text.h"
#include "tests/runtime/scenery/morph_tube.h"
#include "tests/support/command.h"

#include <lz4.h>
#include <stdio.h>

#define SCENE(list) "{'version':1,'objects':[],'vertex_animations':[" list "]}"
#define TUBE "{'name':'tube','file':'tube.gltf'}"

static cb_error error;

static const command_result *build(int exit_code, const char *scene)
{
    write_scene("scene.json", scene);
    return citybake(exit_code, "build", "scene.json", "-o", "world", "--only", "animations",
                    "--cache", "cache", "--json");
}

static void edit_gltf(const char *old, const char *with)
{
    cb_writer text = {0}, edited = {0};
    assert_ok(cb_file_read("tube.gltf", SIZE_MAX, &text, &error), error);
    const char *start = (const char *)text.data, *at = strstr(start, old);
    assert_that(at, "the file lacks %s", old);
    cb_writer_format(&edited, "%.*s%s%s", (int)(at - start), start, with, at + strlen(old));
    write_bytes("tube.gltf", edited.data, edited.size);
    cb_writer_free(&text);
    cb_writer_free(&edited);
}

static void flip_byte(const char *path, size_t at)
{
    cb_writer file = {0};
    assert_ok(cb_file_read(path, SIZE_MAX, &file, &error), error);
    file.data[at] ^= 1;
    write_bytes(path, file.data, file.size);
    cb_writer_free(&file);
}

TEST(only_a_change_to_its_inputs_bakes_it_again)
{
    tube_write("tube.gltf", "LINEAR");
    assert_near(json_number(build(0, SCENE(TUBE))->json, "assets.run"), 1, 0);
    const char *two = SCENE("{'name':'pipe','file':'tube.gltf'},"
                            "{'name':'talk','file':'tube.gltf','clips':['talk'],'frame_rate':10}");
    assert_near(json_number(build(0, two)->json, "assets.run"), 1, 0);
    const cJSON *info = citybake(0, "info", "world", "--json")->json;
    assert_string_equal(json_text(info, "vertex_animations.0.name"), "pipe");
    assert_near(json_number(info, "vertex_animations.0.joints"), 3, 0);
    assert_near(json_number(info, "vertex_animations.1.joints"), 2, 0);
    assert_near(json_number(info, "vertex_animations.1.frames"), 31, 0);
    flip_byte("morphs.bin", 0);
    assert_near(json_number(build(0, two)->json, "assets.run"), 2, 0);
}

// What lies at the place that the command names, read as docs/formats/vertex_animation.md says.
static double stored_x(const cJSON *story, const cJSON *corner, const char *path)
{
    static uint8_t plain[4096];
    cb_writer file = {0};
    assert_ok(cb_file_read(path, SIZE_MAX, &file, &error), error);
    const int size = LZ4_decompress_safe(
        (const char *)file.data + (int)json_number(story, "record.at") + 8, (char *)plain,
        (int)json_number(story, "record.bytes") - 16, sizeof plain);
    cb_writer_free(&file);
    assert_near(size, json_number(story, "record.unpacked_bytes"), 0);
    int folded = 0;
    for (int plane = 0; plane < 10; plane++) {
        const double at =
            json_number(corner, "bytes.0") + plane * json_number(story, "record.plane_bytes");
        folded |= (plain[(int)at] >> (int)json_number(corner, "bit") & 1) << plane;
    }
    return folded % 2 ? -(folded + 1) / 2.0 : folded / 2.0;
}

TEST(a_triangle_is_explained_from_its_targets_to_its_bytes)
{
    tube_write("tube.gltf", "CUBICSPLINE");
    build(0, SCENE(TUBE));
    const cJSON *story = citybake(0, "animation", "world", "tube", "--frame", "40", "--triangle",
                                  "54", "--source", "tube.gltf", "--json")
                             ->json;
    const cJSON *corner = json_at(story, "corners.0");
    const int vertex = TUBE_HALF + 3;
    const double step = json_number(story, "part.step");
    const cb_vec3 now = tube_offset("CUBICSPLINE", vertex, 40 / 30.0);
    const cb_vec3 before = tube_offset("CUBICSPLINE", vertex, 39 / 30.0);
    char path[64];
    snprintf(path, sizeof path, "world/%s", json_text(story, "record.file"));
    assert_near(json_number(story, "key_frame"), 30, 0);
    assert_near(json_number(story, "part.primitive"), 1, 0);
    assert_near(json_number(corner, "vertex"), vertex, 0);
    assert_string_equal(json_text(corner, "targets.1.name"), "lift");
    assert_near(json_number(corner, "targets.1.weight") / 128, now.y, 1e-9);
    assert_near(cb_distance(json_point(corner, "exact_offset"), now), 0, 1e-9);
    assert_near(json_number(corner, "steps.0"), round(now.x / step), 0);
    assert_near(json_number(corner, "delta.0"), round(now.x / step) - round(before.x / step), 0);
    assert_near(json_number(corner, "normal_twins"), 1, 0);
    corner = json_at(story, "corners.2");
    assert_true(json_number(corner, "stored.0") != 0);
    assert_near(stored_x(story, corner, path), json_number(corner, "stored.0"), 0);

    const size_t record = (size_t)json_number(story, "record.at");
    assert_contains(
        citybake(2, "animation", "world", "tube", "--frame", "91", "--triangle", "0")->err,
        "--frame: the animation has 91");
    edit_gltf("speaker", "singer");
    assert_contains(citybake(2, "animation", "world", "tube", "--frame", "0", "--triangle", "0",
                             "--source", "tube.gltf")
                        ->err,
                    "it has changed");
    citybake(0, "verify", "world");
    flip_byte(path, record + 9);
    citybake(1, "verify", "world");
    assert_contains(
        citybake(2, "animation", "world", "tube", "--frame", "45", "--triangle", "0")->err,
        "frame 40");
}

TEST(faults_in_the_source_are_named)
{
    const struct {
        const char *old, *with, *said;
    } faults[] = {
        {"LINEAR", "SMOOTH", "animations[0]: an interpolation"},
        {"LINEAR", "CUBICSPLINE", "nodes[0]: its weights do not match"},
        {"[0.5,0,1]", "[0.5,0]", "nodes[1]: its weights do not match"},
        {"\"input\":10", "\"input\":11", "animations[0]: a sampler's times go backwards"},
        {"\"node\":3,\"path\":\"translation\"", "\"node\":0,\"path\":\"weights\"",
         "\"talk\" and \"nod\" both set the weights of nodes[0]"},
        {"[5,4]", "[5,44]", "nodes[44]"},
        {"{\"POSITION\":3},", "", "differ in their number of morph targets"},
        {"{\"POSITION\":3}", "{\"POSITION\":14}", "differ in count"},
        {"\"animations\"", "\"extras\"", "it has no animations"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(faults); i++) {
        tube_write("tube.gltf", "LINEAR");
        edit_gltf(faults[i].old, faults[i].with);
        const char *said = build(2, SCENE(TUBE))->err;
        assert_contains(said, faults[i].said);
        assert_contains(said, "scene.json:1: vertex_animations[0]");
    }
    tube_write("tube.gltf", "LINEAR");
    assert_contains(build(2, SCENE(TUBE "," TUBE))->err, "given to another animation");
    assert_contains(build(2, SCENE("{'name':'a','file':'tube.gltf','clips':['tlak']}"))->err,
                    "choose from \"talk\", \"nod\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_a_change_to_its_inputs_bakes_it_again),
        scratch_test(a_triangle_is_explained_from_its_targets_to_its_bytes),
        scratch_test(faults_in_the_source_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/random.h"
#include "inspect/sources/mip_image.h"
#include "tests/support/bake.h"

#include <stdio.h>

static float light_from_above(const cb_world *world, double x)
{
    cb_light_cube cube;
    assert_int_equal(cb_light_sample(world, (cb_vec3){x, 2, 22}, NULL, &cube), CB_OK);
    return cube.faces[2][0];
}

// Two ceilings, the second mirrored, each of which glows only in the half that is nearer its
// origin.
TEST(a_face_glows_only_where_its_texture_does)
{
    uint8_t texels[] = {255, 255, 255, 255, 0, 0, 0, 255};
    cb_writer png = {0};
    cb_image_write_png(&(cb_image){2, 1, texels}, &png);
    write_bytes("half.png", png.data, png.size);
    cb_writer_free(&png);
    write_text("ceiling.mtl", "newmtl half\nKd 0 0 0\nKe 1 1 1\nmap_Ke half.png\n");
    write_text("ceiling.obj", "mtllib ceiling.mtl\nusemtl half\n"
                              "v 0 3 0\nv 24 3 0\nv 24 3 12\nv 0 3 12\n"
                              "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    write_scene("scene.json", "{'version': 1, 'lighting': [{'sky': [0, 0, 0]}], 'objects': ["
                              "{'type': 'mesh', 'file': 'ceiling.obj', 'position': [16, 0, 16]},"
                              "{'type': 'mesh', 'file': 'ceiling.obj', 'position': [96, 0, 16],"
                              " 'scale': [-1, 1, 1]}]}");
    bake_products("scene.json", "world", "light");
    cb_world *world = open_world("world");
    // From 1 m below its middle, a square of 12 m is 0.978 of the view.
    assert_near(light_from_above(world, 22), 0.978, 0.05);
    assert_near(light_from_above(world, 34), 0, 0.05);
    assert_near(light_from_above(world, 90), 0.978, 0.05);
    assert_near(light_from_above(world, 78), 0, 0.05);
    cb_world_close(world);
}

// A black floor and a cube of 0.2 m just short of the tiles' border.
static cb_world *bake_lamp(const char *more)
{
    char text[1024];
    snprintf(
        text, sizeof text,
        "{'version': 1, 'states': {'time': ['night', 'dusk']}, 'lighting': ["
        "{'when': {'time': ['night']}, 'sky': [0, 0, 0], 'lamps': 1},"
        "{'sky': [0, 0, 0], 'lamps': 0.25}],"
        "'materials': {'black': {'color': [0, 0, 0]},"
        " 'bulb': {'color': [0, 0, 0], 'emission': [100, 50, 0], 'lamp': true}}, 'objects': ["
        "{'type': 'box', 'size': [24, 1, 24], 'position': [128, -0.5, 20], 'material': 'black'},"
        "{'type': 'box', 'size': [0.2, 0.2, 0.2], 'position': [127, 3, 21],"
        " 'material': 'bulb'}%s]}",
        more);
    write_scene("scene.json", text);
    bake_products("scene.json", "world", "light");
    return open_world("world");
}

// Each face of the cube is 0.04 square metres, and shows by its cosine.
static double light_under_lamp(cb_vec3 at)
{
    const cb_vec3 way = cb_sub((cb_vec3){127, 3, 21}, at);
    const double shown = 0.04 * (fabs(way.x) + fabs(way.y) + fabs(way.z));
    return 100 * shown * way.y / pow(cb_length(way), 4) / CB_PI;
}

TEST(a_lamp_falls_off_between_probes_and_across_tiles)
{
    cb_world *world = bake_lamp("");
    uint64_t random = 1;
    for (uint8_t time = 0; time < 2; time++) {
        cb_error error;
        assert_ok(cb_world_set_state(world, "time", time ? "dusk" : "night", &error), error);
        assert_ok(cb_world_update(world, &error), error);
        for (int i = 0; i < 100; i++) {
            const double x = cb_random_between(&random, 124, 130);
            const double y = cb_random_between(&random, 0.2, 1.2);
            const cb_vec3 at = {x, y, cb_random_between(&random, 18, 24)};
            cb_light_cube cube;
            assert_int_equal(cb_light_sample(world, at, NULL, &cube), CB_OK);
            assert_near(cube.faces[2][0] / light_under_lamp(at) * (time ? 4 : 1), 1, 0.25);
            assert_near(cube.faces[2][1] / cube.faces[2][0], 0.5, 0.02);
        }
    }
    cb_world_close(world);
}

TEST(a_lamp_does_not_shine_through_a_wall_in_the_next_tile)
{
    cb_world *world = bake_lamp(", {'type': 'box', 'size': [0.05, 12, 24], 'position': [128.425, "
                                "6, 20], 'material': 'black'}");
    for (int i = 0; i < 40; i++) {
        cb_light_cube cube;
        const double x = 127.5 + 0.2 * i;
        assert_int_equal(cb_light_sample(world, (cb_vec3){x, 2, 21}, NULL, &cube), CB_OK);
        assert_true((cube.faces[1][0] > 0) == (x < 128.4));
    }
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_face_glows_only_where_its_texture_does),
        scratch_test(a_lamp_falls_off_between_probes_and_across_tiles),
        scratch_test(a_lamp_does_not_shine_through_a_wall_in_the_next_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

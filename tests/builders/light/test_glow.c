#include "inspect/mip_image.h"
#include "tests/support/bake.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(a_face_glows_only_where_its_texture_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

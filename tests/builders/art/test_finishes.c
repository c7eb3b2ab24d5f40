// Emission and reflectance, from an MTL file to the renderer, out to a GLB and back in.
#include "tests/builders/texture/pictures.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

static rgba windows(uint32_t x, uint32_t y)
{
    return (rgba){{x > y ? 255 : 0, 0, 0, 255}};
}

static cb_art_part part_of(const char *mesh)
{
    bake_products(mesh, "world", "art");
    cb_world *world = open_world("world");
    cb_art_part part = {.struct_size = sizeof part};
    uint32_t zone = 0;
    while (cb_art_get_part(world, zone, 0, 0, 0, &part) != CB_OK) {
        assert_true(++zone < cb_world_zone_count(world));
    }
    cb_texture_mips mips = {.struct_size = sizeof mips};
    assert_true(part.emission_texture.width == 0 ||
                cb_texture_get_mips(world, &part.emission_texture, &mips) == CB_OK);
    cb_world_close(world);
    return part;
}

static void assert_glowing_glass(cb_art_part part)
{
    assert_true(part.emission[0] == 8 && part.emission[1] == 2 && part.emission[2] == 0);
    assert_true(part.reflectance == 0.75F && part.roughness == 0.25F);
    assert_true(part.emission_texture.width == 8 && part.texture.width == 0);
}

TEST(a_finish_reaches_the_renderer_and_survives_a_glb)
{
    write_picture("lit.png", 8, 8, windows);
    write_textured_square("pane", "Ke 8 2 0\nmap_Ke lit.png\nPm 0.75\nPr 0.25\n");
    assert_glowing_glass(part_of("pane.obj"));
    citybake(0, "export", "world", "--what", "art", "-o", "pane.glb");
    assert_glowing_glass(part_of("pane.glb"));
}

TEST(a_lost_emission_image_leaves_a_material_dark)
{
    write_textured_square("pane", "Ke 8 2 0\nmap_Ke lit.png\n");
    assert_true(part_of("pane.obj").emission[0] == 0);
    write_text("lit.png", "no image");
    assert_true(part_of("pane.obj").emission[0] == 0);
}

TEST(a_highlight_is_no_reflection)
{
    write_textured_square("paint", "Ks 0.5 0.5 0.5\nNs 250\nillum 2\n");
    assert_true(part_of("paint.obj").reflectance == 0);
    write_textured_square("chrome", "illum 3\nKs 0.5 0.5 0.5\nNs 250\n");
    const cb_art_part chrome = part_of("chrome.obj");
    assert_true(chrome.reflectance == 0.5F && chrome.roughness == 0.5F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_finish_reaches_the_renderer_and_survives_a_glb),
        scratch_test(a_lost_emission_image_leaves_a_material_dark),
        scratch_test(a_highlight_is_no_reflection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

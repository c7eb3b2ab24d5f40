// What a shader finds in the atlas is what the source has at that place.
#include "base/text.h"
#include "builders/texture/srgb.h"
#include "inspect/sources/far_source.h"
#include "inspect/sources/mip_image.h"
#include "tests/support/bake.h"

// Gives the linear colour at a point of the source, or false if that is too near a border to say.
typedef bool color_fn(cb_vec3 at, double margin_m, float color[3]);

typedef struct examination {
    const cb_world *world;
    cb_impostor_layer layer;
    color_fn *color_at;
    uint32_t level, judged;
} examination;

// All four texels that a bilinear filter reads.
static void check_texels(const cb_texture_mip *mip, const uint8_t *texels, const double uv[2],
                         const float wanted[3], float scale)
{
    cb_srgb srgb;
    cb_srgb_prepare(&srgb);
    for (int i = 0; i < 4; i++) {
        const double x = floor(uv[0] * mip->width + (i & 1 ? 0.499 : -0.499));
        const double y = floor(uv[1] * mip->height + (i & 2 ? 0.499 : -0.499));
        assert_true(x >= 0 && y >= 0 && x < mip->width && y < mip->height);
        for (size_t k = 0; k < 3; k++) {
            assert_near(texels[4 * (size_t)(y * mip->width + x) + k],
                        cb_srgb_code(&srgb, wanted[k] / scale), 8);
        }
    }
}

static cb_status examine_shape(void *user, const cb_far_shape *shape, cb_error *error)
{
    static const double weights[][3] = {
        {0.98, 0.01, 0.01}, {0.01, 0.98, 0.01}, {0.01, 0.01, 0.98}, {0.5, 0.3, 0.2}};
    examination *self = user;
    cb_texture_mips mips = {.struct_size = sizeof mips};
    assert_ok(cb_impostor_get_atlas(self->world, shape->block, self->layer, &mips), *error);
    const cb_texture_mip *mip = &mips.mips[self->level];
    uint8_t *texels = cb_mip_decode(mip, mips.format);
    const bool glows = self->layer == CB_IMPOSTOR_EMISSION || self->layer == CB_IMPOSTOR_LAMPS;
    for (size_t i = 0; i < shape->info.index_count / 3 * CB_COUNT_OF(weights); i++) {
        cb_vec3 at = {0, 0, 0};
        double uv[2] = {0, 0};
        for (size_t k = 0; k < 3; k++) {
            const cb_far_corner *corner = &shape->corners[i / CB_COUNT_OF(weights) * 3 + k];
            const double weight = weights[i % CB_COUNT_OF(weights)][k];
            at = cb_add(at, cb_scale(corner->at, weight));
            uv[0] += weight * corner->uv[0];
            uv[1] += weight * corner->uv[1];
        }
        float wanted[3] = {0, 0, 0};
        // A compressed block is four texels wide, and the ground has one to the metre.
        if (self->color_at(at, 5 << self->level, wanted)) {
            check_texels(mip, texels, uv, wanted, glows ? shape->block->emission_scale : 1);
            self->judged++;
        }
    }
    free(texels);
    return CB_OK;
}

static uint32_t examine(const cb_world *world, cb_impostor_layer layer, uint32_t level,
                        color_fn *color_at)
{
    examination self = {world, layer, color_at, level, 0};
    cb_error error = {""};
    assert_ok(cb_far_visit_impostors(world, cb_far_everywhere(), examine_shape, &self, &error),
              error);
    return self.judged;
}

// A cube of 40 m, turned by 30 degrees, in which each axis switches one of red, green and blue.
static bool octant_color(cb_vec3 at, double margin_m, float color[3])
{
    const cb_vec3 from = cb_sub(at, (cb_vec3){500030, 20, -700});
    const double own[] = {from.x * sqrt(0.75) - from.z / 2, from.y,
                          from.x / 2 + from.z * sqrt(0.75)};
    bool clear = from.y > -19.9; // The underside is coarser.
    for (int k = 0; k < 3; k++) {
        assert_true(fabs(own[k]) < 20.5);
        color[k] = own[k] > 0 ? 0.8F : 0.1F;
        clear &= fabs(own[k]) > margin_m;
    }
    return clear;
}

TEST(a_turned_building_shows_each_side_the_right_way_round)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{'version':1,'prefabs':{'cube':{'objects':[");
    for (int i = 0; i < 8; i++) {
        cb_writer_format(
            &text, "%s{'type':'box','size':[20,20,20],'position':[%d,%d,%d],'color':[%g,%g,%g]}",
            i ? "," : "", i & 1 ? 10 : -10, i & 2 ? 10 : -10, i & 4 ? 10 : -10, i & 1 ? 0.8 : 0.1,
            i & 2 ? 0.8 : 0.1, i & 4 ? 0.8 : 0.1);
    }
    cb_writer_format(
        &text,
        "]}},'objects':[{'type':'prefab','prefab':'cube','yaw':30,'position':[500030,20,-700]}]}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
    bake_products("scene.json", "world", "impostors");
    cb_world *world = open_world("world");
    assert_true(examine(world, CB_IMPOSTOR_COLOR, 0, octant_color) >= 30);
    assert_true(examine(world, CB_IMPOSTOR_COLOR, 1, octant_color) >= 30);
    cb_world_close(world);
}

// The texture's top left is red, its top right green, its bottom left blue and the rest white.
static bool poster_color(cb_vec3 at, double margin_m, float color[3])
{
    const bool right = at.x > 40, top = at.z < 40;
    color[0] = (float)(right != top);
    color[1] = (float)right;
    color[2] = (float)!top;
    return fabs(at.x - 40) > margin_m && fabs(at.z - 40) > margin_m && fabs(at.x - 40) < 39.9 &&
           fabs(at.z - 40) < 39.9;
}

TEST(a_texture_is_captured_even_when_mirrored)
{
    uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    cb_writer png = {0};
    cb_image_write_png(&(cb_image){2, 2, texels}, &png);
    write_bytes("poster.png", png.data, png.size);
    cb_writer_free(&png);
    write_text("poster.mtl", "newmtl poster\nKd 1 1 1\nmap_Kd poster.png\n");
    write_text("poster.obj",
               "mtllib poster.mtl\nusemtl poster\nv 0 0 0\nv -80 0 0\nv -80 0 80\nv 0 0 80\n"
               "vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\nf 1/1 2/2 3/3 4/4\n");
    write_scene("scene.json",
                "{'version':1,'objects':[{'type':'mesh','file':'poster.obj','scale':[-1,1,1]}]}");
    bake_products("scene.json", "world", "impostors");
    cb_world *world = open_world("world");
    assert_true(examine(world, CB_IMPOSTOR_COLOR, 0, poster_color) >= 6);
    cb_world_close(world);
}

// A street of four towers, 30 m apart: matt, a sign, lit windows and glass.
static int tower_at(cb_vec3 at)
{
    return (int)(at.x / 30);
}

static bool steady_color(cb_vec3 at, double margin_m, float color[3])
{
    color[0] = tower_at(at) == 1 ? 4 : 0;
    return margin_m > 0;
}

static bool lamp_color(cb_vec3 at, double margin_m, float color[3])
{
    color[1] = tower_at(at) == 2 ? 2 : 0;
    return margin_m > 0;
}

static bool mirror_color(cb_vec3 at, double margin_m, float color[3])
{
    color[0] = color[1] = color[2] = tower_at(at) == 3 ? 0.5F : 0;
    return margin_m > 0;
}

TEST(what_glows_or_reflects_has_layers_that_reach_no_neighbour)
{
    write_scene(
        "scene.json",
        "{'version':1,'materials':{'sign':{'emission':[4,0,0]},"
        "'windows':{'emission':[0,2,0],'lamp':true},'glass':{'reflectance':0.5}},'objects':["
        "{'type':'box','size':[10,30,10],'position':[15,15,20]},"
        "{'type':'box','size':[10,30,10],'position':[45,15,20],'material':'sign'},"
        "{'type':'box','size':[10,30,10],'position':[75,15,20],'material':'windows'},"
        "{'type':'box','size':[10,30,10],'position':[105,15,20],'material':'glass'}]}");
    bake_products("scene.json", "world", "impostors");
    cb_world *world = open_world("world");
    for (uint32_t level = 0; level < CB_IMPOSTOR_MIPS; level++) {
        assert_true(examine(world, CB_IMPOSTOR_EMISSION, level, steady_color) >= 4 * 40);
        examine(world, CB_IMPOSTOR_LAMPS, level, lamp_color);
        examine(world, CB_IMPOSTOR_REFLECTANCE, level, mirror_color);
    }
    cb_impostor_block block = {.struct_size = sizeof block};
    assert_true(cb_impostor_next_block(world, &block));
    for (uint32_t i = 0; i < 4; i++) {
        cb_impostor info = {.struct_size = sizeof info};
        assert_int_equal(cb_impostor_get_info(world, &block, i, &info), CB_OK);
        assert_int_equal(info.layers, 1 | 1 << tower_at(info.origin));
    }
    cb_world_close(world);
}

static cb_status add_area(void *user, const cb_far_shape *shape, cb_error *error)
{
    (void)error;
    assert_true(shape->info.is_ground);
    for (const cb_far_corner *c = shape->corners; c < shape->corners + shape->info.index_count;
         c += 3) {
        *(double *)user += fmax(cb_triangle_normal(c[0].at, c[1].at, c[2].at).y / 2, 0);
    }
    return CB_OK;
}

TEST(the_ground_is_covered_once_and_props_are_left_out)
{
    write_scene("scene.json", "{'version':1,'objects':["
                              "{'type':'box','size':[200,1,150],'position':[10,-0.5,5],'yaw':20},"
                              "{'type':'box','size':[20,0.2,10],'position':[256,0,0]},"
                              "{'type':'box','size':[4,1.5,2],'position':[9,0.75,9]}]}");
    bake_products("scene.json", "world", "impostors");
    cb_world *world = open_world("world");
    double area_m2 = 0;
    assert_int_equal(cb_far_visit_impostors(world, cb_far_everywhere(), add_area, &area_m2, NULL),
                     CB_OK);
    assert_near(area_m2, 200 * 150 + 20 * 10, 3);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_turned_building_shows_each_side_the_right_way_round),
        scratch_test(a_texture_is_captured_even_when_mirrored),
        scratch_test(what_glows_or_reflects_has_layers_that_reach_no_neighbour),
        scratch_test(the_ground_is_covered_once_and_props_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

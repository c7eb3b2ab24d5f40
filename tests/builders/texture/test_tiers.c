// From image files to the blocks of each tier.
#include "base/file.h"
#include "base/random.h"
#include "builders/pipeline/builder.h"
#include "builders/texture/texture.h"
#include "tests/builders/scene/loading.h"
#include "tests/builders/texture/pictures.h"

#include <stb_image_write.h>

#define PLAIN "map_Kd a.png"
#define CUT "map_Kd a.png\nmap_d a.png"

typedef struct baked {
    cb_image mips[CB_TEXTURE_MAX_MIPS];
    cb_tier tiers[CB_TEXTURE_MAX_MIPS];
    uint32_t count, format;
    cb_strings warnings;
} baked;

static rgba ramp(uint32_t x, uint32_t y)
{
    return (rgba){{(uint8_t)(2 * x), (uint8_t)(3 * y), 90, 255}};
}

static rgba checks(uint32_t x, uint32_t y)
{
    const uint8_t shade = (x + y) % 2 ? 255 : 0;
    return (rgba){{shade, shade, shade, 255}};
}

static rgba speckle(uint32_t x, uint32_t y)
{
    const uint8_t shade = (uint8_t)cb_scramble(x * 1000 + y);
    return (rgba){{shade, shade, shade, 255}};
}

// Green where it is solid, and magenta in the holes.
static rgba foliage(bool solid)
{
    return solid ? (rgba){{0, 200, 0, 255}} : (rgba){{255, 0, 255, 0}};
}

static rgba leaves(uint32_t x, uint32_t y)
{
    return foliage(cb_scramble(x / 2 * 1000 + y / 2) % 10 < 3);
}

static rgba fence(uint32_t x, uint32_t y)
{
    (void)y;
    return foliage(x % 4 == 0);
}

static cb_built_chunk bake_asset(const cb_scene *scene, const cb_asset *asset, cb_strings *warnings)
{
    cb_built_chunk built = {.type = asset->type, .version = asset->version};
    cb_error error;
    assert_ok(asset->bake(scene, asset->source, &built, warnings, &error), error);
    return built;
}

static void add_tier(baked *all, const cb_built_chunk *built)
{
    const cb_chunk chunk = {.version = built->version, .content = cb_writer_bytes(&built->content)};
    cb_texture_tier tier;
    cb_error error;
    assert_ok(cb_texture_tier_read(&chunk, &tier, &error), error);
    const cb_mip_range range = cb_texture_tier_mips(tier.width, tier.height, tier.tier);
    for (uint32_t level = range.first; level < range.end; level++, all->count++) {
        const cb_texture_mip mip = {CB_MAX(tier.width >> level, 1), CB_MAX(tier.height >> level, 1),
                                    tier.blocks, cb_texture_mip_bytes(&tier, level)};
        assert_null(all->mips[level].texels);
        all->mips[level] = decode_blocks(&mip, tier.format);
        all->tiers[level] = tier.tier;
        tier.blocks += mip.size;
    }
    all->format = tier.format;
}

static baked bake(const char *statements)
{
    write_textured_square("a", statements);
    cb_scene scene = load_file("a.obj");
    cb_assets assets = {0};
    assert_true(cb_texture_declare_assets(&scene, &assets));
    baked all = {0};
    for (size_t i = 0; i < assets.count; i++) {
        cb_built_chunk built = bake_asset(&scene, &assets.items[i], &all.warnings);
        add_tier(&all, &built);
        cb_writer_free(&built.content);
    }
    cb_assets_free(&assets);
    cb_scene_free(&scene);
    assert_that(all.count > 0, "there is no texture");
    assert_int_equal(all.mips[all.count - 1].width * all.mips[all.count - 1].height, 1);
    return all;
}

static void free_baked(baked *all)
{
    for (uint32_t i = 0; i < all->count; i++) {
        free(all->mips[i].texels);
    }
    cb_strings_free(&all->warnings);
}

static double light_of(uint8_t code)
{
    return code <= 10 ? code / 3294.6 : pow((code + 14.025) / 269.025, 2.4);
}

static double mean_green(const cb_image *image)
{
    double sum = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        sum += light_of(image->texels[4 * i + 1]);
    }
    return sum / image->width / image->height;
}

TEST(test_blocks_stay_close_to_the_image_and_the_right_way_up)
{
    write_picture("a.png", 101, 67, ramp);
    baked all = bake(PLAIN);
    assert_int_equal(all.format, CB_TEXTURE_BC1);
    for (uint32_t i = 0; i < 4 * 101 * 67; i++) {
        // Half a step of five bits, and half of what red climbs across a block.
        const rgba source = ramp(i / 4 % 101, i / 4 / 101);
        assert_near(all.mips[0].texels[i], source.parts[i % 4], 4 + 4);
    }
    free_baked(&all);
}

TEST(test_mips_are_means_in_linear_light)
{
    write_picture("a.png", 64, 64, checks);
    baked all = bake(PLAIN);
    for (uint32_t level = 1; level < all.count; level++) {
        assert_near(all.mips[level].texels[1], 188, 1); // Half of white; a mean of codes is 128.
    }
    free_baked(&all);
}

TEST(test_any_size_keeps_its_mean_down_to_one_texel)
{
    uint64_t seed = 6;
    for (int round = 0; round < 40; round++) {
        const uint32_t width = 1 + cb_random_below(&seed, round % 2 ? 90 : 7);
        const uint32_t height = 1 + cb_random_below(&seed, round % 3 ? 90 : 3);
        write_picture("a.png", width, height, speckle);
        double mean = 0;
        for (uint32_t i = 0; i < width * height; i++) {
            mean += light_of(speckle(i % width, i / width).parts[1]) / width / height;
        }
        baked all = bake(PLAIN);
        assert_int_equal(all.count, ilogb(CB_MAX(width, height)) + 1);
        for (uint32_t level = 1; level < all.count; level++) {
            assert_near(mean_green(&all.mips[level]), mean, level + 1 == all.count ? 0.007 : 0.02);
        }
        free_baked(&all);
    }
}

TEST(test_cut_outs_keep_their_coverage_and_lose_the_colour_of_their_holes)
{
    static const struct {
        texel_fn *texel;
        double share;
    } cases[] = {{leaves, 0.3}, {fence, 0.25}};
    for (size_t c = 0; c < CB_COUNT_OF(cases); c++) {
        write_picture("a.png", 128, 128, cases[c].texel);
        baked all = bake(CUT);
        assert_int_equal(all.format, CB_TEXTURE_BC3);
        for (const cb_image *mip = all.mips; mip < all.mips + all.count; mip++) {
            const size_t count = (size_t)mip->width * mip->height;
            double solid = 0;
            for (size_t i = 0; i < count; i++) {
                solid += mip->texels[4 * i + 3] >= 128;
                assert_near(mip->texels[4 * i], 0, 2);
                assert_near(mip->texels[4 * i + 1], 200, 2);
            }
            assert_near(solid / (double)count, cases[c].share, 0.02 + 0.5 / (double)count);
        }
        free_baked(&all);
    }
}

TEST(test_alpha_costs_bytes_only_where_it_is_used)
{
    write_picture("a.png", 8, 8, fence);
    baked all = bake(PLAIN);
    assert_int_equal(all.format, CB_TEXTURE_BC1);
    assert_near(all.mips[0].texels[4], 255, 2);
    free_baked(&all);
    write_picture("a.png", 8, 8, ramp);
    all = bake(CUT);
    assert_int_equal(all.format, CB_TEXTURE_BC1);
    free_baked(&all);
}

TEST(test_each_mip_is_in_its_tier)
{
    static const struct {
        uint32_t width, height;
        const char *tiers;
    } cases[] = {
        {32, 32, "bbbbbb"}, {5, 33, "dbbbbb"}, {1023, 8, "dddddbbbbb"}, {8, 1024, "oodddbbbbbb"}};
    for (size_t c = 0; c < CB_COUNT_OF(cases); c++) {
        write_picture("a.png", cases[c].width, cases[c].height, ramp);
        baked all = bake(PLAIN);
        char tiers[CB_TEXTURE_MAX_MIPS + 1] = "";
        for (uint32_t level = 0; level < all.count; level++) {
            tiers[level] = "bdo"[all.tiers[level]];
        }
        assert_string_equal(tiers, cases[c].tiers);
        free_baked(&all);
    }
}

TEST(test_equal_images_are_one_texture_and_each_file_is_watched)
{
    write_picture("a.png", 8, 8, ramp);
    write_picture("b.png", 8, 8, ramp);
    write_textured_square("a", PLAIN);
    write_textured_square("b", "map_Kd b.png");
    write_scene_text(
        "'objects': [{'type': 'mesh', 'file': 'a.obj'}, {'type': 'mesh', 'file': 'b.obj'}]");
    cb_scene scene = load_file("scene.json");
    assert_int_equal(scene.textures.count, 1);
    assert_string_equal(scene.files.items[scene.files.count - 2], "a.png");
    assert_string_equal(scene.files.items[scene.files.count - 1], "b.png");
    const cb_texture before = cb_texture_describe(scene.textures.items);
    cb_scene_free(&scene);

    write_picture("b.png", 8, 8, checks);
    scene = load_file("scene.json");
    assert_int_equal(scene.textures.count, 2);
    assert_int_equal(cb_texture_describe(&scene.textures.items[0]).id[0], before.id[0]);
    assert_int_not_equal(cb_texture_describe(&scene.textures.items[1]).id[0], before.id[0]);
    cb_scene_free(&scene);
}

static void assert_left_out(const void *file, size_t size, const char *cause)
{
    write_bytes("a.png", file, size);
    cb_scene scene = load_file("a.obj");
    assert_int_equal(scene.textures.count, 0);
    assert_int_equal(scene.warnings.count, 1);
    assert_contains(scene.warnings.items[0], "a.png");
    assert_contains(scene.warnings.items[0], cause);
    cb_scene_free(&scene);
}

TEST(test_an_image_that_cannot_be_used_is_a_warning)
{
    write_textured_square("a", PLAIN);
    write_picture("a.png", 16, 16, speckle);
    cb_writer png = {0}, jpeg = {0};
    assert_int_equal(cb_file_read("a.png", 1 << 20, &png, NULL), CB_OK);
    assert_true(stbi_write_jpg("a.jpg", 8, 8, 3, png.data, 90));
    assert_int_equal(cb_file_read("a.jpg", 1 << 20, &jpeg, NULL), CB_OK);
    assert_left_out(png.data, png.size / 2, "cut short");
    assert_left_out(jpeg.data, jpeg.size - 9, "cut short");
    assert_left_out("", 0, "damaged");
    assert_left_out("RIFF\1\1\1\1WEBPVP8 ", 16, "WebP");

    png.data[18] = 0x40; // In the width.
    assert_left_out(png.data, png.size, "16400 by 16");
    png.data[18] = 0;

    png.data[41] ^= 0xFF; // The first byte of the compressed texels.
    write_bytes("a.png", png.data, png.size);
    baked all = bake(PLAIN);
    assert_int_equal(all.warnings.count, 1);
    assert_near(mean_green(all.mips), 1, 1e-9);
    free_baked(&all);
    cb_writer_free(&png);
    cb_writer_free(&jpeg);
}

TEST(test_an_image_saved_during_a_build_is_not_baked_under_its_old_id)
{
    write_picture("a.png", 8, 8, ramp);
    write_textured_square("a", PLAIN);
    cb_scene scene = load_file("a.obj");
    cb_assets assets = {0};
    assert_true(cb_texture_declare_assets(&scene, &assets));
    write_picture("a.png", 8, 8, checks);
    cb_error error;
    assert_int_equal(assets.items->bake(&scene, 0, &(cb_built_chunk){0}, &(cb_strings){0}, &error),
                     CB_ERR_IO);
    assert_contains(error.message, "a.png: it changed");
    cb_assets_free(&assets);
    cb_scene_free(&scene);
}

TEST(test_a_damaged_tier_is_refused)
{
    write_picture("a.png", 20, 12, ramp);
    write_textured_square("a", PLAIN);
    cb_scene scene = load_file("a.obj");
    cb_assets assets = {0};
    assert_true(cb_texture_declare_assets(&scene, &assets));
    cb_built_chunk built = bake_asset(&scene, assets.items, &(cb_strings){0});
    const size_t size = built.content.size;
    cb_writer_u8(&built.content, 0);
    cb_chunk chunk = {.version = built.version, .content = {built.content.data, 0}};
    cb_texture_tier tier;
    for (; chunk.content.size <= size + 1; chunk.content.size++) {
        assert_int_equal(cb_texture_tier_read(&chunk, &tier, NULL),
                         chunk.content.size == size ? CB_OK : CB_ERR_CORRUPT);
    }
    chunk.content.size = size;
    for (size_t i = 0; i < 16; i++) {
        built.content.data[i] ^= 0x42;
        assert_int_equal(cb_texture_tier_read(&chunk, &tier, NULL), CB_ERR_CORRUPT);
        built.content.data[i] ^= 0x42;
    }
    chunk.version++;
    assert_int_equal(cb_texture_tier_read(&chunk, &tier, NULL), CB_ERR_VERSION);
    cb_writer_free(&built.content);
    cb_assets_free(&assets);
    cb_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_blocks_stay_close_to_the_image_and_the_right_way_up),
        scratch_test(test_mips_are_means_in_linear_light),
        scratch_test(test_any_size_keeps_its_mean_down_to_one_texel),
        scratch_test(test_cut_outs_keep_their_coverage_and_lose_the_colour_of_their_holes),
        scratch_test(test_alpha_costs_bytes_only_where_it_is_used),
        scratch_test(test_each_mip_is_in_its_tier),
        scratch_test(test_equal_images_are_one_texture_and_each_file_is_watched),
        scratch_test(test_an_image_that_cannot_be_used_is_a_warning),
        scratch_test(test_an_image_saved_during_a_build_is_not_baked_under_its_old_id),
        scratch_test(test_a_damaged_tier_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

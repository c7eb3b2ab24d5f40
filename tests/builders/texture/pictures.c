#include "tests/builders/texture/pictures.h"

#include "tests/support/scratch.h"

#include <stb_image_write.h>
#include <stdio.h>

void write_picture(const char *path, uint32_t width, uint32_t height, texel_fn *texel)
{
    rgba *texels = calloc((size_t)width * height, sizeof *texels);
    assert_that(texels, "out of memory");
    for (uint32_t i = 0; i < width * height; i++) {
        texels[i] = texel(i % width, i / width);
    }
    assert_true(stbi_write_png(path, (int)width, (int)height, 4, texels, 0));
    free(texels);
}

static uint64_t bits_at(const uint8_t *bytes, int count)
{
    uint64_t bits = 0;
    while (count-- > 0) {
        bits = bits << 8 | bytes[count];
    }
    return bits;
}

static double channel_of(uint64_t color, int channel)
{
    return channel == 0   ? (double)(color >> 11) / 31
           : channel == 1 ? (double)(color >> 5 & 63) / 63
                          : (double)(color & 31) / 31;
}

// As the Khronos Data Format Specification gives S3TC.
static rgba color_at(const uint8_t *block, uint32_t texel, bool may_be_clear)
{
    static const double four[4] = {0, 1, 1.0 / 3, 2.0 / 3}, three[3] = {0, 1, 0.5};
    const uint64_t first = bits_at(block, 2), second = bits_at(block + 2, 2);
    const uint64_t code = bits_at(block + 4, 4) >> 2 * texel & 3;
    const bool has_three = may_be_clear && first <= second;
    if (has_three && code == 3) {
        return (rgba){{0}};
    }
    const double t = has_three ? three[code] : four[code];
    rgba color = {{0, 0, 0, 255}};
    for (int k = 0; k < 3; k++) {
        color.parts[k] =
            (uint8_t)lround(255 * ((1 - t) * channel_of(first, k) + t * channel_of(second, k)));
    }
    return color;
}

static uint8_t alpha_at(const uint8_t *block, uint32_t texel)
{
    const int code = (int)(bits_at(block + 2, 6) >> 3 * texel & 7),
              steps = block[0] > block[1] ? 7 : 5;
    if (code < 2 || code > steps) {
        return code < 2 ? block[code] : code == 6 ? 0 : 255;
    }
    return (uint8_t)lround(block[0] + (block[1] - block[0]) * (code - 1.0) / steps);
}

cb_image decode_blocks(const cb_texture_mip *mip, uint32_t format)
{
    const size_t block_size = format == CB_TEXTURE_BC1 ? 8 : 16, across = (mip->width + 3) / 4;
    assert_that(mip->blocks, "the mip is not there");
    assert_int_equal(mip->size, across * ((mip->height + 3) / 4) * block_size);
    const cb_image image = {mip->width, mip->height, calloc((size_t)mip->width * mip->height, 4)};
    assert_that(image.texels, "out of memory");
    for (uint32_t i = 0; i < mip->width * mip->height; i++) {
        const uint32_t x = i % mip->width, y = i / mip->width, texel = y % 4 * 4 + x % 4;
        const uint8_t *block = (const uint8_t *)mip->blocks + (y / 4 * across + x / 4) * block_size;
        rgba color = color_at(block + block_size - 8, texel, format == CB_TEXTURE_BC1);
        color.parts[3] = format == CB_TEXTURE_BC1 ? color.parts[3] : alpha_at(block, texel);
        memcpy(image.texels + 4 * (size_t)i, &color, 4);
    }
    return image;
}

void write_textured_square(const char *name, const char *statements)
{
    char path[64], text[512];
    snprintf(path, sizeof path, "%s.mtl", name);
    snprintf(text, sizeof text, "newmtl paint\n%s\n", statements);
    write_text(path, text);
    snprintf(path, sizeof path, "%s.obj", name);
    snprintf(text, sizeof text,
             "mtllib %s.mtl\nv 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n"
             "usemtl paint\nf 1/1 2/2 3/3 4/4\n",
             name);
    write_text(path, text);
}

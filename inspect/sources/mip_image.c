#include "inspect/sources/mip_image.h"

#include "base/memory.h"

#include <stb_image_write.h>

static unsigned channel_of(unsigned color, int channel)
{
    return channel == 1 ? (color >> 5 & 63) * 255 / 63
                        : (color >> (channel ? 0 : 11) & 31) * 255 / 31;
}

static void read_color(cb_reader *block, bool is_bc1, unsigned texel, uint8_t rgba[4])
{
    const unsigned first = cb_reader_u16(block), second = cb_reader_u16(block);
    const unsigned choice = cb_reader_u32(block) >> 2 * texel & 3;
    const bool halves = is_bc1 && first <= second; // Then choice 3 is a hole.
    const unsigned sixths = choice < 2 ? 6 * choice : halves ? 3 : 2 * (choice - 1);
    for (int i = 0; i < 3; i++) {
        rgba[i] =
            (uint8_t)((channel_of(first, i) * (6 - sixths) + channel_of(second, i) * sixths) / 6);
    }
    if (is_bc1) {
        rgba[3] = halves && choice == 3 ? 0 : 255;
    }
}

static uint8_t read_alpha(cb_reader *block, unsigned texel)
{
    const uint64_t bits = cb_reader_u64(block);
    const unsigned first = bits & 255, second = bits >> 8 & 255;
    const unsigned choice = bits >> (16 + 3 * texel) & 7, steps = first > second ? 7 : 5;
    if (choice > steps) {
        return choice == 6 ? 0 : 255;
    }
    const unsigned step = choice < 2 ? steps * choice : choice - 1;
    return (uint8_t)((first * (steps - step) + second * step) / steps);
}

static void append(void *file, void *data, int size)
{
    cb_writer_put(file, data, (size_t)size);
}

uint8_t *cb_mip_decode(const cb_texture_mip *mip, uint32_t format)
{
    const bool is_bc1 = format == CB_TEXTURE_BC1;
    const size_t block_size = is_bc1 ? 8 : 16, columns = (mip->width + 3) / 4;
    uint8_t *texels = cb_allocate(NULL, (size_t)mip->width * mip->height, 4);
    for (uint32_t y = 0; texels && y < mip->height; y++) {
        for (uint32_t x = 0; x < mip->width; x++) {
            cb_reader block = cb_reader_of((cb_bytes){mip->blocks, mip->size});
            cb_reader_take(&block, y / 4 * columns + x / 4, block_size);
            uint8_t *rgba = texels + 4 * ((size_t)y * mip->width + x);
            if (!is_bc1) {
                rgba[3] = read_alpha(&block, y % 4 * 4 + x % 4);
            }
            read_color(&block, is_bc1, y % 4 * 4 + x % 4, rgba);
        }
    }
    return texels;
}

void cb_image_write_png(const cb_image *image, cb_writer *file)
{
    if (!image->texels || !stbi_write_png_to_func(append, file, (int)image->width,
                                                  (int)image->height, 4, image->texels, 0)) {
        file->failed = true;
    }
}

void cb_mip_write_png(const cb_texture_mip *mip, uint32_t format, cb_writer *file)
{
    const cb_image image = {mip->width, mip->height, cb_mip_decode(mip, format)};
    cb_image_write_png(&image, file);
    free(image.texels);
}

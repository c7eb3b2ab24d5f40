// Image files that stb_image would read past the end of.
#include "base/memory.h"
#include "builders/texture/image.h"
#include "tests/support/check.h"

#include <stb_image_write.h>

#define FILE_OF(text) ((cb_bytes){(const uint8_t *)(text), sizeof(text) - 1})

enum { WIDTH = 4, HEIGHT = 3 };

static const uint8_t orange[4] = {255, 128, 0, 255};

// Its first texel is orange, and it needs every one of its bytes.
static void assert_read_only_whole(cb_bytes file)
{
    cb_image image;
    cb_error error;
    assert_ok(cb_image_decode(file, &image, &error), error);
    assert_memory_equal(image.texels, orange, sizeof orange);
    free(image.texels);
    for (size_t size = 0; size < file.size; size++) {
        assert_int_equal(cb_image_measure((cb_bytes){file.data, size}, &image, &error),
                         CB_ERR_INPUT);
    }
    assert_contains(error.message, "cut short");
}

static void append(void *file, void *bytes, int size)
{
    cb_writer_put(file, bytes, (size_t)size);
}

TEST(test_a_tga_or_bmp_cut_anywhere_is_refused)
{
    for (int i = 0; i < 6; i++) {
        const int channels = 3 + i % 2, kind = i / 2;
        uint8_t texels[WIDTH * HEIGHT * 4];
        for (int k = 0; k < WIDTH * HEIGHT * channels; k++) {
            texels[k] = k < 6 * channels ? orange[k % channels] : (uint8_t)k;
        }
        cb_writer file = {0};
        stbi_write_tga_with_rle = kind;
        assert_true((kind < 2 ? stbi_write_tga_to_func : stbi_write_bmp_to_func)(
            append, &file, WIDTH, HEIGHT, channels, texels));
        assert_read_only_whole(cb_writer_bytes(&file));
        cb_writer_free(&file);
    }
}

#define PSD_OF_ONE_TEXEL "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\10\0\3\0\0\0\0\0\0\0\0\0\0\0\0"

TEST(test_a_gif_psd_or_ppm_cut_anywhere_is_refused)
{
    assert_read_only_whole(FILE_OF("GIF89a\1\0\1\0\x80\0\0\xFF\x80\0\0\0\0"
                                   "!\xFE\2,,\0"
                                   ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"));
    assert_read_only_whole(FILE_OF(PSD_OF_ONE_TEXEL "\0\0\xFF\x80\0"));
    assert_read_only_whole(FILE_OF(PSD_OF_ONE_TEXEL "\0\1\0\2\0\2\0\2\0\xFF\0\x80\0\0"));
    assert_read_only_whole(FILE_OF("P6\n# 2 by 2\n1 1\n255\n\xFF\x80\0"));
}

TEST(test_formats_that_would_be_misread_are_refused)
{
    const cb_bytes files[] = {
        FILE_OF("P6 1 1 65535\nrrggbb"), FILE_OF("P5 1 1 15\n\17"),
        FILE_OF("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\10")};
    for (size_t i = 0; i < CB_COUNT_OF(files); i++) {
        cb_image image;
        cb_error error;
        assert_int_equal(cb_image_measure(files[i], &image, &error), CB_ERR_INPUT);
        assert_contains(error.message, "save it as PNG");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_tga_or_bmp_cut_anywhere_is_refused),
        cmocka_unit_test(test_a_gif_psd_or_ppm_cut_anywhere_is_refused),
        cmocka_unit_test(test_formats_that_would_be_misread_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

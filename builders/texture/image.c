#include "builders/texture/image.h"

#include "runtime/scenery/texture_format.h"

#include <stb_image.h>
#include <string.h>

static bool has_at(cb_bytes file, size_t offset, const char *mark)
{
    return file.size >= offset + strlen(mark) &&
           memcmp(file.data + offset, mark, strlen(mark)) == 0;
}

// What people often have in place of an image that can be read, or NULL.
static const char *foreign_kind(cb_bytes file)
{
    return has_at(file, 8, "WEBP")                                 ? "WebP"
           : has_at(file, 1, "KTX")                                ? "KTX"
           : has_at(file, 0, "DDS ")                               ? "DDS"
           : has_at(file, 0, "II*") || has_at(file, 0, "MM")       ? "TIFF"
           : has_at(file, 0, "version https://git-lfs.github.com") ? "a Git LFS pointer"
                                                                   : NULL;
}

static bool png_is_whole(cb_bytes file)
{
    cb_reader from = cb_reader_of(file);
    cb_reader_take(&from, 8, 1);
    for (const uint8_t *head; (head = cb_reader_take(&from, 8, 1));) {
        if (memcmp(head + 4, "IEND", 4) == 0) {
            return true;
        }
        const size_t size =
            (size_t)head[0] << 24 | (size_t)head[1] << 16 | (size_t)head[2] << 8 | head[3];
        cb_reader_take(&from, size + 4, 1);
    }
    return false;
}

// An end mark follows its first scan. The segments before that are stepped over, since a thumbnail
// among them has its own.
static bool jpeg_is_whole(cb_bytes file)
{
    enum { MARK = 0xFF, SCAN = 0xDA, END = 0xD9 };
    const uint8_t *data = file.data;
    size_t at = 2;
    while (at + 3 < file.size && data[at] == MARK && data[at + 1] != SCAN) {
        at += data[at + 1] == MARK ? 1 : 2 + ((size_t)data[at + 2] << 8 | data[at + 3]);
    }
    for (; at + 1 < file.size; at++) {
        if (data[at] == MARK && data[at + 1] == END) {
            return true;
        }
    }
    return false;
}

cb_status cb_image_measure(cb_bytes file, cb_image *image, cb_error *error)
{
    int width = 0, height = 0, channels = 0;
    if (file.size > CB_IMAGE_MAX_BYTES) {
        return CB_FAIL(error, CB_ERR_INPUT, "it is larger than the limit of %zu MB",
                       CB_IMAGE_MAX_BYTES >> 20);
    }
    if (file.size == 0 ||
        !stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels)) {
        const char *kind = foreign_kind(file);
        return CB_FAIL(error, CB_ERR_INPUT, "it is %s; save it as PNG, JPEG, TGA or BMP",
                       kind ? kind : "damaged, or in an unknown format");
    }
    const int64_t across = width,
                  down = llabs(height); // A BMP's is negative if its top row is first.
    if (across < 1 || down < 1 || across > CB_TEXTURE_MAX_SIDE || down > CB_TEXTURE_MAX_SIDE ||
        (uint64_t)(across * down) > CB_IMAGE_MAX_TEXELS) {
        return CB_FAIL(
            error, CB_ERR_INPUT,
            "it is %d by %d, and the limit is %d a side and 8192 by 8192 in all; scale it down",
            width, height, CB_TEXTURE_MAX_SIDE);
    }
    if ((has_at(file, 1, "PNG") && !png_is_whole(file)) ||
        (has_at(file, 0, "\xFF\xD8") && !jpeg_is_whole(file))) {
        return CB_FAIL(error, CB_ERR_INPUT, "it is cut short; copy or save it again");
    }
    *image = (cb_image){(uint32_t)across, (uint32_t)down, NULL};
    return CB_OK;
}

cb_status cb_image_decode(cb_bytes file, cb_image *image, cb_error *error)
{
    CB_TRY(cb_image_measure(file, image, error));
    int width = 0, height = 0, channels = 0;
    uint8_t *texels =
        stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (texels && (uint32_t)width == image->width && (uint32_t)height == image->height) {
        image->texels = texels;
        return CB_OK;
    }
    const char *cause = texels ? NULL : stbi_failure_reason();
    free(texels);
    return cause && strcmp(cause, "outofmem") == 0
               ? CB_FAIL_MEMORY(error)
               : CB_FAIL(error, CB_ERR_INPUT, "its data is damaged; copy or save it again");
}

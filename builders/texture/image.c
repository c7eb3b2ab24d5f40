#include "builders/texture/image.h"

#include "builders/texture/whole.h"
#include "runtime/scenery/texture_format.h"

#include <stb_image.h>
#include <string.h>

#define REMEDY "save it as PNG, JPEG, TGA or BMP"

// What people often have in place of an image that can be read, or NULL.
static const char *foreign_kind(cb_bytes file)
{
    return cb_image_has_at(file, 8, "WEBP")                                    ? "WebP"
           : cb_image_has_at(file, 1, "KTX")                                   ? "KTX"
           : cb_image_has_at(file, 0, "DDS ")                                  ? "DDS"
           : cb_image_has_at(file, 0, "II*") || cb_image_has_at(file, 0, "MM") ? "TIFF"
           : cb_image_has_at(file, 0, "version https://git-lfs.github.com")    ? "a Git LFS pointer"
                                                                               : NULL;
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
        return CB_FAIL(error, CB_ERR_INPUT, "it is %s; " REMEDY,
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
    const cb_image size = {(uint32_t)across, (uint32_t)down, NULL};
    const cb_image_fault fault = cb_image_find_fault(file, &size);
    if (fault != CB_IMAGE_SOUND) {
        return fault == CB_IMAGE_CUT_SHORT
                   ? CB_FAIL(error, CB_ERR_INPUT, "it is cut short; copy or save it again")
                   : CB_FAIL(error, CB_ERR_INPUT, "it is in a format that cannot be read; " REMEDY);
    }
    *image = size;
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

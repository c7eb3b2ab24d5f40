// Image files, through stb_image.
#ifndef CB_BUILDERS_TEXTURE_IMAGE_H
#define CB_BUILDERS_TEXTURE_IMAGE_H

#include "base/bytes.h"
#include "base/status.h"

// docs/textures.md states these.
#define CB_IMAGE_MAX_BYTES ((size_t)512 << 20)
#define CB_IMAGE_MAX_TEXELS ((uint64_t)8192 * 8192)

typedef struct cb_image {
    uint32_t width, height;
    uint8_t *texels; // Red, green, blue and alpha, from the top row down. To free().
} cb_image;

// Reads only the header, and sets no texels. Neither function's message names the file.
//   CB_ERR_INPUT  It is in no known format, is past the limits, or is plainly cut short.
cb_status cb_image_measure(cb_bytes file, cb_image *image, cb_error *error);

cb_status cb_image_decode(cb_bytes file, cb_image *image, cb_error *error);

#endif
